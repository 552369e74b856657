import os
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from skill_router import Router
from skill_router.cli.main import main
from skill_router.configuration.config import LESSONS_FILE, user_config_file

TIDES = {"tides/SKILL.md": "---\ndescription: Look up high and low water.\n---\nName the harbour."}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only Unicode names")
def test_a_folder_whose_name_is_not_utf_8_stops_nothing(serve, write):
    folder = write(TIDES | {os.fsdecode(b"caf\xe9/menus/SKILL.md"): "Plan the week's menus."})
    with httpx.Client(base_url=serve("--skills", folder), timeout=60) as client:
        assert [skill["id"] for skill in client.get("/skills").json()] == ["menus", "tides"]
        assert "the week's menus" in client.post("/route", json={"message": "@menus"}).json()["context"]


def test_edits_are_served_while_clients_keep_asking(serve, write):
    folder = write(TIDES)
    with httpx.Client(base_url=serve("--skills", folder), timeout=60) as client:

        def await_edit(_):
            for _ in range(300):
                context = (
                    client.post("/route", json={"message": "@tides"}).raise_for_status().json()["context"]
                )
                if "Name the harbour." not in context:
                    break
                time.sleep(0.1)
            return context

        assert "Name the harbour." in client.post("/route", json={"message": "@tides"}).json()["context"]
        with ThreadPoolExecutor(8) as clients:
            contexts = clients.map(await_edit, range(8))
            write({"tides/SKILL.md": TIDES["tides/SKILL.md"].replace("harbour", "port")})
            assert all("Name the port." in context for context in contexts)


def test_a_server_on_other_skills_keeps_its_lessons_apart_from_the_users(serve, write, home):
    own = (
        write({LESSONS_FILE: '{"query": "thanks", "relevant": []}\n'}, user_config_file().parent)
        / LESSONS_FILE
    )
    before, url = own.read_text(), serve("--skills", write(TIDES))
    saved = httpx.post(f"{url}/teach", json={"message": "speed up this query", "relevant": []}, timeout=60)
    httpx.post(f"{url}/forget", json={"message": "thanks"}, timeout=60).raise_for_status()
    assert own.read_text() == before
    assert "speed up this query" in Path(saved.json()["file"]).read_text()


def test_replicas_share_a_prebuilt_index_and_write_nothing(serve, write, cache):
    folder = write(TIDES)
    expected = Router.from_paths(folder).route("when is high water?").ranking[0]

    def files():  # a rewrite makes a new inode, which shows even where permissions do not bind
        return {path: path.stat().st_ino for path in cache.rglob("*")}

    before = files()
    for path in before:
        path.chmod(0o555)
    for url in [serve("--skills", folder), serve("--skills", folder)]:
        first = httpx.post(f"{url}/route", json={"message": "when is high water?"}).json()["ranking"][0]
        assert first == {"id": expected.id, "confidence": expected.confidence}
    assert files() == before


@pytest.mark.parametrize("host", ["0.0.0.0", "::", ""])
def test_any_address_but_loopback_needs_a_token(capsys, monkeypatch, host):
    monkeypatch.delattr(socket, "create_server")  # nothing may listen, even if the check is lost
    monkeypatch.setenv("SKILL_ROUTER_TOKEN", " ")
    assert main(["serve", "--host", host]) == 2
    assert "set SKILL_ROUTER_TOKEN" in capsys.readouterr().err


def test_a_port_in_use_is_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert line.endswith("change --host or --port")
