import pytest

from skill_router import Skill
from skill_router.routing.triggers import Situation, fired


def fire(message="", situation=None, **fields):
    return next(fired([Skill("a", "A.", **fields)], message, situation or Situation()), None)


@pytest.mark.parametrize(
    ("keyword", "message"),
    [
        ("load test", "a LOAD-test."),
        ("load-test", "a load\n  test"),
        ("load test", "a load\u2011test"),
        ("café", "CAFE\u0301!"),
        ("straße", "STRASSE"),
        ("pdf", "ＰＤＦを開く"),
        ("c++", "in C++17"),
        (".net", "on .NET 8"),
        ("won't start", "it won’t start"),
        ("helm", "is `helm` or helm/kustomize better?"),
        ("/verify", "please /verify this"),
        ("pdf", "open report.pdf"),
        ("vue", "in Vue.js"),
        ("ci/cd", "our CI/CD"),
        ("package.json", "see web/app/package.json"),
        (".tf", "see infra/main.tf"),
        ("github.com", "see https://github.com/a/b"),
        ("rollback", "# Rollback plan"),
        ("rollback", "src/*.ts and a rollback of lib/**/"),
        ("rollback", "<!-- a --> rollback <!-- b -->"),
        ("回滚", "看https://example.com/a然后回滚"),
        ("合并", "请合并文件"),
        ("iade", "İADE talebi"),
        ("ışık", "Işık açık"),
        ("レビュー", "これをレビューして"),
        ("レビュー", "プレビューのコードレビュー"),
        ("テスト", "テストケースを書いて"),
        ("ログ", "エラー・ログ"),
        ("サーバ", "サーバーを再起動"),
        ("리뷰", "코드리뷰를 해줘"),
        ("कम", "यह कम है।"),
    ],
)
def test_a_keyword_matches(keyword, message):
    assert fire(message, keywords=[keyword])


@pytest.mark.parametrize(
    ("keyword", "message"),
    [
        ("rag", "storage"),
        ("rag", "rag_store"),
        ("c", "C++ or C#"),
        ("1.10", "1.100"),
        ("a.c", "abc"),
        ("caf", "café"),
        ("कम", "कमी"),
        ("レビュー", "ﾌﾟﾚﾋﾞｭｰ画面"),
        ("ログ", "ブログのログインとダイアログとプログラム"),
        ("テスト", "コンテスト"),
        ("ビュー", "インタビュー"),
        ("パス", "パスワード"),
        ("리뷰", "프리뷰 화면"),
        ("-", "a - b"),
    ],
)
def test_a_keyword_is_a_whole_word(keyword, message):
    assert not fire(message, keywords=[keyword])


@pytest.mark.parametrize(
    "message",
    [
        *(
            "see src/auth/verify/token.py",
            "see `verify/token.py`",
            "see ./verify",
            "see ~/verify",
            "in verify/",
        ),
        *(
            "see C:\\work\\verify",
            "see /srv/verify",
            "(lib/verify.rb:12)",
            "open verify.py",
            "ask bo@verify.dev",
        ),
        *(
            "https://example.com/?a=verify",
            "[it](https://example.com/verify)",
            "example.com/verify",
            "verify.com",
        ),
        *("```\nverify\n```", "~~~sh\nverify", "<!--\nverify\n-->", "f() /* verify */", "  // verify it"),
        *("f(); // verify", "f()  # verify", "load src/a/b.py test"),
        *("see src/verify", "$HOME/verify", "@acme/verify", "localhost:3000/verify", "example.net/verify"),
        *("[it](#verify)", "open verify.vue", "SELECT 1; -- verify", "/*verify*/", "run ```verify it```"),
    ],
)
def test_a_keyword_in_a_path_url_comment_or_fence_does_not_count(message):
    assert not fire(message, keywords=["verify", "/verify", "load test"])


def test_each_of_many_keywords_is_found():
    codes = [f"e{number}" for number in range(2000)]
    found = fire(" ".join(codes[::2]), keywords=codes)
    assert [reason.details[0] for reason in found.reasons] == codes[::2]


def test_only_one_everyday_word_is_weak():
    assert fire("a table", keywords=["table", "Table"]).weak
    assert not fire("a pivot table", keywords=["pivot table"]).weak
    assert not fire("a table row", keywords=["table", "row"]).weak
    assert not fire("run kubectl", keywords=["kubectl"]).weak


def test_a_command_starts_the_message():
    assert tuple(map(str, fire("/Ship now", commands=["/ship"]).reasons)) == ("command /ship",)
    assert not any(fire(text, commands=["/ship"]) for text in ("do /ship", "/ship-it", "/ship/a", "/shipped"))


def test_a_regex_matches_anywhere():
    assert tuple(map(str, fire("see OPS-12", regexes=[r"OPS-\d+"]).reasons)) == (r"regex OPS-\d+",)
    assert not fire("see OPS", regexes=[r"OPS-\d+"])


def test_all_patterns_must_match():
    patterns = {"file_pattern": "*.go", "entity_pattern": "Service$", "module_pattern": "internal/**"}
    work = {"files": ["a.md", "b/c.go"], "entity": "\udcffService", "module": "internal/users"}
    assert fire(situation=Situation(**work), **patterns)
    for left_out in work:
        rest = {key: value for key, value in work.items() if key != left_out}
        assert not fire(situation=Situation(**rest), **patterns)
