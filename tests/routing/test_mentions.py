import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_router import Skill
from skill_router.library.library import Library
from skill_router.library.scan import Scan
from skill_router.routing.mentions import mentions

IDS = ["pdf", "pdf-forms", "c", "c++", ".net", "next.js", "legal:review", "cafe", "合并"]
LIBRARY = Library(
    Scan((), (), ()), [Skill(id, "Notes.") for id in IDS] + [Skill("a", "A.", aliases=["sheet"])]
)
PIECES = ["@", "pdf", "@pdf", "`", "```", "~~~", "\n", " ", ".", "/", "-", "_", "*", "://", "用", "c", "+"]
SOUP = st.lists(st.sampled_from(PIECES)).map("".join)


@pytest.mark.parametrize(
    "text",
    [
        *("@pdf", "@pdf.", "@pdf...", "@pdf: go", "@pdf's rules", "@pdf--then", "@pdf—then", "Done.@pdf"),
        *("**@pdf**", "_@pdf_", "__@pdf__", "~~@pdf~~", "[@pdf]", '"@pdf"', "> @pdf", "- @pdf\r\n"),
        *("请用@pdf处理", "＠pdf。", "「@pdf」を使う", "@pdf로", "🙂@pdf🙂", "\u00a0@pdf\u00a0"),
        *("`a` @pdf `b`", "it`s @pdf", "```\na\n```\n@pdf", "```a``` @pdf", "https://example.com/a @pdf"),
        *("see: ```py\n@c\n```\n@pdf", "```\n@c\nf()```\n@pdf", "- ```\r\n  @c\r\n  ```\r\n@pdf"),
        *("type ``` to open one\n@pdf", "````\n```\n@c\n```\n````\n@pdf", "```\n@c\n````\n@pdf"),
    ],
)
def test_a_mention(text):
    assert mentions(text, LIBRARY) == ["pdf"]


@pytest.mark.parametrize(
    "text",
    [
        *("pdf", "@ pdf", "@pdfs", "@pdf2", "@pdf-tools", "@pdf_tools", "@pdf:page", "@@pdf", "@c#"),
        *(
            "bo@pdf",
            "bo_@pdf",
            "josé@pdf",
            "jose\u0301@pdf",
            "用户@pdf.io",
            "@pdf@example.com",
            "@cafe\u0301",
        ),
        *("@pdf/a", "@pdf/.env", "@pdf/*", "@pdf/说明.md", "@pdf\\a", "a/@pdf", "@pdf.open", "@pdf._open"),
        *("https://example.com/?to=@pdf", "`@pdf`", "`` `@pdf` ``", "~~~\n@pdf\n~~~", "```\n@pdf"),
        *("<!-- @pdf -->", "/** @pdf */", "  // @pdf"),
        *("> ```\n> @pdf\n> ```", "```py title=a\n@pdf\n```"),
        pytest.param("`" + "a " * 400 + "@pdf`", id="a long code span"),
    ],
)
def test_plain_text(text):
    assert mentions(text, LIBRARY) == []


def test_the_longest_known_name_wins_and_order_is_kept():
    names = ["pdf-forms", "c++", ".net", "next.js", "legal:review", "review", "SHEET", "合并", "c"]
    assert mentions(", ".join(f"@{name}" for name in names * 2), LIBRARY) == names


@given(SOUP)
def test_only_known_names_are_found(text):
    assert all(LIBRARY.find(name) and f"@{name}" in text for name in mentions(text, LIBRARY))


@given(SOUP)
def test_nothing_later_hides_a_mention(text):
    assert mentions(f"@sheet {text}", LIBRARY)[0] == "sheet"


@given(SOUP)
def test_nothing_escapes_a_longer_fence(text):
    fence = "`" * (len(text) + 3)
    assert mentions(f"{fence}\n{text}\n{fence}\n@sheet", LIBRARY) == ["sheet"]
