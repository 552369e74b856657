"""The pages, in headless Chromium. With RETAKE_SCREENSHOT=1, this also rewrites docs/playground.png."""

import json
import os
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
import uvicorn

from skill_router import Router
from skill_router.library.roots import STARTER
from skill_router.server.app import create_app

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

SCREENSHOT = Path(__file__).parents[2] / "docs" / "playground.png"
SLOW = "This SQL query is slow. Which index would speed it up?"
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
def serve():
    """Serve skills from this process, which has the model loaded, and return the URL. Nothing is watched."""

    def start(skills=STARTER.path, token=None, **options):
        app = create_app(Router.from_paths(skills, **options), token)
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
        listener = servers.enter_context(socket.create_server(("127.0.0.1", 0)))
        servers.enter_context(ThreadPoolExecutor(1)).submit(server.run, [listener])
        servers.callback(setattr, server, "should_exit", True)
        return f"http://127.0.0.1:{listener.getsockname()[1]}"

    with ExitStack() as servers:
        yield start


@pytest.fixture(scope="module")
def starter(serve, tmp_path_factory):
    return serve(lessons=tmp_path_factory.mktemp("starter") / "lessons.jsonl")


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
    page = visit(serve(config=write({"a.toml": "budget = 1234"}) / "a.toml"))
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
    page = visit(serve(folder))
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
    page = visit(serve(write(files)))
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
    page = visit(serve(config=folder / "skill-router.toml"))
    selected, ranking = page.locator("#selected .name"), page.locator("#ranking")
    page.get_by_label("Message").fill(SLOW)
    page.locator("#selected").get_by_title("sql-performance is wrong").click()
    expect(page.locator("#taught")).to_contain_text(f"Marked wrong: sql-performance. Saved in {lessons}.")
    expect(selected.filter(has_text="sql-performance")).to_have_count(0)

    right = ranking.locator(".name").all_text_contents()[3:5]
    for name in right:
        ranking.get_by_title(f"{name} is right").click()
        expect(ranking.get_by_title(f"{name} is right")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#taught")).to_contain_text(f"Marked right: {', '.join(right)}.")
    assert sorted(selected.all_text_contents()) == sorted(right)
    expect(page.locator("#selected .reason").first).to_contain_text("lesson")
    newest = json.loads(lessons.read_text().splitlines()[-1])
    assert (newest["relevant"], newest["forbidden"]) == (right, ["sql-performance"])

    page.get_by_role("button", name="Forget").click()
    expect(selected.first).to_have_text("sql-performance")
    assert lessons.read_text() == ""


@pytest.fixture
def ask(visit, starter):
    """Open the page with a message routed. What it was taught is forgotten afterwards."""
    messages = []

    def open_with(message, width=1088):
        messages.append(message)
        page = visit(starter)
        page.set_viewport_size({"width": width, "height": 700})
        page.get_by_label("Message").fill(message)
        expect(page.locator("#ranking .marks button").first).to_be_visible()
        return page

    yield open_with
    for message in messages:
        httpx.post(f"{starter}/forget", json={"message": message}, timeout=60).raise_for_status()


def button(page, id, verdict):
    return page.locator("#ranking").get_by_title(f"{id} is {verdict}")


def ranked(page):
    return page.locator("#ranking .name").all_text_contents()


def expect_marks(page, text):
    expect(page.locator("#taught")).to_contain_text(f"{text} Saved in")


def test_marks_come_from_the_server_and_a_second_click_clears_one(ask):
    page = ask(SLOW)
    other = ranked(page)[2]
    button(page, "sql-performance", "wrong").click()
    expect_marks(page, "Marked wrong: sql-performance.")
    page.reload()
    expect(button(page, "sql-performance", "wrong")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Message").fill(f"{SLOW}!")
    expect(page.locator("#lesson")).to_be_hidden()
    page.get_by_label("Message").fill(SLOW)
    expect(page.get_by_role("button", name="Forget")).to_be_visible()

    button(page, other, "wrong").click()
    expect_marks(page, f"Marked wrong: sql-performance, {other}.")
    button(page, "sql-performance", "wrong").click()
    expect_marks(page, f"Marked wrong: {other}.")
    expect(page.locator("#selected .name").first).to_have_text("sql-performance")


def test_right_and_then_wrong_leaves_the_other_skills_to_the_router(ask):
    page = ask(SLOW)
    other = ranked(page)[5]
    button(page, other, "right").click()
    expect(page.locator("#selected .name")).to_have_text([other])
    button(page, other, "wrong").click()
    expect_marks(page, f"Marked wrong: {other}.")
    expect(page.locator("#selected .name").first).to_have_text("sql-performance")


@pytest.mark.parametrize("width", [1088, 380])
@pytest.mark.parametrize(("place", "verdict"), [("#ranking", "right"), ("#selected", "wrong")])
def test_nothing_moves_under_the_pointer_and_a_double_click_marks_once(ask, width, place, verdict):
    page = ask(SLOW, width)
    order = ranked(page)
    id = order[4] if verdict == "right" else "sql-performance"
    target = page.locator(place).get_by_title(f"{id} is {verdict}")
    target.hover()
    before, marks = target.bounding_box(), []
    page.on("request", lambda request: request.url.endswith("/mark") and marks.append(request.post_data_json))
    for count in (1, 2):  # the page has been redrawn by the second click
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect_marks(page, f"Marked {verdict}: {id}.")
    assert target.bounding_box() == pytest.approx(before, abs=1)
    assert ranked(page)[: len(order)] == order
    assert marks == [{"message": SLOW, "id": id, "verdict": verdict}]
    expect(target).to_be_focused()


def test_clicks_during_a_save_all_count(ask):
    page, held = ask(SLOW), []
    first, second, third = ranked(page)[3:6]
    page.route("**/playground/mark", lambda route: held.append(route), times=1)
    button(page, first, "wrong").click()
    button(page, second, "wrong").click()
    button(page, third, "wrong").hover()
    page.mouse.down()
    with page.expect_response("**/diagnostics"):
        held[0].continue_()
    page.wait_for_timeout(300)
    page.mouse.up()
    expect_marks(page, f"Marked wrong: {first}, {second}, {third}.")


def test_a_skill_outside_the_first_ten_can_be_taught(ask):
    page = ask(SLOW)
    page.get_by_label("Another skill").focus()
    expect(page.locator("#skill-ids option")).to_have_count(12)
    outside = min(set(page.locator("#skill-ids option").all_text_contents()) - set(ranked(page)))
    page.keyboard.insert_text(outside)
    page.keyboard.press("Enter")
    expect(page.locator("#selected .name")).to_have_text([outside])
    expect(button(page, outside, "right")).to_have_attribute("aria-pressed", "true")


def test_the_banner_says_where_the_decision_differs_from_the_marks(ask):
    page = ask(f"@debugging {SLOW}")
    page.get_by_label("Most skills").fill("1")
    expect(page.locator("#dropped")).to_contain_text("too many")
    button(page, "sql-performance", "right").click()
    expect_marks(page, "But sql-performance is not selected (too many). But debugging stays (mentioned).")
    page.get_by_label("Most skills").fill("8")
    expect_marks(page, "Marked right: sql-performance. But debugging stays (mentioned).")


def test_a_failed_save_looks_like_an_error_and_goes_with_the_next_action(ask):
    page = ask(SLOW)
    page.route("**/playground/mark", lambda route: route.abort(), times=1)
    button(page, "sql-performance", "wrong").click()
    expect(page.get_by_role("alert")).to_contain_text("Not saved: The server does not answer.")
    expect(page.get_by_role("alert")).to_have_css("color", "rgb(179, 38, 30)")
    expect(button(page, "sql-performance", "wrong")).to_have_attribute("aria-pressed", "false")
    expect(page.locator("#lesson")).to_be_hidden()
    button(page, "sql-performance", "wrong").click()
    expect(page.get_by_role("alert")).to_be_hidden()

    page.get_by_label("Another skill").fill("debuging")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("use debugging")
    page.get_by_label("Message").fill("thanks")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_names_stay_on_one_line_at_any_width(ask):
    page = ask(SLOW)
    for width in (380, 560, 740, 970, 1400):
        page.set_viewport_size({"width": width, "height": 700})
        assert max(page.locator(".name").evaluate_all("names => names.map(name => name.offsetHeight)")) < 30
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_coming_back_from_an_editor_shows_the_edit_without_waiting_for_the_watcher(visit, serve, write):
    folder = write({"tides/SKILL.md": "---\ndescription: Look up high water.\n---\nName the harbour."})
    page = visit(serve(folder))
    page.get_by_label("Message").fill("@tides")
    expect(page.locator(".description")).to_have_text("Look up high water.")
    write({"tides/SKILL.md": "---\ndescription: Look up the lowest water.\n---\nName the port."})
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(".description")).to_have_text("Look up the lowest water.")


def test_a_lesson_that_cannot_hold_says_so(ask):
    page = ask("@debugging")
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
    page = visit(serve(token="sesame"))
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
    expect(page.locator(".marks button")).to_have_count(0)  # without --teach


def test_markup_stays_text(visit, serve, write):
    skill = (
        f"id: '{MARKUP}'\ndescription: '{MARKUP}'\nsystem_prompt_addition: '{MARKUP}'\nkeywords: ['{MARKUP}']"
    )
    page = visit(serve(write({"markup.yaml": skill})))
    page.get_by_label("Message").fill(MARKUP)
    page.locator("#selected .name").click()
    for place in ("#selected .name", ".description", ".reasons", "#ranking", "#context", "#skill-body"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    expect(page.locator("main img, dialog img")).to_have_count(0)


def test_the_api_docs_need_no_other_host(visit, starter):
    page = visit(starter, "/docs")
    expect(page.locator(".opblock-summary-path")).to_have_text(
        ["/route", "/search", "/skills", "/skills/{name}", "/diagnostics", "/teach", "/forget", "/health"]
    )
