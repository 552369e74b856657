import json
from typing import get_args

import pytest

from skill_router import Router, RouterError
from skill_router.cli.main import main
from skill_router.evaluation import read_suite
from skill_router.library.roots import STARTER
from skill_router.routing.sensitivity import adjusted
from skill_router.routing.tuning import Tuning
from skill_router.values.decision import Sensitivity

LEVELS = get_args(Sensitivity)


@pytest.fixture(scope="module")
def router():
    return Router.from_paths(STARTER.path)


@pytest.fixture(scope="module")
def decisions(router):
    """For whole requests and for their first words, which leave more doubt."""
    queries = [case.query for case in read_suite().cases[::2]]
    messages = [*queries, *(" ".join(query.split()[:4]) for query in queries)]
    return {each: [router.route(each, sensitivity=level) for level in LEVELS] for each in messages}


@pytest.fixture(scope="module")
def doubtful(decisions):
    return next(each for each, (_, usual, eager) in decisions.items() if ids(usual) != ids(eager))


def ids(decision):
    return {skill.id for skill in decision.selected}


def test_each_step_only_adds_skills_and_moves_no_confidence(decisions):
    for quiet, balanced, eager in decisions.values():
        assert ids(quiet) <= ids(balanced) <= ids(eager)
        assert quiet.ranking == balanced.ranking == eager.ranking
    quiet, balanced, eager = (sum(map(len, map(ids, each))) for each in zip(*decisions.values(), strict=True))
    assert quiet < balanced < eager


def test_a_call_overrules_the_router_which_overrules_the_config(decisions, doubtful, tmp_path, capsys):
    _, balanced, eager = decisions[doubtful]
    (config := tmp_path / "skill-router.toml").write_text('sensitivity = "eager"')
    assert Router.from_paths(STARTER.path, config=config).route(doubtful) == eager
    router = Router.from_paths(STARTER.path, config=config, sensitivity="balanced")
    assert (router.route(doubtful), router.route(doubtful, sensitivity="eager")) == (balanced, eager)

    assert main(["route", "--json", "--sensitivity", "eager", doubtful, "--skills", str(STARTER.path)]) == 0
    assert {skill["id"] for skill in json.loads(capsys.readouterr().out)["selected"]} == ids(eager)


def test_a_project_can_set_neither_it_nor_the_log(decisions, doubtful, home, write):
    project = write({".git/HEAD": "", "skill-router.toml": 'sensitivity = "eager"\nlog = true'})
    router = Router.discover(cwd=project, builtin=True)
    assert ids(router.route(doubtful)) == ids(decisions[doubtful][1])
    causes = [note.cause for note in router.diagnostics]
    assert causes == ["a project cannot set sensitivity", "a project cannot set log"]


def test_quiet_holds_back_no_mention_and_no_lesson():
    router = Router.from_paths(STARTER.path, sensitivity="quiet")
    router.teach("the usual, please", relevant="refactoring")
    assert ids(router.route("the usual, please")) == {"refactoring"}
    assert ids(router.route("@debugging")) == {"debugging"}


@pytest.mark.parametrize("least", [0.01, 0.5, 0.99, 1, 3])
def test_it_moves_any_tuning_the_right_way(least):
    quiet, balanced, eager = (adjusted(Tuning(least, least, 0.6), level) for level in LEVELS)
    assert quiet.silence > balanced.silence == least > eager.silence > 0


def test_another_word_is_refused(router):
    with pytest.raises(RouterError, match="quiet, balanced, eager"):
        router.route("hello", sensitivity="loud")
    with pytest.raises(RouterError, match="quiet, balanced, eager"):
        Router.from_paths(STARTER.path, sensitivity="loud")
