import itertools
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from skill_router import Router, RouterError, Skill, UnknownSkillError
from skill_router.api import watcher
from skill_router.index.loading import load_encoder

TIDES = "---\ndescription: Look up high and low water.\n---\nName the harbour."
KNOTS = "---\ndescription: Tie knots and splice rope.\n---\nStart with a bowline."


class Spy:
    """The real encoder, with a record of the skills' texts that it embeds."""

    def __init__(self):
        self.name, self.texts, self.before = load_encoder().name, [], lambda: None

    def encode(self, texts, *, query):
        if not query:
            self.before()
            self.texts += texts
        return load_encoder().encode(texts, query=query)


@pytest.fixture
def folder(write, cache):
    return write({"tides/SKILL.md": TIDES, "knots/SKILL.md": KNOTS})


def ids(skills):
    return [skill.id for skill in skills]


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def test_a_skill_made_in_code_is_routed_by_meaning_and_outlasts_a_reload(folder):
    router = Router.from_paths(folder)
    router.register(Skill("bread", "Bake sourdough bread and keep a starter alive.", "Proof overnight."))
    router.reload()
    assert ids(router.route("how do I bake sourdough bread?").selected) == ["bread"]
    assert ids(router.skills) == ["bread", "knots", "tides"]
    assert {skill.body for skill in router.skills} == {None}


def test_the_latest_registration_takes_the_id(folder):
    router = Router.from_paths(folder)
    for number, skill_id in enumerate(["tides", "Tides", "tides"]):
        router.register(Skill(skill_id, "Water.", f"Version {number}."))
        assert router.content("tides") == f"Version {number}."
    assert [note.kind for note in router.diagnostics] == ["shadowed"]


def test_a_refused_registration_changes_nothing(folder):
    router = Router.from_paths(folder)
    with pytest.raises(RouterError, match="skill 'bad'"):
        router.register(Skill("good", "Fine."), Skill("bad", "Broken.", regexes=["("]))
    router.reload()
    assert ids(router.skills) == ["knots", "tides"]


def test_only_active_skills_take_part_and_a_switch_outlasts_a_reload(folder):
    router = Router.from_paths(folder)
    router.deactivate("Tides")
    router.reload()
    decision = router.route("@tides when is high water?")
    assert "tides" not in ids(decision.selected + decision.ranking)
    assert [skill.active for skill in router.skills] == [True, False]
    router.deactivate("knots")
    assert router.route("tie a knot").selected == ()
    router.activate("tides")
    assert ids(router.route("@tides").selected) == ["tides"]
    with pytest.raises(UnknownSkillError, match="use tides"):
        router.activate("tide")


def test_a_misspelt_option_is_refused(folder):
    with pytest.raises(TypeError, match="'variable'"):
        Router.from_paths(folder, variable={})
    with pytest.raises(TypeError, match="'file'"):
        Router.from_paths(folder).route("hi", file="a.py")


def test_a_reload_embeds_only_what_changed(folder, write):
    router = Router.from_paths(folder, model=(spy := Spy()))
    spy.texts.clear()
    write({"tides/SKILL.md": TIDES})
    router.reload()
    assert spy.texts == []
    write({"knots/SKILL.md": KNOTS.replace("splice", "coil"), "sails/SKILL.md": "Trim the sails."})
    router.reload()
    embedded = " ".join(spy.texts)
    assert "coil" in embedded and "Trim" in embedded and "water" not in embedded
    spy.texts.clear()
    (folder / "knots/SKILL.md").unlink()
    router.reload()
    assert spy.texts == [] and ids(router.skills) == ["sails", "tides"]


def test_a_reloaded_router_decides_as_a_fresh_one_does(folder, write, monkeypatch, tmp_path):
    router = Router.from_paths(folder)
    write({"knots/SKILL.md": KNOTS.replace("splice", "coil"), "anchors/SKILL.md": "Set an anchor."})
    router.reload()
    monkeypatch.setenv("SKILL_ROUTER_CACHE", str(tmp_path / "empty"))
    assert router.route("coil the anchor rope") == Router.from_paths(folder).route("coil the anchor rope")


def test_routing_goes_on_with_the_old_library_while_the_new_one_is_built(folder, write):
    router = Router.from_paths(folder, model=(spy := Spy()))
    old, meanwhile = router.route("@tides @sails"), []
    write({"tides/SKILL.md": "Changed.", "sails/SKILL.md": "Trim the sails."})
    with ThreadPoolExecutor() as other:
        spy.before = lambda: meanwhile.append(other.submit(router.route, "@tides @sails").result(30))
        router.reload()
    assert meanwhile and set(map(repr, meanwhile)) == {repr(old)}
    assert ids(router.route("@tides @sails").selected) == ["tides", "sails"]


def test_threads_never_see_a_mix(write, cache):
    def edition(number):
        return write({f"{name}/SKILL.md": f"Edition {number}." for name in ("a", "b", "c")})

    router, done = Router.from_paths(edition(0)), threading.Event()
    seen = {router.route("@a @b @c").context}

    def keep_routing():
        while not done.is_set():
            seen.add(router.route("@a @b @c").context)

    with ThreadPoolExecutor() as threads:
        readers = [threads.submit(keep_routing) for _ in range(3)]
        try:
            for number in range(1, 8):
                edition(number)
                router.reload()
                wait_until(lambda number=number: len(seen) > number)
        finally:
            done.set()
    assert [reader.exception() for reader in readers] == [None] * 3
    assert all(any(context.count(f"Edition {number}.") == 3 for number in range(8)) for context in seen)


@pytest.mark.parametrize("half", ["", "--", TIDES[:30]])
def test_a_half_saved_file_keeps_its_skill(folder, write, half):
    router = Router.from_paths(folder)
    before = router.route("@tides")
    write({"tides/SKILL.md": half})
    for _ in range(2):
        router.reload()
        assert router.route("@tides") == before
    assert "last good version stays" in router.diagnostics[0].cause
    write({"tides/SKILL.md": TIDES + " And the date."})
    router.reload()
    assert (router.content("tides"), router.diagnostics) == ("Name the harbour. And the date.", ())


def test_while_watching_a_body_does_not_run_ahead_of_its_metadata(folder, write):
    router = Router.from_paths(folder)
    with router.watch(interval=3600):
        write({"tides/SKILL.md": "Something else."})
        assert router.content("tides") == "Name the harbour."


def test_a_watcher_follows_additions_edits_and_deletions_until_closed(folder, write):
    router = Router.from_paths(folder)
    threads = set(threading.enumerate())
    with router.watch(interval=0.01):
        [thread] = set(threading.enumerate()) - threads
        write({"sails/SKILL.md": "Trim the sails.", "tides/SKILL.md": TIDES + " Always."})
        (folder / "knots/SKILL.md").unlink()
        wait_until(lambda: ids(router.skills) == ["sails", "tides"])
        assert router.content("tides") == "Name the harbour. Always."
    assert not thread.is_alive()


def test_a_watcher_sees_a_usual_folder_that_appears_later(home, write):
    router = Router.discover(cwd=home)
    with router.watch(interval=0.01):
        write({"tides/SKILL.md": TIDES}, home / ".agents/skills")
        wait_until(lambda: ids(router.skills) == ["tides"])


def test_a_watcher_outlives_a_broken_config_and_a_failing_encoder(folder, write, tmp_path, caplog):
    config = write({"config.toml": ""}, tmp_path) / "config.toml"
    router = Router.from_paths(folder, config=config, model=(spy := Spy()))
    with router.watch(interval=0.01):
        config.write_text("budget = ")
        wait_until(lambda: "config.toml" in caplog.text)
        spy.before = lambda: 1 / 0
        write({"sails/SKILL.md": "Trim the sails."})
        config.write_text("max_skills = 1")
        wait_until(lambda: "division by zero" in caplog.text)
        assert ids(router.route("@sails @tides @knots").selected) == ["tides", "knots"]
        spy.before = lambda: None
        wait_until(lambda: ids(router.route("@sails @tides @knots").selected) == ["sails"])
    assert caplog.text.count("division by zero") == 1


def test_long_work_does_not_send_the_watcher_into_a_long_rest(monkeypatch):
    monkeypatch.setattr(watcher, "MAX_IDLE_SECONDS", 0.01)
    monkeypatch.setattr(time, "thread_time", itertools.count(step=1000).__next__)
    looks = []
    with watcher.Watcher(lambda: looks.append(1), interval=0.01):
        wait_until(lambda: len(looks) > 2)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_during_a_reload_can_reload(folder, write):
    router = Router.from_paths(folder, model=(spy := Spy()))
    reloading, forked = threading.Event(), threading.Event()
    spy.before = lambda: (reloading.set(), forked.wait())
    write({"sails/SKILL.md": "Trim the sails."})
    (thread := threading.Thread(target=router.reload)).start()
    reloading.wait()
    if not (child := os.fork()):
        try:
            signal.alarm(60)
            spy.before = lambda: None
            router.reload()
        finally:
            os._exit("sails" not in ids(router.skills))
    forked.set()
    thread.join()
    assert os.waitpid(child, 0)[1] == 0


def test_a_watcher_needs_an_interval(folder):
    with pytest.raises(RouterError, match="interval is 0"):
        Router.from_paths(folder).watch(0)
