import os
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from skill_router.evaluation import Case, compare, to_html
from skill_router.evaluation.saved import Run

MARKUP = '</script><!--<script><img src=x onerror="document.title=1">{{data}}'


@pytest.fixture
def show(tmp_path):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(
            executable_path=chromium, chromium_sandbox=os.geteuid() != 0
        ).new_page()
        file, trouble = tmp_path / "report.html", []
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))

        def open_page(html):
            file.write_text(html, encoding="utf-8")
            page.goto(file.as_uri())
            return page

        yield open_page
        assert not trouble


def test_the_page_plots_filters_and_keeps_text_as_text(show, scripted):
    cases = [
        Case(MARKUP, ["pdf"], group=MARKUP),
        Case("hello", []),
        *(Case(f"q{n}", ["sql"]) for n in range(30)),
    ]
    answer = ({"sql": 0.9}, {"sql": "full"})
    report = scripted({MARKUP: cases}, {MARKUP: answer, "hello": answer})
    report = replace(report, descriptions={MARKUP: {"pdf": MARKUP}})
    page = show(to_html(report, compare(report, Run({"served": 1}, {report.outcomes[0].key: True}))))

    assert (page.title(), page.locator("img").count()) == ("Routing report", 0)
    for place in ("#failures .query", "#changes .query", "#confusions .about", "#groups td"):
        assert page.locator(place).first.text_content() == MARKUP
    assert page.locator("#gate polyline, #calibration polyline").count() == 2

    rows = page.locator("#failures .query")
    assert rows.count() == 20
    page.click("#failures button")
    assert rows.count() == 32
    page.select_option("[name=failure]", "false-fire")
    assert rows.all_text_contents() == ["hello"]
    page.select_option("[name=failure]", "")
    page.fill("input", "Q29 sql")
    assert rows.all_text_contents() == ["q29"]


@pytest.mark.parametrize("case", [Case("x", []), Case("x", None, ["pdf"]), Case("x", ["pdf"])])
def test_a_page_with_one_kind_of_case_says_what_it_lacks(show, scripted, case):
    assert "This needs cases" in show(to_html(scripted({"a": [case]}, {}))).inner_text("#gate")
