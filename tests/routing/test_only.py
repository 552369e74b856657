import pytest

from skill_router import Skill

CROWD = [Skill(f"sql-{number}", f"Speed up slow SQL queries on shard {number}") for number in range(60)]


@pytest.fixture(scope="module")
def router(router_of):
    return router_of(
        *CROWD,
        Skill("indexes", "Design database indexes", depends_on=["secret"], aliases=["twin"]),
        Skill("bread", "Bake sourdough bread", aliases=["twin"]),
        Skill("secret", "Read the payroll", always=True, keywords=["payroll"], aliases=["pay", "twin"]),
    )


def test_it_restricts_the_candidates_and_not_just_the_result(router):
    message = "speed up my slow SQL queries"
    assert "indexes" not in [skill.id for skill in router.route(message).ranking]
    ranking = router.route(message, only=["bread", "indexes"]).ranking
    assert [skill.id for skill in ranking] == ["indexes", "bread"]


@pytest.mark.parametrize("message", ["@secret", "@pay", "@twin", "read the payroll", "@indexes"])
def test_nothing_outside_it_shows_anywhere(router, message):
    history = [{"role": "user", "content": message}]
    assert "secret" in repr(router.route(message, history=history))
    assert "secret" not in repr(router.route(message, history=history, only=["indexes", "bread"]))
    assert "secret" not in repr(router.conversation().route(message, only={"indexes", "bread"}))


def test_no_ids_allow_nothing_and_unknown_ones_do_no_harm(router):
    nothing = router.route("@bread", only=[])
    assert (nothing.selected, nothing.dropped, nothing.ranking) == ((), (), ())
    for only in ("bread", ["bread", "gone"], iter(["bread"])):
        assert [skill.id for skill in router.route("@bread", only=only).selected] == ["bread"]


def test_allowing_everything_changes_nothing(router):
    every = [skill.id for skill in router.skills]
    assert router.route("design an index", only=every) == router.route("design an index")
