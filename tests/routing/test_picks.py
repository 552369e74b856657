import pytest

from skill_router import Router, Skill

SQL = Skill("sql", "Speed up slow SQL queries with indexes and query plans.")
SLOW_QUERY = "speed up this slow SQL query with an index"


def notes(id, **fields):
    return Skill(id, "House notes.", **fields)


def said(*turns):
    return [{"role": "user", "content": turn} for turn in turns]


def levels(decision):
    return [(skill.id, skill.level) for skill in decision.selected]


def dropped(decision):
    return {skill.id: skill.reason for skill in decision.dropped}


def test_the_order_of_evidence(router_of):
    router = router_of(
        SQL,
        *map(notes, ["old", "older", "needed"]),
        notes("named", depends_on=["needed"]),
        notes("minor", always=True),
        notes("pinned", always=True, priority=1),
        notes("triggered", regexes=["slow"]),
    )
    decision = router.route(f"{SLOW_QUERY} @named", history=said("@older", "@old"))
    order = ["named", "pinned", "minor", "triggered", "sql", "old", "older", "needed"]
    assert [skill.id for skill in decision.selected] == order


def test_a_skill_is_selected_once_with_all_its_reasons(router_of):
    router = router_of(notes("a", always=True, keywords=["kubectl"], aliases=["b"]))
    [selected] = router.route("@a @b kubectl", history=said("@a")).selected
    assert selected.reasons[:3] == ("mentioned", "always on", 'keyword "kubectl"')


def test_a_mention_lasts_ten_user_turns(router_of):
    router = router_of(notes("a", manual_only=True))
    assert router.route("", history=said("@a", *["ok"] * 9)).selected
    assert not router.route("", history=said("@a", *["ok"] * 10)).selected


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"active": False}, "inactive"),
        ({"manual_only": True}, "manual only"),
        ({"paths": ["*.go"]}, "outside its paths"),
    ],
)
def test_a_restricted_skill_comes_only_by_mention_and_an_inactive_one_never(router_of, fields, reason):
    router = router_of(notes("a", always=True, regexes=["."], **fields), notes("b", depends_on=["a"]))
    unasked = router.route("@b", files=["a.py"])
    assert (levels(unasked), dropped(unasked)) == ([("b", "full")], {"a": reason})
    assert bool(router.route("@a", files=["a.py"]).selected) == (reason != "inactive")


@pytest.mark.xfail(reason="in a library of one, a shared word makes the scorer too sure")
def test_an_everyday_keyword_needs_the_meaning_to_agree(router_of):
    router = router_of(Skill(SQL.id, SQL.description, keywords=["slow"]))
    assert levels(router.route("a recipe for slow roasted lamb")) == [("sql", "pointer")]
    assert levels(router.route(SLOW_QUERY)) == [("sql", "full")]


def test_dependencies_are_pointers_and_cycles_are_harmless(router_of):
    router = router_of(
        notes("a", depends_on=["b"]), notes("b", depends_on=["c", "b"]), notes("c", depends_on=["a", "b"])
    )
    assert levels(router.route("@a")) == [("a", "full"), ("b", "pointer"), ("c", "pointer")]


def test_a_dependency_comes_with_any_skill_that_needs_it(router_of):
    router = router_of(
        Skill("huge", "Long. " * 2000, depends_on=["shared", "own"], manual_only=True),
        notes("small", depends_on=["step"]),
        notes("step", depends_on=["shared"]),
        *map(notes, ["shared", "own"]),
    )
    decision = router.route("@huge @small", budget=500)
    assert [skill.id for skill in decision.selected] == ["small", "step", "shared"]
    assert dropped(decision) == {"huge": "over budget", "own": "only needed by huge"}


def test_an_ambiguous_mention_is_reported(router_of):
    decision = router_of(notes("code:review"), notes("legal:review")).route("@review")
    assert dropped(decision) == {"review": "ambiguous: mention code:review or legal:review"}


def test_a_router_without_skills_selects_nothing():
    decision = Router.from_paths([]).route(SLOW_QUERY)
    assert (decision.selected, decision.ranking, decision.context, decision.tokens) == ((), (), "", 0)
