import os
import shlex
import shutil
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from skill_router.cli.main import main
from skill_router.evaluation import Case, Suite, compare, evaluate, to_html
from skill_router.evaluation.saved import Run, SavedCase
from skill_router.evaluation.suite import STARTER_SUITE

MARKUP = '</script><!--<script><img src=x onerror="document.title=1">{{data}}'
FIGURES = ("served", "false-fire", "count")


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, chromium_sandbox=os.geteuid() != 0)


@pytest.fixture
def show(browser, tmp_path):
    page, file, trouble = browser.new_page(), tmp_path / "shown.html", []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))

    def open_page(html):
        file.write_text(html, encoding="utf-8")
        page.goto(file.as_uri())
        return page

    yield open_page
    page.close()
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
    page = show(
        to_html(
            report, compare(report, Run({"served": 1}, {report.outcomes[0].key: SavedCase(None, [MARKUP])}))
        )
    )

    assert (page.title(), page.locator("img").count()) == ("Routing report", 0)
    for place in (
        "#failures .query",
        "#changes .query",
        "#changes .before div",
        "#confusions .about",
        "#groups td",
    ):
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


@pytest.fixture(scope="module")
def starter_page():
    return to_html(evaluate())


def threshold_rows(page):
    header = page.locator("#thresholds th").all_text_contents()
    return [dict(zip(header, row, strict=True)) for row in cells(page, "#thresholds tbody tr")]


def test_the_marked_row_is_the_run_itself(show, starter_page):
    page = show(starter_page)
    [current] = [row for row in threshold_rows(page) if "this run" in row["Threshold"]]
    assert cells(page, "[aria-current]") == [list(current.values())]
    served, fired = (page.locator(".tile", has_text=name).inner_text() for name in ("served", "false-fire"))
    assert (served.split()[1], fired.split()[1]) == (current["served"], current["false-fire"])
    assert page.text_content("#trade-off .current").endswith(
        f"{current['served']}, false-fire {current['false-fire']}"
    )
    assert current["Threshold"][:4] in page.locator("#trade-off .threshold").all_text_contents()


@pytest.mark.parametrize("place", ["named skills", "config", "usual folders"])
def test_a_rows_command_applies_it(show, write, home, tmp_path, monkeypatch, place):
    lines = (STARTER_SUITE / "queries.jsonl").read_text().splitlines()[::4]
    monkeypatch.chdir(write({"cases.jsonl": "\n".join(lines), "it's mine/a.toml": ""}, tmp_path / "work"))
    shutil.copytree(STARTER_SUITE / "skills", home / ".agents/skills")
    options = [] if place == "usual folders" else ["--skills", str(home / ".agents/skills")]
    options += ["--config", "it's mine/a.toml"] if place == "config" else []

    def run(*more):
        assert (
            main(["eval", "cases.jsonl", "--sensitivity", "quiet", "--html", "a.html", *options, *more]) == 0
        )
        return show(Path("a.html").read_text(encoding="utf-8"))

    page = run()
    rows = threshold_rows(page)
    assert "This run is quiet" in page.inner_text("#thresholds p")
    to_add = shlex.split(" ".join(page.locator("#thresholds p code").all_text_contents()))
    assert bool(to_add) == (place == "named skills")
    assert rows[0]["served"] != rows[-1]["served"]
    for row in (rows[-1], rows[0]):
        assert main(shlex.split(row["To apply it"])[1:]) == 0
        [now] = [each for each in threshold_rows(run(*to_add)) if "this run" in each["Threshold"]]
        assert now["Threshold"] == f"{row['Threshold']} (this run)"
        assert [now[name] for name in FIGURES] == [row[name] for name in FIGURES]


@pytest.mark.parametrize("width", [1280, 380])
def test_low_false_fire_rates_are_readable(show, skills, width):
    cases = [Case("merge these PDF files", ["pdf"]), *(Case(query, []) for query in ("@pdf", "@sql", "hi"))]
    page = show(to_html(evaluate(Suite("office", cases, [skills]))))
    page.set_viewport_size({"width": width, "height": 700})
    page.wait_for_function(
        "[...document.querySelectorAll('svg')].every(s => s.viewBox.baseVal.width == s.clientWidth)"
    )
    boxes = {tick.text_content(): tick.bounding_box() for tick in page.locator("#trade-off .tick").all()}
    assert list(boxes) == ["0%", "1%", "2%", "5%", "10%", "25%", "100%"]
    assert boxes["5%"]["x"] - boxes["0%"]["x"] > 0.4 * (boxes["100%"]["x"] - boxes["0%"]["x"])
    assert all(a["x"] + a["width"] < b["x"] for a, b in pairwise(boxes.values()))
    assert min(box["height"] for box in boxes.values()) >= 12
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_session_shows_the_wrong_send_and_the_earlier_prompts(show, scripted):
    cases = [Case(query, [], session="a") for query in ("one", MARKUP, "three")]
    cases.insert(1, Case("of another session", [], session="b"))
    cases.append(Case("both", ["pdf"], session="a", offer="Shall I?"))
    answers = {"both": ({"pdf": 0.9, "sql": 0.8}, {"pdf": "full", "sql": "pointer"})}
    page = show(to_html(scripted({"a": cases}, answers)))
    assert page.locator("#failures .wrong").all_text_contents() == ["Wrongly sent: sql"]
    shown = page.locator("#failures .earlier div")
    assert shown.all_text_contents() == [f"› {MARKUP}", "› three", "Agent: Shall I?"]
    page.click("text=1 earlier prompt")
    expect(shown).to_have_text(["› one", f"› {MARKUP}", "› three", "Agent: Shall I?"])


def test_a_skills_link_reaches_its_misses_in_cases_that_pass(show, scripted):
    cases = [Case("either", ["pdf", "sql"], session="a"), Case("neither", ["sql"], session="b")]
    page = show(to_html(scripted({"a": cases}, {"either": ({"pdf": 0.9}, {"pdf": "full"})})))
    assert page.locator("#failures .query").all_text_contents() == ["neither"]
    page.click("#skills a >> text=sql")
    assert page.locator("#failures .query").all_text_contents() == ["either", "neither"]


def test_the_page_names_a_skill_that_its_description_does_not_carry(show, write, skills):
    write({"notes/SKILL.md": "---\ndescription: Brew green tea.\nkeywords: zorblax\n---\nSteep."}, skills)
    cases = [Case("zorblax", ["notes"]), Case("merge these PDF files", ["pdf"])]
    page = show(to_html(evaluate(Suite("office", cases, [skills]))))
    assert cells(page, "#body-only tbody tr") == [["0 of 1 kept", "notesBrew green tea."]]


def test_sessions_trade_recall_against_precision(show, skills):
    cases = [Case("merge these PDF files", ["pdf"], session="a"), Case("@bread", [], session="a")]
    page = show(to_html(evaluate(Suite("office", cases, [skills]))))
    assert page.text_content("#trade-off .current").endswith("recall 100.0%, precision 50.0%")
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


def test_cases_won_and_lost_show_what_happened_before(show, troubled):
    shy, _, fine = (each.key for each in troubled.outcomes[:3])
    before = Run({}, {shy: SavedCase(None, ["selected sql"]), fine: SavedCase("silent", ["wanted pdf"])})
    page = show(to_html(troubled, compare(troubled, before)))
    for place, word, query, earlier in (
        ("#lost", "Lost", "shy", "Before: passed\nselected sql"),
        ("#won", "Won", "fine", "Before: silent\nwanted pdf"),
    ):
        assert page.inner_text(f"{place} h3").startswith(word)
        assert page.locator(f"{place} .query").all_text_contents() == [query]
        assert page.inner_text(f"{place} .before") == earlier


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
    assert "This needs cases" in show(to_html(scripted({"a": [case]}, {}))).inner_text("#trade-off")
