import pytest

from skill_router.values.unicode import fold, without_surrogates


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("İade", "iade"),
        ("I\u0307ADE", "iade"),
        ("IŞIK", "ışık"),
        ("STRASSE", "Straße"),
        ("ΟΔΟΣ", "οδος"),
        ("Cafe\u0301", "café"),
        ("ＰＤＦ", "pdf"),
        ("ﾚﾋﾞｭｰ", "レビュー"),
    ],
)
def test_case_and_unicode_form_make_no_difference(one, other):
    assert fold(one) == fold(other) == fold(fold(one))


def test_accents_make_a_difference():
    assert fold("résumé") != fold("resume")


def test_only_lone_surrogates_are_replaced():
    assert without_surrogates("é \ud83d 😀 \udcff") == "é ? 😀 ?"
