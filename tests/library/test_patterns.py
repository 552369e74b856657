import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_router.library.patterns import globs_match, regex
from skill_router.values.errors import RouterError


@pytest.mark.parametrize(
    ("pattern", "path", "matches"),
    [
        ("**/api/*.go", "svc/api/user.go", True),
        ("**/api/*.go", "api/user.go", True),
        ("**/api/*.go", "api/v1/user.go", False),
        ("*.go", "a/b/c.go", True),
        ("*.go", "a.go/c.py", False),
        ("*.yml", ".github/.ci.yml", True),
        ("src/*.{ts,tsx}", ".\\src\\app.tsx", True),
        (".\\src\\*.ts", "src/app.ts", True),
        ("src/*.ts", "lib/src/app.ts", False),
        ("src/*.ts", "/home/me/repo/src/app.ts", True),
        ("src/*.ts", "C:\\repo\\src\\app.ts", True),
        ("src/*.ts", "/repo/mysrc/app.ts", False),
        ("src/**", "src/../lib/app.ts", False),
        ("/etc/*.conf", "/srv/etc/a.conf", False),
        ("docs/", "docs/a/b.md", True),
        ("internal/**", "internal", True),
        ("internal/**", "internals/x", False),
        ("internal/*", "internal", False),
        ("**", "", False),
        ("*.{ts,{js,{mjs,cjs}}}", "app.cjs", True),
        ("!*.md", "app.ts", True),
        ("!*.md", "docs/a.md", False),
        ("{src/**,!src/made/**}", "src/made/a.ts", False),
    ],
)
def test_globs(pattern, path, matches):
    assert globs_match([pattern], path) is matches


@pytest.mark.parametrize("exclusion", ["!src/made/**", "!src/made", "!src/made/", "!**/*.gen.ts"])
@pytest.mark.parametrize("start", ["", "/home/me/repo/"])
def test_an_exclusion_wins_wherever_it_stands(exclusion, start):
    for patterns in (["src/**", exclusion], [exclusion, "src/**"]):
        assert globs_match(patterns, f"{start}src/app.ts")
        assert not globs_match(patterns, f"{start}src/made/api.gen.ts")
        assert not globs_match(patterns, f"{start}docs/a.md")


@pytest.mark.parametrize("pattern", ["[a", "{1..999999999}", "{a,b}" * 30, "*a" * 30, "a" * 501])
def test_a_glob_that_is_broken_or_costly_is_refused(pattern):
    with pytest.raises(RouterError, match="not a valid glob"):
        globs_match([pattern], "a")


@given(st.text("*?[]{},.!^-/\\:az$(|&~", max_size=12))
def test_a_glob_is_refused_or_answers(pattern):
    try:
        assert globs_match([pattern], "a/z.a") in (True, False)
    except RouterError as error:
        assert "not a valid glob" in str(error)


def test_a_regex_does_not_backtrack():
    assert not regex("^(a+)+$").search("a" * 5000 + "!")
