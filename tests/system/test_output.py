from pathlib import Path

import pytest

from skill_router.cli.main import main
from skill_router.configuration.config import TUNING_FILE, user_config_file

FILES = {
    "skills/tides/SKILL.md": "---\ndescription: Look up high and low water.\n---\nName the harbour.",
    "cases.csv": "query,relevant\nwhen is high tide,tides\nthanks,none\n",
    ".git/config": "",
}


@pytest.mark.parametrize("link", ["file", "folder"])
@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("check --skills skills --save-baseline out/known.json", "known.json"),
        ("eval cases.csv --html out/report.html", "report.html"),
        ("tune cases.csv --output out/fit.json", "fit.json"),
        ("tune --threshold 0.5 --config out/skill-router.toml", TUNING_FILE),
    ],
)
def test_nothing_is_saved_through_a_projects_link(write, home, monkeypatch, capsys, command, name, link):
    monkeypatch.chdir(write(FILES))
    if link == "folder":
        Path("out").symlink_to(home)
    else:
        Path("out").mkdir()
        Path("out", name).symlink_to(home / name)
    assert main(command.split()) == 2
    assert "a project's symlink" in capsys.readouterr().err
    assert list(home.iterdir()) == []


def test_the_users_tuning_is_saved_through_their_own_dotfiles_link(write, home):
    folder = user_config_file().parent
    write({".git/config": "", "dotfiles/.keep": ""}, folder.parent)
    folder.symlink_to(folder.with_name("dotfiles"))
    assert main(["tune", "--threshold", "0.5"]) == 0
    assert (folder.with_name("dotfiles") / TUNING_FILE).is_file()
