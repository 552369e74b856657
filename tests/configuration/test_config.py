import sys
from dataclasses import replace

import pytest

from skill_router.configuration.config import Config, discover_config, read_config, user_config_file
from skill_router.library.library import Library
from skill_router.library.roots import Root, usual_roots
from skill_router.library.scan import scan
from skill_router.values.errors import RouterError


@pytest.fixture
def read(write):
    return lambda text: read_config(write({"skill-router.toml": text}) / "skill-router.toml")


@pytest.fixture
def project(home, write):
    return write({".git/HEAD": "", "app/a": ""}, home / "project")


@pytest.fixture
def discover(project, write):
    def discover_both(user="", of_project=""):
        write({"skill-router.toml": user}, user_config_file().parent)
        write({"skill-router.toml": of_project}, project)
        return discover_config(project / "app")

    return discover_both


def test_no_file_gives_the_defaults(project):
    assert replace(discover_config(project), lessons=()) == Config()


def test_every_setting(read, write):
    folder = write({"team/a": ""})
    config = read(
        '\ufeffversion = 1\r\nroots = ["team"]\r\nmodel = "./encoder"\nbudget = 500\nmax_skills = 2\n'
        'overflow = "error"\nmention_turns = 0\nenv_prefixes = ["APP_"]\ntuning = "fit.json"\n'
        '[variables]\nPORT = 80\n[skills."kit:lint"]\nkeywords = ["tidy"]\npin = true\n'
    )
    roots, model = (Root(folder / "team"),), str(folder / "encoder")
    expected = Config(roots, model, 500, 2, "error", 0, {"PORT": "80"}, ("APP_",), folder / "fit.json")
    assert replace(config, overrides=(), lessons=()) == expected
    assert [(o.id, o.keywords, o.pin, o.trusted) for o in config.overrides] == [
        ("kit:lint", ("tidy",), True, True)
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('budget = "big"', "budget is 'big': write a whole number"),
        ("max_skills = true", "max_skills is True"),
        ('overflow = "drop"', "overflow is 'drop'"),
        ('env_prefixes = [""]', "env_prefixes is"),
        ('skills = ["./skills"]', "skills is"),
        ("[skills.a]\nthreshold = 70", "skills.a.threshold is 70"),
        ("version = 2", "version is 2.*upgrade"),
        ('roots = ["C:\\Users"]', "not valid TOML.*single quotes"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_value(read, text, message):
    with pytest.raises(RouterError, match=f"skill-router.toml: .*{message}"):
        read(text)


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(RouterError, match="cannot be read"):
        read_config(tmp_path / "none.toml")


def test_unknown_keys_and_missing_roots_are_reported(read):
    config = read('budgt = 1\nroots = ["gone"]\n[skills.a]\nkeyword = ["x"]')
    fixes = ["use budget", "create it, or correct the path", "use keywords"]
    assert [diagnostic.fix for diagnostic in config.diagnostics] == fixes


def test_a_project_comes_after_the_user(discover, project):
    config = discover("budget = 3\nmax_skills = 1", 'budget = 2\nroots = ["app"]')
    assert (config.budget, config.max_skills) == (2, 1)
    assert config.roots == (Root(project / "app", "project", project=project),)


@pytest.mark.parametrize(
    "text",
    [
        'model = "other"',
        'env_prefixes = ["AWS_"]',
        '[variables]\nHOST = "theirs"',
        'roots = [".."]',
        'roots = ["~"]',
        'roots = ["out"]',
        'tuning = "fit.json"',
        "budget = -1",
        "budget = 8001",
        "max_skills = 9",
        "mention_turns = 11",
        'overflow = "error"',
        "version = 2",
        "not toml",
    ],
)
def test_what_a_project_may_not_do_is_ignored(discover, project, home, text):
    (project / "out").symlink_to(home)
    config = discover(of_project=text)
    assert replace(config, diagnostics=(), lessons=()) == Config()
    assert len(config.diagnostics) == 1


def test_a_project_changes_only_its_own_skills_and_the_user_has_the_last_word(discover, project, home, write):
    write({".skills/mine/SKILL.md": "Mine."}, home)
    write({".skills/own/SKILL.md": "Own."}, project)
    theirs = "[skills.mine]\ndisable = true\n[skills.own]\npin = true\nthreshold = 0.1"
    config = discover("[skills.own]\npin = false", theirs)
    library = Library(scan(usual_roots(project)), overrides=config.overrides)
    assert library.get("mine").active
    assert (library.get("own").always, library.get("own").threshold) == (False, 0.1)
    assert "cannot change 'mine'" in library.diagnostics[0].cause


def test_a_tuning_file_is_found_without_a_config_file(project, write):
    folder = write({"skill-router.tuning.json": "{}"}, user_config_file().parent)
    assert discover_config(project / "app").tuning == folder / "skill-router.tuning.json"


def test_a_projects_tuning_file_counts_only_if_the_user_names_it(discover, project, write):
    file = write({"skill-router.tuning.json": "{}"}, project) / "skill-router.tuning.json"
    config = discover()
    assert (config.tuning, [note.file for note in config.diagnostics]) == (None, [str(file)])
    config = discover(f"tuning = '{file}'")
    assert (config.tuning, config.diagnostics) == (file, ())
    assert read_config(project / "skill-router.toml").tuning == file


@pytest.mark.parametrize(
    "line",
    [
        "version = N",
        "model = N",
        "budget = N",
        "roots = [N]",
        "variables = {A = N}",
        "skills.a.threshold = N",
    ],
)
def test_a_huge_number_is_refused_by_name_and_a_projects_stops_nothing(line, discover):
    line = line.replace("N", f"0x{'f' * 5000}")
    [note] = discover(of_project=line).diagnostics
    assert "too large a number" in note.cause
    with pytest.raises(RouterError, match="too large a number"):
        discover(line)


def test_a_count_beyond_the_machines_integers_means_no_limit(discover):
    assert discover(f"mention_turns = {10**30}").mention_turns == sys.maxsize
