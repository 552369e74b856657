import re
import time
from pathlib import Path

RECORDED = Path(__file__).with_name("recorded")
SQL = "This Postgres query is slow and EXPLAIN shows a sequential scan. Which index should I add?"
DOCKER = "Write a multi-stage Dockerfile that makes our Docker image smaller"


def skill(description, **frontmatter):
    keys = "".join(f"{key}: {value}\n" for key, value in frontmatter.items())
    return f"---\ndescription: {description}\n{keys}---\nThe instructions."


def pointed_to(context):
    return re.findall(r"^- (\S+) \([\w ]+; file: ", context, re.MULTILINE)


def wait_until(condition):
    until = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < until, "it never happened"
        time.sleep(0.05)
