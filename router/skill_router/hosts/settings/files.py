"""A host's own JSON and TOML files."""

import codecs
import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from skill_router.hosts.settings import json_text
from skill_router.hosts.settings.json_text import Keys
from skill_router.library.files import Unusable, confine, read_text
from skill_router.system.storage import atomic_write
from skill_router.values.errors import RouterError

MAX_SETTINGS_BYTES = 16 << 20

Kind = TypeVar("Kind")


def system_folder(*, linux: str, macos: str, windows: str) -> Path:
    """Where an administrator keeps a host's managed settings."""
    return Path({"darwin": macos, "win32": os.path.expandvars(windows)}.get(sys.platform, linux))


def dig(values: Any, keys: Keys, default: Kind) -> Kind:
    """The value at these keys, or the default if it is missing or of another type."""
    for key in keys:
        values = values.get(key) if isinstance(values, dict) else None
    return values if isinstance(values, type(default)) else default


@dataclass(frozen=True, slots=True)
class SettingsFile:
    path: Path
    project: Path | None = None  # the untrusted folder that it belongs to, and may not lead out of
    comments: bool = False  # whether the host allows them in JSON
    trailing_commas: bool = False  # only for files that we read and never edit

    def read(self) -> str:
        confine(self.path, self.project)
        return read_text(self.path, limit=MAX_SETTINGS_BYTES) if os.path.exists(self.path) else ""

    def parse(self, text: str) -> dict[str, Any]:
        if self.path.suffix == ".toml":
            from skill_router.library.toml_text import read_toml

            return read_toml(text)
        code = json_text.without_comments(text) if self.comments else text
        code = json_text.without_trailing_commas(code) if self.trailing_commas else code
        try:
            values = json.loads(code.rstrip() or "{}")
        except (ValueError, RecursionError) as error:
            raise Unusable(f"it is not valid JSON ({error})", "correct it") from error
        if not isinstance(values, dict):
            raise Unusable("it is not a JSON object", "put its settings between { and }")
        return values


class Draft:
    """A settings file with changes that are not saved yet."""

    def __init__(self, file: SettingsFile) -> None:
        self.file = file
        try:
            self.text = self.original = file.read()
            file.parse(self.text)
        except Unusable as problem:
            raise RouterError(f"{file.path}: {problem}") from problem

    @property
    def values(self) -> dict[str, Any]:
        return self.file.parse(self.text)

    def get(self, keys: Keys, default: Kind) -> Kind:
        """Like `dig`, but a value of another type is refused, since an edit would destroy it."""
        value: Any = self.values
        for depth, key in enumerate(keys, 1):
            if key not in value:
                return default
            value, kind = value[key], type(default) if depth == len(keys) else dict
            if not isinstance(value, kind):
                name, wanted = ".".join(map(str, keys[:depth])), "a list" if kind is list else "an object"
                raise RouterError(f"{self.file.path}: {name} is not {wanted}: correct or remove it")
        return value  # type: ignore[no-any-return]

    def put(self, keys: Keys, value: Any) -> None:
        edit = _toml_with if self.file.path.suffix == ".toml" else json_text.put
        self.text = edit(self.text, keys, value)

    def remove(self, keys: Keys) -> None:
        is_toml = self.file.path.suffix == ".toml"
        self.text = _toml_with(self.text, keys, None) if is_toml else json_text.remove(self.text, keys)

    def save(self) -> None:
        path = self.file.path
        old = path.read_bytes() if path.exists() else b""
        if self.file.read() != self.original:
            raise RouterError(f"{path}: another program has just changed it: run this again")
        if old and not os.access(path, os.W_OK):  # an atomic replace would bypass its permissions
            raise RouterError(f"{path}: it is read-only: allow writing, or copy the change from --dry-run")
        self.file.parse(self.text)
        text = self.text.replace("\n", "\r\n") if b"\r\n" in old else self.text
        is_users = not self.file.project
        with atomic_write(path, private=is_users, trusted=is_users) as stream:
            stream.write(text.encode("utf-8-sig" if old.startswith(codecs.BOM_UTF8) else "utf-8"))


def _toml_with(text: str, keys: Keys, value: Any) -> str:
    """Set one key of a top-level table; None removes it."""
    import tomlkit

    document, (table, key) = tomlkit.parse(text), map(str, keys)
    values = document.setdefault(table, tomlkit.table())
    if value is not None:
        values[key] = value
    else:
        del values[key]
        if not values and "#" not in tomlkit.dumps({table: values}):
            del document[table]
    return document.as_string()
