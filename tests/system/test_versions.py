import pytest

from skill_router.system.versions import version_mismatch


def test_another_version_is_named_beside_the_supported_one():
    assert version_mismatch(1, 1) is None
    assert version_mismatch(2, 1) == "version is 2, but this release reads only 1"


@pytest.mark.parametrize(
    "found", [16**5000, [16**5000], "1" * 5000, None], ids=["int", "list", "str", "null"]
)
def test_any_value_gives_one_short_cause(found):
    assert 0 < len(version_mismatch(found, 1)) < 140
