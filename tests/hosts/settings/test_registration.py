"""Installing in Copilot CLI, OpenCode and Qwen Code, and OpenCode's plugin under Node.js."""

import json
import shutil
import subprocess

import pytest

from skill_router.hosts.known import HOSTS

from ..samples import SQL, pointed_to, skill

FURTHER = ["copilot", "opencode", "qwen"]
FOUND = ["sql-performance"]
PLUGIN_RUN = """
const plugin = await (await import(process.argv[1])).SkillRouter({ directory: process.cwd() })
const say = async (sessionID, text) => {
  const parts = [{ id: "prt_1", type: "text", text }]
  await plugin["chat.message"]({ sessionID }, { message: { id: "msg_1" }, parts })
  console.log(JSON.stringify(parts.slice(1).map((part) => part.text).join()))
}
const prompt = process.argv[2]
await say("one", prompt)
await say("one", prompt)
await plugin.event({ event: { type: "session.compacted", properties: { sessionID: "one" } } })
await say("one", prompt)
const info = { id: "sub", parentID: "one" }
await plugin.event({ event: { type: "session.created", properties: { info } } })
await say("sub", prompt)
await plugin["command.execute.before"]({ sessionID: "two", command: "sql-performance", arguments: prompt })
await say("two", prompt)
"""


@pytest.fixture(autouse=True)
def one_skill(write, home):
    write(
        {"sql-performance/SKILL.md": skill("Speed up slow SQL queries with indexes.")},
        home / ".agents/skills",
    )


@pytest.mark.parametrize("scope", [[], ["--project"]], ids=["user", "project"])
@pytest.mark.parametrize("host", FURTHER)
def test_install_doctor_and_uninstall(host, scope, command, project):
    file = HOSTS[host].registration(project if scope else None).file.path
    assert "skill_router" in command("install", host, "--dry-run", *scope)[1] and not file.exists()
    assert command("install", host, "--deadline", "90", *scope)[0] == 0
    assert "already" in command("install", host, *scope)[1]
    status, report = command("doctor", host)
    assert status == 0 and f"installed: {file}" in report and "sql-performance" in report
    assert "no setting" in command("install", host, "--shrink-listing", *scope)[1]
    assert command("uninstall", host, *scope)[0] == 0
    assert not file.exists() or json.loads(file.read_text()) == {}
    assert "is not in" in command("uninstall", host, *scope)[1]


@pytest.mark.skipif(not shutil.which("node"), reason="it needs Node.js")
def test_opencodes_plugin(command, project, tmp_path):
    command("install", "opencode", "--deadline", "90")
    module = shutil.copy(HOSTS["opencode"].registration(None).file.path, tmp_path / "plugin.mjs")
    line = ["node", "--input-type=module", "-e", PLUGIN_RUN, module.as_uri(), SQL]
    added = subprocess.run(line, capture_output=True, text=True, check=True).stdout.splitlines()
    assert [pointed_to(json.loads(text)) for text in added] == [FOUND, [], FOUND, [], []]


def test_a_plugin_of_the_users_own_is_kept(command, write, home):
    file = write({"skill-router.js": "// mine"}, home / ".config/opencode/plugins") / "skill-router.js"
    assert "did not write it" in command("install", "opencode")[1]
    command("uninstall", "opencode")
    assert file.read_text() == "// mine"
