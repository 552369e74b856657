import doctest
import re
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_examples_give_what_the_manual_says(write, monkeypatch):
    files = re.findall(r"^`(\S+)`\n\n```markdown\n(.*?)```", MANUAL.read_text("utf-8"), re.M | re.S)
    monkeypatch.chdir(write(dict(files)))
    result = doctest.testfile(str(MANUAL), False, optionflags=doctest.ELLIPSIS, encoding="utf-8")
    assert result.attempted and not result.failed
