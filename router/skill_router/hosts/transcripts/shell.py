"""Which files an agent's shell command reads and which it writes. The command is never run."""

import re
from collections.abc import Iterator
from typing import NamedTuple

MAX_CHARACTERS = 20_000  # searched for commands; a patch is searched whole

_READERS = {"cat", "bat", "head", "tail", "less", "more", "nl", "type", "get-content", "gc"}
_SCRIPTED_READERS = {"sed", "awk"}  # their first argument is a script
_SHELLS = {"sh", "bash", "zsh", "pwsh", "powershell", "cmd"}
_PREFIXES = {"do", "then", "else", "{", "sudo", "command", "env", "time"}

_PATCHED_FILE = re.compile(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.*\S)", re.MULTILINE)
_HERE_DOCUMENT = re.compile(r"<<-? ?['\"]?(\w+)['\"]?([^\n]*)\n.*?(?:^\s*\1$|\Z)", re.MULTILINE | re.DOTALL)
# Not shlex, which would take the backslashes of a Windows path for escapes.
_TOKEN = re.compile(r"""\d?>>?(?:&\d)?|[;&|()\n]|(?:'[^']*'|"(?:\\"|[^"])*+"|\\[ '\n]|[^\s;&|()<>'"])+""")
_QUOTING = re.compile(r"""'([^']*)'|"((?:\\"|[^"])*+)"|\\([ '])|\\\n""")


class Touched(NamedTuple):
    read: list[str]
    written: list[str]


def touched_by(command: str) -> Touched:
    touched = Touched([], _PATCHED_FILE.findall(command))
    if command.lstrip().startswith("*** Begin Patch"):
        return touched
    for words, redirected in _simple_commands(_HERE_DOCUMENT.sub(r"\2", command[:MAX_CHARACTERS])):
        touched.written.extend(path for path in redirected if not path.startswith("/dev/"))
        while words and (words[0] in _PREFIXES or "=" in words[0]):
            del words[0]
        program = re.split(r"[\\/]", words[0])[-1].lower().removesuffix(".exe") if words else ""
        operands = [word for word in words[1:] if word and not re.match(r"-|\+?\d+$", word)]
        if program in _SHELLS and operands:
            inner = touched_by(operands[-1])
            touched.read.extend(inner.read)
            touched.written.extend(inner.written)
        elif program in _READERS:
            touched.read.extend(operands)
        elif program in _SCRIPTED_READERS:
            is_in_place = any(re.match(r"-\w*i|--in-place", word) for word in words)
            (touched.written if is_in_place else touched.read).extend(operands[1:])
    return touched


def _simple_commands(line: str) -> Iterator[tuple[list[str], list[str]]]:
    """The words of each command, and the files that its output is redirected to."""
    words: list[str] = []
    redirected: list[str] = []
    previous = ""
    for token in (*_TOKEN.findall(line), ";"):
        if token in ";&|()\n":
            yield words, redirected
            words, redirected = [], []
        elif not re.match(r"\d?>", token):
            word = _QUOTING.sub(lambda match: "".join(match.groups("")).replace('\\"', '"'), token)
            (redirected if previous.endswith(">") else words).extend(filter(None, [word]))
        previous = token
