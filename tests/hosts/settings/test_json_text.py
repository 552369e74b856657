import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_router.hosts.settings.json_text import put, remove, without_comments

texts = st.text('ab /*"\\,:{}[]é\n', max_size=5)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=6,
)
gaps = st.sampled_from(["", " ", "\n\t", ' // note, "}\n', "/* note ], */", "/* note\n*/ "])


def read(text):
    return json.loads(without_comments(text))


@given(st.dictionaries(texts, values, min_size=1), st.sampled_from([None, 2, 4, "\t"]), values)
def test_removing_what_was_put_gives_back_the_same_text(document, indent, value):
    text = json.dumps(document, indent=indent)
    edited = put(text, ["hooks", "Event", 0], value)
    assert read(edited) == document | {"hooks": {"Event": [value]}}
    assert remove(edited, ["hooks", "Event", 0]) == text


@given(st.lists(values, min_size=2, max_size=4), st.data())
def test_comments_survive_any_edit(items, data):
    def spaced(token):
        return data.draw(gaps) + token + data.draw(gaps)

    members = ",".join(spaced(json.dumps(item)) for item in items)
    text = spaced("{" + spaced('"list"') + ":" + spaced(f"[{members}]") + "}")
    place = data.draw(st.integers(0, len(items) - 1))
    for edited, expected in [
        (put(text, ["list", len(items)], "new"), [*items, "new"]),
        (put(text, ["list", place], "new"), [*items[:place], "new", *items[place + 1 :]]),
        (remove(text, ["list", place]), items[:place] + items[place + 1 :]),
    ]:
        assert read(edited) == {"list": expected}
        assert edited.count("note") == text.count("note")


@pytest.mark.parametrize("text", ["// note", "{ // note\n}", '{"a": [ /* note */ ]}'])
def test_a_comment_with_nothing_beside_it_stays(text):
    edited = put(text, ["a", 0], 1)
    assert read(edited) == {"a": [1]}
    assert "note" in remove(edited, ["a", 0])
