import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_router import RouterError, Skill
from skill_router.text.user_text import MACHINE_TAGS, MAX_MESSAGE_CHARACTERS, ends, user_text, user_turns
from skill_router.text.wrappers import full_block

TAGS = [f"<{slash}{tag}>" for tag in (*MACHINE_TAGS, "skill") for slash in ("", "/")]
SOUP = st.lists(st.sampled_from([*TAGS, "<skill ", "<", ">", " ", "\n", "\ud83d", "é", "word"])).map("".join)
JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["user", "text", ""]),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["role", "content", "parts", "text"]), inner)
    ),
    max_leaves=8,
)


@pytest.mark.parametrize("tag", MACHINE_TAGS)
def test_machine_text_is_left_out(tag):
    assert user_text(f'<{tag} id="1">\n@pdf\n</{tag}>one<{tag}>the <{tag}> tag</{tag}>two') == "one\ntwo"


@pytest.mark.parametrize(
    "text", ["what is <system-reminder> for?", "</skill> a", "<div>a</div>", "a < b > c"]
)
def test_other_tags_are_typed_text(text):
    assert user_text(text) == text


@given(typed=SOUP.filter(lambda text: "</skill>" not in text), body=SOUP)
def test_an_appended_skill_changes_nothing(typed, body):
    assert user_text(f"{typed}\n\n{full_block(Skill('a', 'A.'), body)}") == user_text(typed)


@given(SOUP)
def test_typed_text_is_valid_and_no_longer(text):
    assert len(user_text(text).encode().decode()) <= len(text)


def test_user_turns_come_newest_first_from_every_shape():
    history = [
        {"role": "system", "content": "rules"},
        {"role": "User", "content": "one"},
        {"role": "assistant", "content": None, "tool_calls": []},
        {"role": "tool", "content": "result"},
        {"role": "user", "content": [{"type": "tool_result", "content": [{"type": "text", "text": "no"}]}]},
        {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": "two"}]},
        {"role": "user", "parts": [{"function_response": {}}, {"text": "three"}]},
        {"role": "model", "parts": [{"text": "reply"}]},
        {"role": "user", "content": "<task-notification>done</task-notification>"},
        {"role": "user", "content": {"type": "text", "text": "four"}},
    ]
    assert list(user_turns(history)) == ["four", "three", "two", "one"]


@given(st.lists(JSON | st.fixed_dictionaries({"role": st.just("user"), "content": JSON}), max_size=3))
def test_any_history_is_read_or_refused(history):
    try:
        assert all(set(turn.split()) <= {"user", "text"} for turn in user_turns(history))
    except RouterError as error:
        assert "'role'" in str(error)


def test_only_the_new_message_is_refused_for_its_size():
    huge = "start " + "a " * (MAX_MESSAGE_CHARACTERS // 2) + "end"
    with pytest.raises(RouterError, match="over 5,000,000 characters"):
        user_text(huge)
    [turn] = user_turns([{"role": "user", "content": huge}])
    assert (turn[:5], turn[-3:]) == ("start", "end")


def test_ends_keeps_whole_words():
    assert ends("alpha beta gamma delta epsilon", 26) == "alpha beta\nepsilon"


def test_ends_keeps_unspaced_text_beside_a_stray_space():
    filler = "日志" * 500
    kept = ends(f"好 请合并文件{filler}为什么这么慢 谢谢", 200)
    assert "请合并文件" in kept
    assert "为什么这么慢" in kept


@given(st.text("ab \n"), st.integers(0, 20))
def test_ends_is_bounded(text, length):
    assert len(ends(text, length)) <= length + 1
