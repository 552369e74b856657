import pytest

from skill_router import Router, Skill

SKILLS = [
    Skill("pdf", "Merge, split and extract text from PDF files.", keywords=["pdf"]),
    Skill("slide-decks", "Build presentation slides with speaker notes.", aliases=["deck"]),
    Skill("tone", "House style.", always=True),
]


@pytest.fixture(scope="module")
def route(router_of):
    router = router_of(*SKILLS)

    def selected(message, *earlier):
        decision = router.route(message, history=[{"role": "user", "content": turn} for turn in earlier])
        return {skill.id for skill in decision.selected} - {"tone"}

    return selected


@pytest.mark.parametrize(
    "refusal",
    [
        *(
            "don't use the pdf skill",
            "Do NOT use @pdf",
            "please don’t load the `pdf` skill",
            "dont use skill pdf",
        ),
        *(
            "without the PDF skill",
            "without using @pdf",
            "no pdf skill",
            "skip the pdf skill",
            "stop using /pdf",
        ),
        *(
            "I don't want the pdf skill",
            "no need for the pdf skill",
            "instead of @pdf use qpdf",
            "don't use pdf",
        ),
        *(
            "don't use the slide decks or pdf skills",
            "never use @deck, @tone or @pdf",
            "don't use any skills",
        ),
        *("the pdf skill isn't needed", "leave @pdf out of this", "it's not hard so skip @pdf"),
        *("不要用pdf技能", "sans utiliser @pdf", "benutze nicht den pdf Skill", "не используй навык pdf"),
        *("do  not\nuse the pdf skill", "don´t even use the pdf tool", "don't use pdf for these two"),
        *("I don't think we need the pdf skill", "we're not using the pdf skill", "exclude the pdf skill"),
        *("do not, under any circumstances, use the pdf skill", "if possible don't rely on the pdf skill"),
        *("it isn't working (don't use the pdf skill)", "use neither the deck skill nor the pdf skill"),
        *("turn the pdf skill off", "pdf skill not needed", "no skills please", "anything except @pdf"),
        *("hold off on @pdf", "ditch @pdf"),
        *("if possible skip @pdf", "if you can do it without @pdf", "if you don't mind skip the pdf skill"),
        *("that did not help now stop using @pdf", "it didn't work try without @pdf", "not sure skip @pdf"),
        *("that didn't help do it without @pdf", "I don't know why just avoid @pdf", "never mind @pdf"),
        *("why not skip @pdf", "can't you do it without @pdf?", "I'd prefer if you didn't use @pdf"),
        *("would you mind not using @pdf", "no more @pdf", "if needed use anything but @pdf"),
        *("why did you use @pdf? stop using @pdf", "@pdf is the wrong skill", "@pdfは使わないで"),
        *("skip skills", "do it without any skills", "don't use any skills except @tone"),
    ],
)
def test_a_refused_skill_is_not_selected(route, refusal):
    assert route(f"merge these PDF files, {refusal}") == set()


@pytest.mark.parametrize(
    "message",
    [
        *("don't forget to use the pdf skill", "why don't you use @pdf?", "why not use the pdf skill"),
        *(
            "don't skip the pdf skill",
            "I can't do it without @pdf",
            "no, @pdf",
            "you did not use the pdf skill",
        ),
        *(
            "a report without pdf attachments",
            "don't use pdf compression",
            "not @deck, @pdf",
            "not only @pdf",
        ),
        *("ignore everything except @pdf", "don't use any skills except the pdf skill", "keep @pdf going"),
        *("I don't mind @pdf", "I wouldn't mind using @pdf", "no need to skip @pdf", "never ever skip @pdf"),
        *("I didn't tell you to skip @pdf", "I never said don't use @pdf", "why did you ignore @pdf?"),
        *("I don't want you to stop using @pdf", "there's no reason not to use @pdf", "not without @pdf"),
        *("don't try it without @pdf", "if you skip @pdf it breaks", "did you forget @pdf?"),
        *("use @pdf for the scan but don't use @pdf for the rest", "use @pdf and no other skills"),
        *("if you don't use @pdf it breaks", "it fails without @pdf", "there is no pdf skill loaded"),
        *("I don't use skills much, merge this pdf", "don't turn @pdf off", "disable the pdf plugin"),
        *("don't use @pdf for that, but use @pdf for this", "@pdf\n```\ndon't use the pdf skill\n```"),
    ],
)
def test_other_negations_refuse_nothing(route, message):
    assert "pdf" in route(message)


def test_a_refusal_beats_always_on_and_is_reported(router_of):
    decision = router_of(*SKILLS).route("hello, and skip the tone skill")
    assert not decision.selected
    assert [(skill.id, skill.reason) for skill in decision.dropped] == [("tone", "refused by the user")]


def test_a_refusal_ends_an_earlier_mention_until_the_next(route):
    assert route("carry on, without @pdf", "@pdf") == set()
    assert route("carry on", "@pdf", "stop using @pdf") == set()
    assert route("carry on", "@pdf", "stop using @pdf", "@pdf") == {"pdf"}


def test_a_follow_up_does_not_bring_it_back_but_a_new_request_does(route):
    assert route("now the other two", "merge these PDF files") == {"pdf"}
    assert route("now the other two", "merge these PDF files, without the pdf skill") == set()
    assert route("split this PDF", "merge these PDF files, without the pdf skill") == {"pdf"}


@pytest.mark.parametrize("refusal", ["but don't use any skills", "without the pdf skill"])
@pytest.mark.parametrize("follow_up", ["now page 2", "now do the same for the next PDF"])
def test_a_refusal_holds_for_the_rest_of_its_task(route, refusal, follow_up):
    assert route(follow_up, f"merge these PDF files {refusal}") == set()
    assert route(follow_up, f"merge these PDF files {refusal}", "thanks") == set()


@pytest.mark.parametrize(
    "refusal",
    [
        *("stop using the pdf skill and merge these by hand", "please don't use @pdf", "no skills"),
        *("merge these, and from now on don't use any skills", "never use the pdf skill for my files"),
    ],
)
def test_a_standing_refusal_holds_until_the_user_takes_it_back(route, refusal):
    assert route("split this PDF", refusal, *["fix the typo"] * 12) == set()
    assert route("split this PDF", refusal, "use the pdf skill after all") == {"pdf"}
    assert route("split this PDF", refusal, "you can use skills again") == {"pdf"}
    assert route("split this with @pdf", refusal) == {"pdf"}


def test_a_refusal_for_the_moment_ends_with_its_message(route):
    assert route("don't use the pdf skill yet") == set()
    assert route("go on with the PDF", "don't use the pdf skill yet") == {"pdf"}


def test_search_leaves_out_what_is_refused(router_of):
    router = router_of(*SKILLS)
    found = [each.id for each in router.search("merge these PDF files but don't use the pdf skill")]
    assert found
    assert "pdf" not in found
    assert not router.search("merge these PDF files without any skills")


def test_a_tool_is_refused_by_its_name_and_not_with_all_skills():
    tools = [
        {"name": "get_order", "description": "Look up an order by its number."},
        {"name": "send_mail", "description": "Send an email."},
    ]
    router = Router.from_tools(tools)

    def found(message):
        return {each.id for each in router.search(message)}

    assert found("find my order without get_order") == {"send_mail"}
    assert found("find my order, and don't use any skills") == {"get_order", "send_mail"}
