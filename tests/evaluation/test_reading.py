import csv
import io
import json
from contextlib import suppress
from dataclasses import replace

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from skill_router import RouterError
from skill_router.cases.case import KEYS, labelled_case
from skill_router.cases.rows import FORMATS
from skill_router.evaluation import Case, read_suite

ROWS = [
    {"query": "merge a, b; then c", "relevant": ["pdf", "sql"], "group": "2024"},
    {"query": "no", "relevant": []},
    {"query": "fix issue #12", "forbidden": ["bread"]},
]
CASES = [
    Case("merge a, b; then c", ("pdf", "sql"), group="2024"),
    Case("no", ()),
    Case("fix issue #12", None, ("bread",)),
]
CSV = 'query,relevant,forbidden,group\n"merge a, b; then c",pdf;sql,,2024\nno,none,,\nfix issue #12,,bread,\n'
YAML = """- query: merge a, b; then c
  relevant: [pdf, sql]
  group: 2024
- query: no
  relevant: []
- query: fix issue #12
  relevant: null
  forbidden: bread  # a near miss
"""


def read(path, **options):
    return [replace(case, source="") for case in read_suite(path, **options).cases]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", ROWS),
        ("a.JSONL", "\ufeff" + "\r\n\r\n".join(map(json.dumps, ROWS))),
        ("a.json", json.dumps(ROWS, indent=2)),
        ("a.yaml", YAML),
        ("a.yml", f"\ufeff---\n{YAML}---\n".replace("\n", "\r\n")),
        ("a.csv", CSV),
        ("a.csv", "\ufeff" + CSV.replace("\n", "\r\n,,,\r\n\r\n")),
        ("a.csv", "Routing cases,,,\n\n" + CSV.replace("\n", "\r")),
        (
            "a.csv",
            'sep=;\n;Query ;query_id;RELEVANT;Forbidden;Group\n;"merge a, b; then c";x;PDF, sql;;2024\n'
            ";no;;None\n;fix issue #12;;;bread",
        ),
        (
            "a.tsv",
            "query\trelevant\tforbidden\tgroup\nmerge a, b; then c\t['pdf', 'sql']\t\t2024\n"
            "no\t[]\t\t\nfix issue #12\t\tbread\t\n",
        ),
    ],
)
def test_every_format_gives_the_same_cases(cases_file, name, content):
    assert read(cases_file(content, name)) == CASES


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '\n{"query": "x", "relevant": ["pfd"]}', "line 2: no skill is named 'pfd': use pdf"),
        ("a.jsonl", '{"query": "x", "forbidden": ["zzz"]}', "line 1: no skill is named 'zzz'"),
        ("a.jsonl", '\n\n{"query": "x",', "line 3: it is not valid JSON"),
        ("a.jsonl", '{"query": "x", "query": "y"}', "the key 'query' is repeated"),
        ("a.jsonl", '{"query": "x", "relevent": ["pdf"], "forbidden": ["sql"]}', "unknown: use relevant"),
        ("a.jsonl", '{"query": "x", "relevant": "pdf", "forbidden": "PDF"}', "both relevant and forbidden"),
        ("a.jsonl", '{"query": " ", "relevant": []}', "line 1: the case has no query"),
        ("a.jsonl", '{"query": ["x"], "relevant": []}', "query is ['x']"),
        ("a.jsonl", '{"query": "x", "relevant": 3}', "relevant is 3"),
        ("a.jsonl", '{"query": "x", "relevant": [], "history": ["hi"]}', "history is ['hi']"),
        (
            "a.jsonl",
            '{"query": "x", "relevant": [], "history": [{"role": "user", "content": 3}]}',
            "history is",
        ),
        ("a.jsonl", '{"query": "x", "should_trigger": "maybe"}', "write true or false"),
        ("a.jsonl", '{"query": "x", "should_trigger": true}', "does not say which skill"),
        pytest.param("a.json", "[" * 100_000, "not usable JSON", id="deep"),
        ("a.jsonl", b"\xff\xfe{\0", "save it as UTF-8"),
        ("a.json", '[\n{"query": "x",\n"relevant": []}\n,\n"y"]', "line 5: 'y' is not a case"),
        ("a.json", '{"cases": []}', "not a list of cases"),
        ("a.jsonl", "[\n{}]", "name it .json"),
        ("a.json", "```json\n[]", "near '```json'"),
        ("a.json", "[]", "holds no cases"),
        ("a.yaml", "# cases\n- query: x\n  relevant: pdf\n\n- query: y\n", "line 5: the case has no label"),
        ("a.yaml", "- query: x\n  relevant: pdf\n---\n- query: y\n", "line 4: a second YAML document"),
        ("a.yaml", "- query: a: b\n", "not valid YAML (line 1"),
        ("a.csv", 'query,relevant\n"two\nlines",pdf\nhello,\n', "line 4: the case has no label"),
        ("a.csv", "query,relevant\nmerge a, b,pdf\n", "line 2: it has more cells than the header"),
        ("a.csv", 'query,relevant\n"open,pdf\nnext,sql\n', "line 2: it is not valid CSV"),
        ("a.csv", "query,relevant,relevant\nx,pdf,sql\n", "the column 'relevant' is repeated"),
        ("a.csv", "prompt,skill\nx,pdf\n", "no row has a column named query"),
        ("a.xlsx", "PK", "name one that ends in .jsonl"),
    ],
)
def test_a_mistake_names_its_file_line_and_cause(cases_file, name, content, message):
    path = cases_file(content, name)
    with pytest.raises(RouterError) as error:
        read_suite(path)
    assert str(error.value).startswith(f"{path}: ")
    assert message in str(error.value)


def test_a_folder_is_a_suite_named_after_it(cases_file, skills):
    path = cases_file(CSV, "queries.csv")
    suite = read_suite(path.parent)
    assert (suite.name, suite.skills, suite.cases[1].source) == ("office", (skills,), f"{path}:3")
    cases_file(ROWS)
    with pytest.raises(RouterError, match=r"both queries\.jsonl and queries\.csv"):
        read_suite(path.parent)


def test_a_file_on_its_own_uses_the_usual_folders(write, home, tmp_path, monkeypatch):
    write({".agents/skills/tea/SKILL.md": "---\ndescription: Brew tea.\n---\nBoil."}, home)
    monkeypatch.chdir(write({"a.csv": "query,relevant\nbrew,tea"}, tmp_path / "elsewhere"))
    assert read("a.csv") == [Case("brew", ("tea",))]


def test_a_label_for_a_skill_that_did_not_load_says_why(cases_file, write, skills):
    write({"tea/SKILL.md": b"\xff\xfe"}, skills)
    with pytest.raises(RouterError, match=r"'tea' did not load .*UTF-8"):
        read_suite(cases_file([{"query": "x", "relevant": ["tea"]}]))


@pytest.mark.parametrize("name", ["skills/pdf/evals/triggers.json", "pdf.json"])
def test_should_trigger_speaks_of_one_skill(cases_file, skills, name):
    rows = [{"query": "yes", "should_trigger": True}, {"query": "no", "should_trigger": False}]
    path = cases_file(json.dumps(rows), name)
    assert read(path) == [Case("yes", ("pdf",)), Case("no", None, ("pdf",))]
    assert (read_suite(path).name, read_suite(path).skills) == ("pdf", (skills,))


def test_history_can_fill_a_cell(cases_file):
    path = cases_file(
        'query,relevant,history\nagain,pdf,"[{""role"": ""user"", ""content"": ""hi""}]"', "a.csv"
    )
    assert read(path)[0].history == ({"role": "user", "content": "hi"},)


def test_half_an_emoji_is_replaced(cases_file):
    assert read(cases_file([{"query": "cut \ud83d", "relevant": []}]))[0].query == "cut ?"


PIECES = [
    *KEYS,
    *"[]{},;:\"'\n\t-#&*!|> \\\0\x85\u2028",
    "---\n",
    "...\n",
    "- ",
    ": ",
    "pdf",
    "null",
    "1",
    "é",
]
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.lists(st.sampled_from(PIECES), max_size=6).map("".join),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["role", "content", "text", "parts"]), inner | st.just("user"))
    ),
    max_leaves=6,
)


@given(
    st.sampled_from(["", "query,relevant\n", "query;history;relevant\n", "- query: x\n", '[{"query": "x"}']),
    st.lists(st.sampled_from(PIECES), max_size=25),
)
def test_any_text_is_read_or_refused(start, pieces):
    text = start + "".join(pieces)
    for parse in FORMATS.values():
        with suppress(RouterError):
            for line, row in parse(text):
                assert 1 <= line <= len(text.splitlines())
                labelled_case(row, "", str, str)


@given(st.dictionaries(st.sampled_from(KEYS), VALUES))
def test_any_row_is_a_labelled_case_or_refused(row):
    with suppress(RouterError):
        case = labelled_case({"query": "x", "relevant": []} | row, "", str, str)
        assert case.query and (case.relevant is not None or case.forbidden)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.text(st.characters(codec="utf-8", exclude_characters="\0\r")).filter(str.strip),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from(",;\t"),
)
def test_any_query_survives_every_format(cases_file, queries, delimiter):
    rows = [{"query": query, "relevant": "pdf"} for query in queries]
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([rows[0], *map(dict.values, rows)])
    files = {
        "a.jsonl": "\n".join(json.dumps(row, ensure_ascii=False) for row in rows),
        "a.json": json.dumps(rows),
        "a.yaml": yaml.safe_dump(rows),
        "a.csv": table.getvalue(),
    }
    for name, text in files.items():
        assert read(cases_file(text, name)) == [Case(query.strip(), ("pdf",)) for query in queries]
