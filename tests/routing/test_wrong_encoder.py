import numpy as np
import pytest

from skill_router import RouterError, Skill
from skill_router.index.loading import load_encoder

SKILL = Skill("bees", "Keep honey bees.")


class Altered:
    def __init__(self, name, alter):
        self.name, self.alter, self.texts = name, alter, []

    def encode(self, texts, *, query):
        self.texts += texts
        return self.alter(load_encoder().encode(texts, query=query))


@pytest.mark.parametrize(
    "alter",
    [lambda rows: rows[0], lambda rows: rows[1:], lambda rows: rows * np.nan, lambda rows: None],
    ids=["flat", "short", "nan", "none"],
)
def test_a_wrong_answer_names_the_encoder(router_of, alter):
    with pytest.raises(RouterError, match="odd-one"):
        router_of(SKILL, model=Altered("odd-one", alter))


def test_registered_skills_are_not_embedded_again_at_the_next_start(router_of, cache):
    first, second = (Altered("counting", np.array) for _ in range(2))
    router_of(SKILL, model=first)
    router_of(SKILL, model=second)
    assert f"bees: {SKILL.description}" in first.texts
    assert not second.texts
