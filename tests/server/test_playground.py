"""The pages, in headless Chromium. With RETAKE_SCREENSHOT=1, this also rewrites docs/playground.png."""

import json
import os
import shutil
from pathlib import Path

import pytest

from skill_router.library.roots import STARTER

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

SCREENSHOT = Path(__file__).parents[2] / "docs" / "playground.png"
MARKUP = "<img src=x><b>bold</b>"


@pytest.fixture(scope="module")
def browser():
    if not (
        chromium := next(
            filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
        )
    ):
        pytest.skip("there is no Chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def starter(serve):
    return serve("--skills", STARTER.path)


@pytest.fixture
def visit(browser):
    """Open a URL. The test fails if a script throws, or if the page asks for anything from elsewhere."""
    page = browser.new_page(viewport={"width": 1088, "height": 630}, device_scale_factor=1.5)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))

    def open_page(server, path="/"):
        page.route(
            lambda url: not url.startswith(server), lambda r: (faults.append(r.request.url), r.abort())
        )
        page.goto(server + path)
        return page

    yield open_page
    page.close()
    assert faults == []


def test_typing_shows_the_decision(visit, starter):
    page = visit(starter)
    expect(page.locator("#library")).to_have_text("12 skills")
    page.get_by_label("Budget").fill("2000")
    page.get_by_label("Message").fill(
        "The orders query takes 40 seconds and Postgres ignores my index. Speed it up, then @commit-messages"
    )
    expect(page.locator("#selected .name")).to_contain_text(["commit-messages", "sql-performance"])
    expect(page.locator("#selected .reason").first).to_have_text("mentioned")
    expect(page.locator("#ranking li")).to_have_count(10)
    expect(page.locator("#usage")).to_contain_text("of 2,000 tokens")
    used = int(page.locator("#usage").inner_text().split()[0].replace(",", ""))
    filled = sum(bar.bounding_box()["width"] for bar in page.locator("#meter .bar").all())
    assert filled / page.locator("#meter").bounding_box()["width"] == pytest.approx(used / 2000, abs=0.02)
    assert str(STARTER.path) not in page.locator("body").inner_text()
    if os.environ.get("RETAKE_SCREENSHOT"):
        page.screenshot(path=SCREENSHOT)


def test_a_shrinking_budget_demotes_and_then_drops(visit, starter):
    page = visit(starter)
    page.get_by_label("Message").fill("@debugging")
    expect(page.locator("#selected .level").first).to_have_text("full")
    page.get_by_label("Budget").fill("250")
    expect(page.locator("#selected .level").first).to_have_text("pointer")
    page.get_by_label("Budget").fill("0")
    expect(page.locator("#dropped")).to_contain_text("debugging over budget")
    expect(page.get_by_text("No skill is selected")).to_be_visible()


def test_the_limits_in_force_are_shown_and_a_bad_one_is_explained(visit, serve, write):
    page = visit(serve("--skills", STARTER.path, "--config", write({"a.toml": "budget = 1234"}) / "a.toml"))
    budget = page.get_by_label("Budget")
    expect(budget).to_have_value("1234")
    expect(page.get_by_label("Most skills")).to_have_value("8")
    for typed in ("-1", "1.5", "1e", "9" * 30):
        budget.fill("7")
        expect(page.locator("#usage")).to_have_text("0 of 7 tokens")
        expect(page.get_by_role("alert")).to_be_hidden()
        budget.clear()
        budget.press_sequentially(typed)
        expect(page.get_by_role("alert")).to_have_text("Budget must be a whole number, 0 or more.")


def test_a_file_that_breaks_is_reported_until_it_is_mended(visit, serve, write):
    whole = "---\ndescription: Look up high water.\n---\nName the harbour."
    folder = write({"tides/SKILL.md": whole, "notes.md": "Plain notes."})
    page = visit(serve("--skills", folder))
    expect(page.locator("#loading summary")).to_have_text("1 note on loading")
    page.evaluate("setInterval(() => dispatchEvent(new Event('focus')), 700)")
    write({"tides/SKILL.md": b"\xff"})
    expect(page.locator("#broken")).to_contain_text("SKILL.md: it is not UTF-8 text. Fix: save it as UTF-8.")
    write({"tides/SKILL.md": whole})
    expect(page.locator("#broken")).to_be_hidden()


def test_back_routes_the_message_that_it_restores(visit, starter):
    page = visit(starter)
    page.get_by_label("Message").fill("@debugging")
    page.get_by_label("Budget").fill("3000")
    expect(page.locator("#selected .name").first).to_have_text("debugging")
    page.goto(f"{starter}/health")
    page.go_back()
    expect(page.get_by_label("Message")).to_have_value("@debugging")
    expect(page.locator("#selected .name").first).to_have_text("debugging")
    expect(page.locator("#usage")).to_contain_text("of 3,000 tokens")


def test_long_names_are_whole_and_each_skill_opens_at_its_top(visit, serve, write):
    names = ["tides" * 20, "moon"]
    files = {f"{name}/SKILL.md": "Look it up.\n" + "\nA line." * 200 for name in names}
    page = visit(serve("--skills", write(files)))
    page.get_by_label("Message").fill(" ".join(f"@{name}" for name in names))
    expect(page.locator("#selected .name")).to_have_text(names)
    for name in page.locator(".name").all():
        assert name.evaluate("name => name.scrollWidth <= name.clientWidth")
    for name in names:
        page.locator("#selected").get_by_role("button", name=name, exact=True).click()
        expect(page.locator("#skill-id")).to_have_text(name)
        assert page.locator("#skill-body").evaluate("body => body.scrollTop") == 0
        assert page.locator("#skill-body").evaluate("body => (body.scrollTop = 500, body.scrollTop)") == 500
        page.keyboard.press("Escape")


def test_an_unknown_mention_gets_the_nearest_name(visit, starter):
    page = visit(starter)
    page.get_by_label("Message").fill("@debuging. Then @code-review `@property`, a@b.org, @src/app, @app.py")
    expect(page.locator("#hints li")).to_have_text(["no skill is named 'debuging': use debugging"])
    page.get_by_label("Message").fill("@debugging")
    expect(page.locator("#hints li")).to_have_count(0)


def test_right_and_wrong_teach_at_once_and_can_be_forgotten(visit, serve, write):
    folder = write({"skill-router.toml": ""})
    lessons = folder / "skill-router.lessons.jsonl"
    page = visit(serve("--skills", STARTER.path, "--config", folder / "skill-router.toml"))
    selected, ranking = page.locator("#selected .name"), page.locator("#ranking")
    page.get_by_label("Message").fill("This SQL query is slow. Which index would speed it up?")
    page.locator("#selected").get_by_title("sql-performance is wrong").click()
    expect(page.locator("#taught")).to_contain_text(f"do not get sql-performance. Saved in {lessons}.")
    expect(selected.filter(has_text="sql-performance")).to_have_count(0)

    right = ranking.locator(".name").all_text_contents()[3:5]
    for name in right:
        ranking.get_by_title(f"{name} is right").click()
        expect(ranking.get_by_title(f"{name} is right")).to_have_attribute("aria-pressed", "true")
    assert sorted(selected.all_text_contents()) == sorted(right)
    expect(page.locator("#selected .reason").first).to_contain_text("lesson")
    newest = json.loads(lessons.read_text().splitlines()[-1])
    assert (newest["relevant"], newest["forbidden"]) == (right, ["sql-performance"])

    page.get_by_role("button", name="Forget").click()
    expect(selected.first).to_have_text("sql-performance")
    assert lessons.read_text() == ""


def test_a_lesson_that_cannot_hold_says_so(visit, serve):
    page = visit(serve("--skills", STARTER.path))
    page.get_by_label("Message").fill("@debugging")
    page.locator("#selected").get_by_title("debugging is wrong").click()
    expect(page.locator("#taught")).to_contain_text("But debugging stays")
    expect(page.locator("#taught")).to_contain_text("Saved in")
    page.keyboard.press("/")
    page.keyboard.insert_text("thanks")
    expect(page.locator("#lesson")).to_be_hidden()


def test_the_click_that_brings_the_window_forward_counts(visit, starter):
    page = visit(starter)
    page.get_by_label("Message").fill("@debugging")
    page.locator("#selected .name").first.hover()
    page.mouse.down()
    with page.expect_response("**/diagnostics"):
        page.evaluate("dispatchEvent(new Event('focus'))")
    page.wait_for_timeout(300)
    page.mouse.up()
    expect(page.get_by_role("dialog")).to_be_visible()


def test_the_keyboard_is_enough(visit, starter):
    page = visit(starter)
    expect(page.get_by_label("Message")).to_be_focused()
    page.keyboard.insert_text("@debugging")
    expect(page.locator("#selected .name").first).to_have_text("debugging")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("dialog")).to_contain_text("# Debugging")
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    page.keyboard.insert_text("thanks")
    expect(page.get_by_label("Message")).to_have_value("thanks")
    expect(page.get_by_text("No skill is selected")).to_be_visible()


def test_colours_follow_the_system(visit, starter):
    page = visit(starter)
    for scheme, background in [("dark", "rgb(17, 20, 22)"), ("light", "rgb(246, 246, 243)")]:
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_css("background-color", background)


def test_a_token_unlocks_the_tab(visit, serve):
    page = visit(serve("--skills", STARTER.path, SKILL_ROUTER_TOKEN="sesame"))
    expect(page.get_by_label("token")).to_be_focused()
    page.get_by_label("Message").press_sequentially("slow", delay=400)
    expect(page.get_by_label("Message")).to_have_value("slow")
    expect(page.get_by_label("Message")).to_be_focused()
    page.get_by_label("token").focus()
    for token in ("barley", "sesame"):
        expect(page.get_by_label("token")).to_be_focused()
        page.keyboard.insert_text(token)
        page.keyboard.press("Enter")
        expect(page.get_by_text("not the server's token")).to_be_visible(visible=token == "barley")
    expect(page.get_by_label("Message")).to_be_focused()
    page.reload()
    page.get_by_label("Message").fill("@debugging")
    expect(page.locator("#selected .name").first).to_have_text("debugging")


def test_markup_stays_text(visit, serve, write):
    skill = (
        f"id: '{MARKUP}'\ndescription: '{MARKUP}'\nsystem_prompt_addition: '{MARKUP}'\nkeywords: ['{MARKUP}']"
    )
    page = visit(serve("--skills", write({"markup.yaml": skill})))
    page.get_by_label("Message").fill(MARKUP)
    page.locator("#selected .name").click()
    for place in ("#selected .name", ".description", ".reasons", "#ranking", "#context", "#skill-body"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    expect(page.locator("main img, dialog img")).to_have_count(0)


def test_the_api_docs_need_no_other_host(visit, starter):
    page = visit(starter, "/docs")
    expect(page.locator(".opblock-summary-path")).to_have_text(
        ["/route", "/skills", "/skills/{name}", "/diagnostics", "/teach", "/forget", "/health"]
    )
