"""Reading and writing a lessons file."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from skill_router import RouterError
from skill_router.cases.lessons import Lesson, LessonsText, add_lessons
from skill_router.configuration.config import LessonsFile


@pytest.fixture
def file(tmp_path):
    return tmp_path / "lessons.jsonl"


@pytest.mark.parametrize(
    "bad",
    ['{"query": "café", "relevant": []}\n'.encode("cp1252"), b"\0" * 64 + b"\n", b'{"query": "\xe2\x82\n'],
    ids=["cp1252", "zeros", "cut"],
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_line_with_bad_bytes_stops_no_other_and_survives_an_edit(file, bad, place):
    rows = [f"{json.dumps({'query': query, 'relevant': []})}\n".encode() for query in ("one", "two")]
    rows.insert(place, bad)
    file.write_bytes(b"".join(rows))
    add_lessons(LessonsFile(file), [Lesson("thanks", ())])
    notes = []
    assert [each.query for each in LessonsText.read(LessonsFile(file)).lessons(notes)] == [
        "one",
        "two",
        "thanks",
    ]
    assert [note.cause for note in notes] == [f"line {place + 1}: it is not UTF-8 text"]
    assert file.read_bytes().startswith(b"".join(rows))


def test_a_projects_file_is_read_and_written_only_up_to_its_limit(file):
    of_project, notes = LessonsFile(file, file.parent), []
    file.write_text("x\n" * 500_000)
    assert LessonsText.read(of_project).lessons(notes) == []
    assert (len(notes), notes[-1].cause) == (1001, "from line 1001 on, it holds more than 1,000 lessons")
    with pytest.raises(RouterError, match="more than 1,000 lessons"):
        add_lessons(of_project, [Lesson("thanks", ())])


WRITER = """
import itertools, sys
from pathlib import Path
from skill_router.cases.lessons import Lesson, add_lessons
from skill_router.configuration.config import LessonsFile
for number in itertools.count():
    add_lessons(LessonsFile(Path(sys.argv[1])), [Lesson(query := f"{sys.argv[2]} {number}", ())])
    print(query, flush=True)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it needs SIGKILL")
def test_concurrent_writers_that_are_killed_lose_no_lesson(file):
    command = [sys.executable, "-c", WRITER, file]
    writers = [subprocess.Popen([*command, name], stdout=subprocess.PIPE, text=True) for name in "abc"]
    confirmed = []
    for writer in writers:
        confirmed += [writer.stdout.readline().strip() for _ in range(5)]
        time.sleep(0.01)
        os.kill(writer.pid, signal.SIGKILL)
        confirmed += writer.stdout.read().splitlines()
        writer.communicate()
    add_lessons(LessonsFile(file), [Lesson("last", ())])

    notes = []
    assert {each.query for each in LessonsText.read(LessonsFile(file)).lessons(notes)} >= {*confirmed, "last"}
    assert notes == []
