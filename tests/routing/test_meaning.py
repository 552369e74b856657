"""Selection by meaning, with the real model and the shipped weights, on skills that no fit has seen."""

import pytest

from skill_router import Skill

SKILLS = (
    Skill("sourdough", "Bake bread with a sourdough starter: hydration, proofing and shaping the loaf."),
    Skill("bicycles", "Repair bicycles: punctures, brakes, gears and worn chains."),
    Skill("bees", "Keep honey bees: inspect hives, prevent swarming and harvest honey."),
    Skill("stars", "Plan telescope observations of planets, galaxies and meteor showers."),
    Skill("knitting", "Write and adapt knitting patterns: gauge, yarn and needle sizes."),
    Skill("genealogy", "Trace ancestors through census returns, parish records and ship manifests."),
)


@pytest.fixture(scope="module")
def router(router_of):
    return router_of(*SKILLS)


def picked(router, message, *earlier):
    history = [{"role": "user", "content": text} for text in earlier]
    return {skill.id for skill in router.route(message, history=history).selected}


@pytest.mark.parametrize(
    ("message", "id"),
    [
        ("my bike needs fixing", "bicycles"),
        ("when can I see Saturn's rings this month?", "stars"),
        ("find my great-grandfather's family history", "genealogy"),
    ],
)
def test_a_message_finds_its_skill_in_other_words(router, message, id):
    assert picked(router, message) == {id}


@pytest.mark.parametrize(
    "message",
    [
        "thanks",
        "yes, continue",
        "who are you?",
        "rotate the TLS certificate on our load balancer",
        "?!",
        "the",
    ],
)
def test_nothing_is_selected_when_nothing_fits_but_there_is_a_ranking(router, message):
    decision = router.route(message)
    assert not decision.selected
    assert len(decision.ranking) == len(SKILLS)
    assert decision.ranking[0].confidence < 0.5


def test_a_library_of_one_neither_always_fires_nor_never(router_of):
    router = router_of(SKILLS[1])
    assert picked(router, "the gears on my bike keep slipping") == {"bicycles"}
    assert picked(router, "thanks") == picked(router, "summarise this contract") == set()


def test_the_reason_names_the_words_that_matched(router):
    [skill] = router.route("how do I stop my hives swarming?").selected
    assert (skill.level, skill.reasons) == ("full", ("meaning, and the words hives, swarming",))


def test_two_requests_get_both_skills(router):
    message = "Fix the brakes on my bicycle, and tell me how long to proof a sourdough loaf."
    assert picked(router, message) == {"bicycles", "sourdough"}


@pytest.mark.xfail(reason="the encoder reads only the ends of a long message")
def test_a_long_task_gets_the_skills_asked_for_in_its_middle(router):
    background = [
        "We moved to the village in March and the house still needs a great deal of work.",
        "The neighbours have been kind, though the shop shuts at noon and the bus comes twice a day.",
        "My partner works away during the week, so most of the chores fall to me for now.",
        "It has rained almost every weekend, which has not helped with any of it.",
    ]
    requests = [
        "Tell me how to inspect the bee hives we inherited.",
        "Adapt a knitting pattern for thicker yarn.",
    ]
    assert picked(router, " ".join([*background, *requests, *reversed(background)])) >= {"bees", "knitting"}


def test_a_follow_up_keeps_the_skill_and_says_so(router):
    history = [{"role": "user", "content": "search the census records for my ancestors"}]
    [skill] = router.route("now page 2", history=history).selected
    assert (skill.id, skill.reasons) == ("genealogy", ("follow-up",))
    assert picked(router, "now page 2") == set()


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("my bicycle chain is worn out", {"bicycles"}),
        ("write a Kubernetes manifest for the billing service", set()),
        ("thanks, that's all", set()),
    ],
)
def test_a_new_topic_or_a_goodbye_drops_the_skill(router, message, expected):
    assert picked(router, message, "how much water does a sourdough loaf need?") == expected


def test_a_thanks_on_the_way_does_not_end_the_topic(router):
    earlier = "search the census records for my ancestors", "great, thank you"
    assert (
        router.route("and the next ten?", history=[{"role": "user", "content": t} for t in earlier])
        .ranking[0]
        .id
        == "genealogy"
    )


@pytest.mark.xfail(reason="the scorer lowers the odds, but too little beside a close match")
def test_what_a_skill_is_not_for_counts_against_it(router_of):
    def confidence(description):
        router = router_of(Skill("bicycles", description), *SKILLS[2:])
        ranking = router.route("repair my motorcycle's engine").ranking
        return next(skill.confidence for skill in ranking if skill.id == "bicycles")

    base = SKILLS[1].description
    assert (
        confidence(f"{base} Not for motorcycle engines.") < confidence(f"{base} Also motorcycle engines.") / 2
    )


def test_examples_teach_words_that_the_description_lacks(router_of):
    message, plain = "the varroa count is high again", SKILLS[2]
    taught = Skill(plain.id, plain.description, examples=["treat for varroa mites", "the queen is missing"])
    assert picked(router_of(plain, *SKILLS[3:]), message) == set()
    assert picked(router_of(taught, *SKILLS[3:]), message) == {"bees"}


def test_words_in_the_body_decide_between_like_descriptions(router_of):
    bodies = {"north": "Order spokes, rims and hubs from the depot.", "south": "Order saddles and pedals."}
    router = router_of(*(Skill(id, "Order bicycle parts.", body) for id, body in bodies.items()))
    assert router.route("order new spokes for the bicycle").ranking[0].id == "north"
    assert router.route("order a new saddle for the bicycle").ranking[0].id == "south"


def test_text_without_spaces_is_searched_by_its_words(router_of):
    router = router_of(
        Skill("a", "处理发票和报销单据"), Skill("b", "翻译合同与法律文件"), Skill("c", "预订机票和酒店")
    )
    assert router.route("请帮我报销这张发票").ranking[0].id == "a"
    assert router.route("我想预订下周的酒店").ranking[0].id == "c"


def test_a_manual_only_twin_takes_nothing_from_the_other(router_of):
    twin = Skill("workshop", SKILLS[1].description, manual_only=True)
    decision = router_of(twin, *SKILLS).route("repair the brakes and gears in my workshop")
    assert [(skill.id, skill.level) for skill in decision.selected] == [("bicycles", "full")]
    assert [(skill.id, skill.reason) for skill in decision.dropped] == [("workshop", "manual only")]
    assert "workshop" not in {skill.id for skill in decision.ranking}
