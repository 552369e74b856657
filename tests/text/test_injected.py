import pytest

from skill_router.text.user_text import user_text

REQUEST = "round the total on this invoice"
BLOCKS = [
    "<system_instruction>\nYou are inside a desktop app. The target branch is main.\n</system_instruction>",
    '<in-app-browser-context source="ui">\n# In app browser:\n- Two tabs.\n</in-app-browser-context>',
    "<runtime_context>\n  <cwd>/srv/shop</cwd>\n  <shell>zsh</shell>\n</runtime_context>",
    "<open-tabs>Two tabs are open, and both show the same page.</open-tabs>",
    "<currentSprint>\nSprint 14 ends on Friday. Ask @deploy before a release.\n</currentSprint>",
    "<EXTREMELY_IMPORTANT>\nCheck the release notes before each change.\n</EXTREMELY_IMPORTANT>",
    "<system>\r\nAnswer briefly.\r\n</system>",
    "<memory>\n- Prefers tabs\n</memory>",
    "<system_prompt>Be brief.</system_prompt>",
    "<briefing>\nThe user is looking at the billing page.\n</briefing>",
    "<repo_map>\nThe layout:\n```\nsrc/\n```\nand <b>more</b>\n</repo_map>",
    "<rules>\n- Ask @deploy first.\n</rules>",
    "<team-charter>\n    The target branch of this workspace is main.\n</team-charter>",
    "<editor_state>\n  <file>deploy.py</file>\n</editor_state>",
    "<harness_message>Ask @deploy before a release.</harness_message>",
    "[System note: the target branch is main.]\n",
    "[SYSTEM]\nThe target branch is main.\n[/SYSTEM]\n",
]


@pytest.mark.parametrize("block", BLOCKS)
@pytest.mark.parametrize(
    "layout", ["{0}\n\n{1}", "{1}\n{0}", "{0}{0}\n{1}\n\n{0}\n{0}\n", "\ufeff{0}\r\n{1}"]
)
def test_a_block_that_an_unknown_program_adds_is_left_out(block, layout):
    assert user_text(layout.format(block, REQUEST)) == REQUEST


@pytest.mark.parametrize(
    "message",
    [
        "<build-notification>\n<status>failed</status>\n</build-notification>",
        "<subagent-result>Ask @deploy about the failure.</subagent-result>",
        "Another Claude session sent a message:\n<teammate-message>Hi</teammate-message>\n\nAct on it.",
        "This session is being continued from a previous conversation. Summary: the user ran @deploy.",
    ],
)
def test_a_message_that_is_wholly_a_programs_is_empty(message):
    assert user_text(message) == ""


def test_a_block_for_the_agent_is_left_out_between_the_users_lines_and_after_a_word():
    assert user_text("one\n<git_context>\nOn main\n</git_context>\ntwo").split() == ["one", "two"]
    assert user_text("one <git_context>\nOn main\n</git_context>") == "one"


@pytest.mark.parametrize("typed", ["round totals above 100", "fix the error below\nKeyError: total"])
def test_a_preamble_is_left_out_where_the_user_points_elsewhere(typed):
    assert user_text(f" {BLOCKS[3]}\n{typed}") == typed


def test_the_users_words_stay_when_a_program_wraps_them_too():
    wrapped = f"<user_query>\n{REQUEST}\n</user_query>"
    assert user_text(f"{BLOCKS[3]}\n{wrapped}\n{BLOCKS[0]}") == wrapped


@pytest.mark.parametrize(
    "message",
    [
        "<dependency>\n<groupId>org.kafka</groupId>\n</dependency>\n\nwhy does the build fail?",
        "<context-param>\n<param-name>mode</param-name>\n</context-param>\nis it valid?",
        "<session-config>\n  <session-timeout>30</session-timeout>\n</session-config>\nmake it an hour",
        '<environment id="dev">\n  <dataSource type="POOLED"/>\n</environment>\nadd one for production',
        "<order_details>\n<item>Blue ink, two bottles</item>\n</order_details>\nconvert to JSON",
        "<div>\nYou are signing in as a guest.\n</div>\ncentre it",
        '<user-card class="wide">\nSigned in since last Tuesday\n</user-card>\nwhy is it blank?',
        "<mat-error>\n  The field must not be left empty\n</mat-error>\nit never shows",
        "<save-button>Save all of your changes</save-button> cannot be clicked",
        "<AlertTitle>Your invoice has been saved</AlertTitle>\nmake it bold",
        "<sl-alert>Your invoice has been saved</sl-alert>\nwhy does sl-alert flicker?",
        "<sl-alert>Your invoice has been saved</sl-alert>\ntranslate the above",
        "<meeting_notes>\nWe agreed to move the launch.\n</meeting_notes>\nsummarise these notes",
        "summarise this:\n<call_transcript>\nWe agreed to move the launch.\n</call_transcript>",
        "I have\n<my-banner>\nWelcome back to the shop\n</my-banner>\nand it is too wide",
        "<error_log>\nconnection refused by postgres\n</error_log>\nfix it",
        "it fails\n<Logs>\nThe user is not logged in\n</Logs>",
        "<task>\nYou are a tax adviser. Fill in the form.\n</task>",
        "<instructions>\nMerge the two PDF files.\n</instructions>\n<files>a.pdf b.pdf</files>",
        "<context>\nWe bill in euros.\n</context>\n<task>Fill in the form.</task>\n<rules>Use @pdf.</rules>",
        "[System] will not boot, see [the log]",
        "<chat_turn>\nMerge the two PDF files, please.\n</chat_turn>",
        "improve my prompt\n```xml\n<system_instruction>\nBe brief.\n</system_instruction>\n```",
        "what does `<build_context>x</build_context>` mean?",
        "<build_context>\nRelease mode\n</build_context>\nwho adds the <build_context> tag?",
        "<app>\n<build_context>\nRelease mode\n</build_context>\n</app>\nvalidate it",
    ],
)
def test_markup_that_the_user_pastes_or_writes_stays(message):
    assert user_text(message) == message
