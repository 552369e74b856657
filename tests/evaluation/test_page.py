import os
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from skill_router.configuration.config import TUNING_FILE
from skill_router.evaluation import Case, Suite, compare, evaluate, read_suite, to_html
from skill_router.evaluation.saved import Run
from skill_router.evaluation.thresholds import dashed
from skill_router.index.loading import load_encoder
from skill_router.routing.fits import ranker_for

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
    assert page.locator("#calibration polyline").count() == 1

    rows = page.locator("#failures .query")
    assert rows.count() == 20
    page.click("#failures .more")
    assert rows.count() == 32
    page.select_option("[name=failure]", "false-fire")
    assert rows.all_text_contents() == ["hello"]
    page.select_option("[name=failure]", "")
    page.fill("input", "Q29 sql")
    assert rows.all_text_contents() == ["q29"]


def cells(page, rows):
    return [row.locator("td").all_text_contents() for row in page.locator(rows).all()]


def test_the_operating_points_are_what_the_router_does(show, write, tmp_path):
    settings = 'skills.debugging = {keywords = ["the"]}\nskills.code-review.threshold = 0.3'
    suite = read_suite(config=write({"config.toml": settings}, tmp_path) / "config.toml")
    page = show(to_html(evaluate(suite)))
    header = page.locator("#thresholds th").all_text_contents()
    rows = [dict(zip(header, row, strict=True)) for row in cells(page, "#thresholds tbody tr")]
    [current] = [row for row in rows if "this run" in row["Threshold"]]
    assert cells(page, "[aria-current]") == [list(current.values())]
    served, fired = (page.locator(".tile", has_text=name).inner_text() for name in ("served", "false-fire"))
    assert (served.split()[1], fired.split()[1]) == (current["served"], current["false-fire"])
    assert current["false-fire"] != "0.0%"
    assert page.text_content("#gate .current").endswith(
        f"{current['served']}, false-fire {current['false-fire']}"
    )
    assert current["Threshold"][:4] in page.locator("#gate .threshold").all_text_contents()

    for row in (rows[1], rows[-2]):
        ranker = ranker_for(load_encoder())
        tuning = replace(ranker.tuning, silence=float(row["silence"]), pointer=float(row["pointer"]))
        (tmp_path / TUNING_FILE).write_text(tuning.to_json(ranker.scale))
        metrics = evaluate(suite).metrics
        for name in ("served", "false_fire"):
            assert metrics[name].value == pytest.approx(float(row[dashed(name)][:-1]) / 100, abs=0.015)
    assert rows[1]["served"] != rows[-2]["served"]


def test_sessions_trade_recall_against_precision(show, skills):
    cases = [Case("merge these PDF files", ["pdf"], session="a"), Case("@bread", [], session="a")]
    page = show(to_html(evaluate(Suite("office", cases, [skills]))))
    assert page.text_content("#gate .current").endswith("recall 100.0%, precision 50.0%")
    assert cells(page, "[aria-current]")[0][1:4] == ["100.0%", "50.0%", "50.0"]


@pytest.fixture
def troubled(scripted):
    cases = [Case("shy", ["sql"]), Case("second", ["sql"]), Case("fine", ["pdf"])]
    cases += [Case(query, []) for query in ("hello", "thanks")]
    answers = {
        "shy": ({"pdf": 0.31, "sql": 0.1}, {}),
        "second": ({"pdf": 0.5, "sql": 0.4}, {"sql": "pointer"}),
        "fine": ({"pdf": 0.9}, {"pdf": "full"}),
    }
    return scripted(
        {"a": cases}, answers | dict.fromkeys(("hello", "thanks"), ({"bread": 1}, {"bread": "full"}))
    )


def test_a_skill_or_a_confusion_leads_to_its_cases(show, troubled):
    page = show(to_html(troubled))
    queries = page.locator("#failures .query")
    assert "ranked first: pdf at 0.31" in page.inner_text("#failures")
    noisiest = cells(page, "#skills tbody tr")[0]
    assert (noisiest[0], noisiest[-2], noisiest[-1]) == ("bread", "100.0% of 2", "2")
    page.click("#skills a >> text=bread")
    assert queries.all_text_contents() == ["hello", "thanks"]
    expect(queries.first).to_be_in_viewport()
    page.fill("input", "hello")
    page.click("#confusions a")
    assert queries.all_text_contents() == ["shy", "second"]
    page.click("text=Show all failing cases")
    assert queries.all_text_contents() == ["shy", "hello", "thanks"]
    assert page.locator("#uncovered li").all_text_contents() == ["bread"]


def test_cases_won_and_lost_are_told_apart(show, troubled):
    before = Run({}, {each.key: each.case.query != "fine" for each in troubled.outcomes[:3]})
    page = show(to_html(troubled, compare(troubled, before)))
    for place, word, query in (("#lost", "Lost", "shy"), ("#won", "Won", "fine")):
        assert page.inner_text(f"{place} h3").startswith(word)
        assert page.locator(f"{place} .query").all_text_contents() == [query]


def test_a_narrow_window_hides_no_column(show, troubled):
    page = show(to_html(troubled))
    assert page.locator(".stacked").count() == 0
    page.set_viewport_size({"width": 340, "height": 700})
    expect(page.locator("#skills .stacked")).to_be_visible()
    page.click("#confusions a")
    assert page.evaluate(
        "[...document.querySelectorAll('td')].every(td => td.getBoundingClientRect().right <= 340)"
    )
    label = page.locator("#skills td").last.evaluate("td => getComputedStyle(td, '::before').content")
    assert label == '"wrong-picks"'


@pytest.mark.parametrize("case", [Case("x", []), Case("x", None, ["pdf"]), Case("x", ["pdf"])])
def test_a_page_with_one_kind_of_case_says_what_it_lacks(show, scripted, case):
    assert "This needs cases" in show(to_html(scripted({"a": [case]}, {}))).inner_text("#gate")
