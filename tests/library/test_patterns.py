import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_router.library.patterns import glob_matches, regex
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
    ],
)
def test_globs(pattern, path, matches):
    assert glob_matches(pattern, path) is matches


@pytest.mark.parametrize("pattern", ["[a", "{1..999999999}", "{a,b}" * 30, "*a" * 30, "a" * 501])
def test_a_glob_that_is_broken_or_costly_is_refused(pattern):
    with pytest.raises(RouterError, match="not a valid glob"):
        glob_matches(pattern, "a")


@given(st.text("*?[]{},.!^-/\\:az$(|&~", max_size=12))
def test_a_glob_is_refused_or_answers(pattern):
    try:
        assert glob_matches(pattern, "a/z.a") in (True, False)
    except RouterError as error:
        assert "not a valid glob" in str(error)


def test_a_regex_does_not_backtrack():
    assert not regex("^(a+)+$").search("a" * 5000 + "!")
