import json
from dataclasses import asdict

import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st

from skill_router import Router, Skill, Tool
from skill_router.server.app import MAX_REQUEST_BYTES, create_app
from skill_router.server.schemas import RouteRequest

SLOW_QUERY = "this SQL query is slow, which index would speed it up?"
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def router():
    router = Router.from_paths([], builtin=True)
    router.register(
        Skill("sea/tides", "Look up high water.", "Name {{ PORT }}.", tools=[Tool("tide_times")]),
        Skill("go-style", "House style for Go.", file_pattern="**/*.go"),
    )
    return router


@pytest.fixture(scope="module")
def client(router):
    return TestClient(create_app(router), base_url="http://127.0.0.1:8765")


@pytest.fixture(scope="module")
def locked(router):
    return TestClient(create_app(router, "sesame"), base_url="http://skills.test")


@pytest.mark.parametrize(
    ("arguments", "first"),
    [
        ({"message": SLOW_QUERY}, "sql-performance"),
        ({"message": "@debugging @code-review", "max_skills": 1, "budget": 200}, "debugging"),
        ({"message": "@debugging @code-review", "in_context": {"debugging": "full"}}, "code-review"),
        ({"message": "@sea/tides", "variables": {"PORT": "Oban"}}, "sea/tides"),
        ({"message": "@debugging @code-review", "only": ["code-review"]}, "code-review"),
        ({"message": "", "files": ["cmd/main.go"]}, "go-style"),
        ({"message": "ok", "history": [{"role": "user", "parts": [{"text": "@debugging"}]}]}, "debugging"),
        (
            {
                "message": "ok",
                "history": [
                    {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": "@debugging"}]},
                    {"role": "assistant", "content": None, "tool_calls": []},
                ],
            },
            "debugging",
        ),
    ],
)
def test_a_route_is_the_routers_decision(client, router, arguments, first):
    reply = client.post("/route", json=arguments).json()
    assert reply == json.loads(json.dumps(asdict(router.route(**arguments))))
    assert reply["selected"][0]["id"] == first


@pytest.mark.parametrize(
    ("arguments", "count"),
    [
        ({}, 5),
        ({"k": 1}, 1),
        ({"k": 10**30, "only": ["debugging", "dockerfiles", "unknown"]}, 2),
        ({"only": []}, 0),
        ({"message": "do that", "history": [{"role": "user", "content": SLOW_QUERY}]}, 5),
    ],
)
def test_a_search_is_the_routers(client, router, arguments, count):
    arguments = {"message": SLOW_QUERY} | arguments
    reply = client.post("/search", json=arguments).json()
    assert (reply, len(reply)) == (list(map(asdict, router.search(**arguments))), count)


def test_a_skill_outside_only_appears_nowhere_in_a_reply(client):
    request = {"message": f"@sql-performance {SLOW_QUERY}", "only": ["dockerfiles"]}
    for path in ("/route", "/search"):
        assert "sql-performance" not in client.post(path, json=request).raise_for_status().text


def test_skills_are_listed_without_bodies_and_fetched_with_them(client, router):
    listed = client.get("/skills").json()
    assert [(skill["id"], skill["body"]) for skill in listed] == [(s.id, None) for s in router.skills]
    assert client.get("/skills/Debugging").json()["body"] == router.content("debugging")
    assert client.get("/skills/sea%2Ftides").json()["tools"][0]["name"] == "tide_times"


def test_an_unknown_skill_offers_the_nearest(client):
    reply = client.get("/skills/debuging")
    assert (reply.status_code, reply.json()) == (
        404,
        {"detail": "no skill is named 'debuging': use debugging"},
    )


def test_health_gives_the_default_limits(client):
    assert client.get("/health").json() == {"status": "ok", "skills": 14, "budget": 8000, "max_skills": 8}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{}", "body.message: Field required"),
        ('{"message": ', "JSON decode error"),
        ('{"message": "hi", "budget": -1}', "body.budget: "),
        ('{"message": "hi", "skills": "elsewhere"}', "body.skills: Extra inputs"),
        ('{"message": "hi", "history": [{"role": "user", "content": 5}]}', "body.history.0.content"),
        ('{"message": "@debugging", "budget": 5, "overflow": "error"}', "@debugging does not fit"),
    ],
)
def test_a_bad_request_gets_one_line(client, body, cause):
    reply = client.post("/route", content=body, headers=JSON)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


def test_a_forgotten_content_type_is_named(client):
    assert "Content-Type" in client.post("/route", content='{"message": "hi"}').json()["detail"]


@pytest.mark.parametrize(
    "body", [f'\ufeff{{"message": "{SLOW_QUERY}"}}', f'{{"message": "{SLOW_QUERY} \\ud83d"}}']
)
def test_a_bom_or_a_cut_emoji_does_no_harm(client, body):
    assert client.post("/route", content=body, headers=JSON).json()["selected"][0]["id"] == "sql-performance"


texts = st.text(max_size=8) | st.sampled_from(["user", "full", "@sea/tides", "\ud83d"])
keys = st.sampled_from(["role", "content", "parts", "text", "PORT", "\ud83d"])
values = st.recursive(
    st.none() | st.integers() | st.floats() | texts,
    lambda v: st.lists(v) | st.dictionaries(keys, v),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from([*RouteRequest.model_fields, "\ud83d"]), values, max_size=2))
def test_any_json_is_answered_or_refused(client, fields):
    reply = client.post("/route", content=json.dumps({"message": "@sea/tides"} | fields), headers=JSON)
    assert (reply.status_code, "detail" in reply.json()) in [(200, False), (422, True)]


@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_request_is_refused(client, chunked):
    body = json.dumps({"message": "a" * MAX_REQUEST_BYTES}).encode()
    assert client.post("/route", content=iter([body]) if chunked else body, headers=JSON).status_code == 413


def test_no_request_opens_a_path(client, write):
    file = write({"private/SKILL.md": "Private notes."}) / "private" / "SKILL.md"
    assert client.get(f"/skills/{file}").status_code == 404
    assert client.get("/static/..%2Fapp.py").status_code == 404
    assert "Private" not in client.post("/route", json={"message": f"@{file}", "files": [str(file)]}).text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8765", "Origin": "http://localhost:8765"}, 200),
        ({"Host": "[::1]:8765"}, 200),
        ({"Host": "LOCALHOST"}, 200),
        ({"Host": "other.test", "Origin": "http://other.test"}, 403),
        ({"Host": "127.0.0.1.other.test"}, 403),
        ({"Host": ""}, 403),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "http://127.0.0.1:3000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(client, headers, status):
    assert client.get("/skills", headers=headers).status_code == status


@pytest.mark.parametrize(
    ("authorization", "status"),
    [
        ("Bearer sesame", 200),
        ("bearer sesame", 200),
        ("", 401),
        ("Basic sesame", 401),
        (b"Bearer s\xe9same", 401),
    ],
)
def test_skills_need_the_token(locked, authorization, status):
    headers = {"Authorization": authorization}
    assert locked.post("/route", json={"message": "hi"}, headers=headers).status_code == status
    assert locked.post("/search", json={"message": "hi"}, headers=headers).status_code == status
    assert locked.post("/playground/marks", json={"message": "hi"}, headers=headers).status_code == status
    assert locked.get("/skills", headers=headers).status_code == status
    assert locked.get("/skills/debugging", headers=headers).status_code == status


@pytest.mark.parametrize("path", ["/", "/health", "/docs", "/openapi.json", "/static/playground.js"])
def test_pages_and_health_need_no_token(locked, path):
    assert locked.get(path).status_code == 200


def test_a_lesson_holds_at_once_and_is_saved_until_it_is_forgotten(tmp_path):
    file = tmp_path / "lessons.jsonl"
    app = create_app(Router.from_paths([], builtin=True, lessons=file))
    client, message = TestClient(app, base_url="http://localhost"), {"message": "land the otter"}

    def selected():
        return [skill["id"] for skill in client.post("/route", json=message).json()["selected"]]

    before = selected()
    assert client.post("/teach", json=message | {"relevant": ["dockerfiles"]}).json() == {"file": str(file)}
    assert (selected(), json.loads(file.read_text())["query"]) == (["dockerfiles"], "land the otter")
    assert client.post("/teach", json=message | {"relevant": ["dockerfile2"]}).status_code == 404
    assert client.post("/teach", json=message).status_code == 422
    client.post("/forget", json=message)
    assert (selected(), file.read_text()) == (before, "")


@pytest.mark.parametrize(
    ("teach", "token", "status"), [(False, "sesame", 403), (True, "sesame", 200), (True, "barley", 401)]
)
def test_a_shared_server_takes_lessons_only_if_told_to(router, teach, token, status):
    client = TestClient(
        create_app(router, "sesame", teach=teach), headers={"Authorization": f"Bearer {token}"}
    )
    assert client.post("/teach", json={"message": "otter", "relevant": []}).status_code == status
    assert len(router.lessons) == (status == 200)
    mark = {"message": "otter", "id": "debugging", "verdict": "wrong"}
    assert client.post("/playground/mark", json=mark).status_code == status
    assert client.post("/forget", json={"message": "otter"}).status_code == status


@pytest.mark.parametrize("has_file", [True, False])
def test_a_mark_changes_one_skill_and_keeps_what_else_was_taught(tmp_path, has_file):
    router = Router.from_paths([], builtin=True, lessons=tmp_path / "lessons.jsonl" if has_file else None)
    client = TestClient(create_app(router), base_url="http://localhost")
    client.post("/teach", json={"message": "otter", "relevant": ["debugging"]})
    client.post("/teach", json={"message": "otter", "forbidden": ["refactoring"]})
    for id, verdict, expected in [
        ("Code-Review", "right", (["debugging", "code-review"], ["refactoring"])),
        ("debugging", "wrong", (["code-review"], ["refactoring", "debugging"])),
        ("code-review", None, (None, ["refactoring", "debugging"])),
        ("refactoring", None, (None, ["debugging"])),
        ("debugging", None, (None, [])),
    ]:
        marks = client.post(
            "/playground/mark", json={"message": "otter", "id": id, "verdict": verdict}
        ).json()
        assert (marks["relevant"], marks["forbidden"]) == expected
    assert router.lessons == []
