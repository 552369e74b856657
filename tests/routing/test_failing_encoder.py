import numpy as np
import pytest

from skill_router import Skill


class Remote:
    name, is_down = "remote", False

    def encode(self, texts, *, query=False):
        if self.is_down:
            raise ConnectionError("no route\nto host")
        vectors = np.array([np.random.default_rng(len(text)).normal(size=16) for text in texts], np.float32)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.fixture
def router(router_of):
    encoder = Remote()
    router = router_of(Skill("a", "Tides."), Skill("b", "Glazes.", keywords=["celadon"]), model=encoder)
    assert router.route("hello").warnings == ()
    encoder.is_down = True
    return router


def test_mentions_and_triggers_work_and_the_decision_says_what_did_not(router):
    decision = router.route("@a, and some celadon")
    assert ([skill.id for skill in decision.selected], decision.ranking) == (["a", "b"], ())
    assert decision.warnings == (
        "meaning was unavailable (ConnectionError: no route to host), so only mentions and triggers count",
    )


def test_a_search_says_so_and_a_catalog_is_still_made(router, caplog):
    assert (
        router.conversation().call("search_skills", {"query": "a"}).startswith("Error: meaning was unavail")
    )
    assert "- a: Tides.\n- b: Glazes." in router.catalog("pottery")
    assert "meaning was unavailable" in caplog.text


@pytest.mark.parametrize("step", ["index.head.Head.message_intents", "routing.scorer.Scorer.log_odds"])
def test_a_bug_of_ours_is_raised_and_does_not_pass_for_a_failing_encoder(router_of, monkeypatch, step):
    router = router_of(Skill("a", "Tides."))
    monkeypatch.setattr(f"skill_router.{step}", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        router.route("when is high water")
