import pytest

from skill_router.hosts.transcripts.shell import touched_by


@pytest.mark.parametrize(
    ("command", "read", "written"),
    [
        ("cat a/SKILL.md", ["a/SKILL.md"], []),
        ("sed -n '1,200p' \"Zoë's home/a/SKILL.md\"", ["Zoë's home/a/SKILL.md"], []),
        (r"head -n 50 my\ skills/a/SKILL.md | wc -l", ["my skills/a/SKILL.md"], []),
        ("cd x && nl -ba one.go; tail -5 two.go 2>/dev/null", ["one.go", "two.go"], []),
        ("/bin/bash -lc 'cat one.go 2>&1'", ["one.go"], []),
        (r"Get-Content -Raw C:\me\a\SKILL.md", [r"C:\me\a\SKILL.md"], []),
        ("git add a/SKILL.md b/SKILL.md", [], []),
        ("git commit -m 'cat a/SKILL.md; cat b/SKILL.md'", [], []),
        ("ls a/SKILL.md; wc -l a/SKILL.md; rm a/SKILL.md; grep name a/SKILL.md", [], []),
        ("sed -i.bak s/x/y/ a/SKILL.md", [], ["a/SKILL.md"]),
        ("cat > a/SKILL.md <<'EOF'\ncat b/SKILL.md\nEOF\ncat c.md", ["c.md"], ["a/SKILL.md"]),
        ("cat <<EOF >> a/SKILL.md\ncat b/SKILL.md", [], ["a/SKILL.md"]),
        ("*** Begin Patch\n*** Update File: a/SKILL.md\n cat b/SKILL.md\n*** End Patch", [], ["a/SKILL.md"]),
        ("cat 'unclosed", ["unclosed"], []),
    ],
)
def test_only_a_command_that_prints_a_file_reads_it(command, read, written):
    assert touched_by(command) == (read, written)
