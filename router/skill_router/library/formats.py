"""Each file format, read into the plain data that the cache holds."""

import os
import re
from typing import Any

from skill_router.library.fields import Fields, Note, as_text, as_texts
from skill_router.library.files import Unfinished, Unusable, read_text
from skill_router.library.frontmatter import Frontmatter, read_frontmatter, split_frontmatter, unfenced_keys
from skill_router.library.links import text_link_target
from skill_router.library.misplaced_keys import report_misspelled_keys, report_stray_keys
from skill_router.library.patterns import COMPILERS
from skill_router.library.sources import Source
from skill_router.library.toml_text import read_toml
from skill_router.library.yaml_text import with_json_types
from skill_router.values.errors import RouterError

MAX_PATTERNS = 100  # in one list
MAX_DESCRIPTION_CHARACTERS = 1024  # of one taken from the body: the most that the Agent Skills spec allows

_TEMPLATE_KEYS = ("id", "description", "file_pattern", "entity_pattern", "module_pattern", "auto_load")
_EVERY_FILE = {"*", "**", "**/*"}
_DEFINITION_LINE = re.compile(r"""(?im)^[ \t]*["'\[]*(id|triggers|system.prompt.addition)["']?[ \t]*[=:\]]""")
_CODE_FENCE = re.compile(r"```\w*(\n.*\n)```", re.DOTALL)
_TRIGGER_FIELDS = {
    "keyword": "keywords",
    "keywords": "keywords",
    "regex": "regexes",
    "intent": "examples",
    "command": "commands",
}


def parse(source: Source) -> tuple[dict[str, Any], str, list[Note]]:
    """A file's values, its body and notes on its problems. The values are empty if it is not a skill."""
    text = read_text(source.path, source.boundary)
    if source.kind == "definition":
        if not (fields := _definition(source, text)):
            return {}, "", []
        body = fields.text("system_prompt_addition", prose=True)
        if source.sidecar and not body:
            body = _read_prompt(source)
    else:
        head, body = split_frontmatter(text)
        # A loose Markdown file may be any document, and "Description:" does not make it a skill.
        unfenced = "" if head or source.kind == "markdown" else unfenced_keys(body)
        fields = Fields(read_frontmatter(head or unfenced))
        if unfenced:
            cause = "its keys are not frontmatter, but were read as if they were"
            fields.notes.append(("repaired", cause, "put them first, between two lines of ---"))
    if source.kind == "markdown" and not any(key in fields for key in _TEMPLATE_KEYS):
        return {}, "", [("ignored", "it is plain Markdown", "to load it, add frontmatter with a description")]
    if source.kind == "sample" and fields.text("name") != source.name:
        return {}, "", []

    description = fields.text("description", prose=True) or _first_paragraph(body)
    if source.kind in ("agent", "toolset"):
        values: dict[str, Any] = _agent(fields) if source.kind == "agent" else {"tools": _tools(fields)}
        values |= {"name": fields.text("name") or source.name, "description": description, "body": body}
        return values, body, fields.notes
    if not description:
        raise Unfinished("it has no description and no body", "add a description")
    values = _skill(fields, source)
    _add_triggers(fields, values)
    if source.kind == "rule":
        _add_rule(fields, source, values)
    values["manual_only"] |= report_misspelled_keys(fields, is_rule=source.kind == "rule")
    if not fields.typed_keys:
        values["manual_only"] |= report_stray_keys(fields, body)
    _drop_invalid_patterns(fields, values)
    set_values = {key: value for key, value in values.items() if value or (key == "threshold" and value == 0)}
    if not fields.flag("active", default=True):
        set_values["active"] = False
    return set_values | {"description": description}, body, fields.notes


def _definition(source: Source, text: str) -> Fields | None:
    if not source.has_folder and not _DEFINITION_LINE.search(text):
        return None
    if fenced := _CODE_FENCE.fullmatch(text.strip()):  # as it was copied from a chat
        text = fenced[1]
    is_toml = source.path.lower().endswith(".toml")
    fields = Fields(Frontmatter(_toml_values(text)) if is_toml else read_frontmatter(text))
    has_triggers = any(isinstance(item, dict) and "type" in item for item in fields.items("triggers"))
    is_skill = (
        "system_prompt_addition" in fields or ("id" in fields and "description" in fields) or has_triggers
    )
    return fields if is_skill or source.has_folder else None


def _toml_values(text: str) -> dict[str, Any]:
    values = read_toml(text)
    try:
        repr(values)  # Python parses a hexadecimal number of any length, but refuses to print it
    except ValueError as error:
        raise Unusable("it holds a number with thousands of digits", "put it in quotes") from error
    return values


def _read_sidecar(source: Source) -> str:
    return read_text(text_link_target(os.path.realpath(source.sidecar)) or source.sidecar, source.boundary)


def _read_prompt(source: Source) -> str:
    try:
        prompt = _read_sidecar(source).strip()
    except Unusable as problem:
        raise Unusable(f"prompt.md: {problem.cause}", problem.fix) from problem.__cause__
    if not prompt:
        raise Unfinished("prompt.md is empty", "write the prompt, or delete the file")
    return prompt


def _first_paragraph(body: str) -> str:
    """Skips headings and comments, unless there is nothing else."""
    prose = re.sub(r"(?m)^#{1,6} .*|^<!--(?s:.*?)(?:-->|\Z)", "", body).strip() or body.lstrip("# ")
    return " ".join(re.split(r"\n[ \t]*\n", prose, maxsplit=1)[0].split())[:MAX_DESCRIPTION_CHARACTERS]


def _skill(fields: Fields, source: Source) -> dict[str, Any]:
    opt_out = "disable_model_invocation"
    files = [item if isinstance(item, dict) else {"path": item} for item in fields.items("files")]
    values: dict[str, Any] = {
        "id": fields.text("id") if source.kind not in ("skill", "sample", "command") else "",
        "name": fields.text("display_name") or fields.text("name"),
        "aliases": fields.texts("aliases"),
        "version": fields.text("version"),
        "when_to_use": fields.text("when_to_use", prose=True),
        "examples": fields.requests("examples"),
        "tags": fields.texts("tags"),
        "threshold": fields.number("threshold", 0, 1),
        "always": fields.flag("auto_load") or fields.flag("always"),
        "keywords": fields.texts("keywords"),
        "file_pattern": _one_glob(fields, "file_pattern"),
        "entity_pattern": fields.text("entity_pattern"),
        "module_pattern": _one_glob(fields, "module_pattern"),
        "manual_only": fields.flag(opt_out, unclear=True) or fields.is_set_anywhere(opt_out, True),
        "paths": fields.texts("paths"),
        "priority": fields.number("priority_weight"),
        "depends_on": fields.texts("depends_on"),
        "toolsets": fields.texts("toolsets"),
        "files": {as_text(f["path"]): as_text(f.get("description", ""), True) for f in files if "path" in f},
    }
    values["manual_only"] |= not fields.flag("allow_implicit_invocation", default=True)
    if (name := fields.text("name")) and name != values["name"]:
        values["aliases"].append(name)
    if source.kind == "definition":  # in a SKILL.md, these two keys name packages and hosts
        values |= {"tools": _tools(fields), "depends_on": fields.texts("depends_on", "dependencies")}
    elif source.sidecar and _forbids_implicit_use(source, fields):
        values["manual_only"] = True
    return values


def _one_glob(fields: Fields, key: str) -> str:
    return _any_of(fields.texts(key)) if isinstance(fields.get(key), list) else fields.text(key)


def _any_of(globs: list[str]) -> str:
    return "{" + ",".join(globs) + "}" if len(globs) > 1 else "".join(globs)


def _add_rule(fields: Fields, source: Source, values: dict[str, Any]) -> None:
    """Cursor's rules and Copilot's instructions apply always, by file, by meaning or only by mention."""
    for_copilot = fields.texts("apply_to")
    globs = fields.texts("globs") + for_copilot
    if fields.flag("always_apply") or (for_copilot and _EVERY_FILE.issuperset(globs)):
        values["always"] = True
    elif globs:
        values["file_pattern"] = _any_of(globs)
    elif not fields.text("description") and not values["always"]:
        values["manual_only"] = True
    if not values["id"] and (name := source.name.removesuffix(".instructions")) != source.name:
        values["id"] = name
        values["aliases"].append(source.name)


def _forbids_implicit_use(source: Source, fields: Fields) -> bool:
    try:
        sidecar = Fields(read_frontmatter(_read_sidecar(source)))
    except Unusable as problem:
        fields.ignore(
            f"agents/openai.yaml: {problem.cause}, so only a mention selects the skill", problem.fix
        )
        return True
    key, policy = "allow_implicit_invocation", sidecar.get("policy")
    allowed = Fields(Frontmatter(policy if isinstance(policy, dict) else {})).flag(key, default=True)
    return not allowed or sidecar.is_set_anywhere(key, False)


def _add_triggers(fields: Fields, values: dict[str, Any]) -> None:
    for trigger in fields.items("triggers"):
        if not isinstance(trigger, dict):
            trigger = {"type": "keyword", "values": [trigger]}
        elif "type" not in trigger and len(trigger) == 1:  # `- regex: ...`
            trigger = {"type": next(iter(trigger)), "value": next(iter(trigger.values()))}
        kind = as_text(trigger.get("type", "")).lower()
        given = next((trigger[key] for key in ("values", "words", "value", "command") if key in trigger), "")
        field = _TRIGGER_FIELDS.get(kind, "")
        texts = as_texts(given if field == "keywords" or isinstance(given, list) else [given])
        if kind == "always" and "type" in trigger:
            values["always"] = True
        elif field and texts:
            texts = [text.replace("_", " ") for text in texts] if kind == "intent" else texts
            values.setdefault(field, []).extend(texts)
        else:
            fix = "give it a value, and a type of keyword, regex, intent, command or always"
            fields.ignore(f"the trigger {as_text(trigger)[:60]!r} is not understood", fix)


def _drop_invalid_patterns(fields: Fields, values: dict[str, Any]) -> None:
    for key, compile_pattern in COMPILERS.items():
        given, valid = values.get(key, ""), []
        if isinstance(given, list) and len(given) > MAX_PATTERNS:
            raise Unusable(f"it has over {MAX_PATTERNS} {key}", "combine them")
        for pattern in filter(None, given if isinstance(given, list) else [given]):
            try:
                compile_pattern(pattern)
                valid.append(pattern)
            except RouterError as error:
                # Dropping a restriction would select the skill too often, so it becomes manual only.
                restricts = key != "regexes"
                values["manual_only"] |= restricts
                outcome = ", so only a mention selects the skill" if restricts else ""
                fields.ignore(f"{error}{outcome}", "correct the pattern")
        values[key] = valid if isinstance(given, list) else "".join(valid)


def _tools(fields: Fields) -> list[dict[str, Any]]:
    tools = []
    for item in fields.items("tools"):
        item = item if isinstance(item, dict) else {"name": item}
        name, schema = as_text(item.get("name", "")), item.get("parameters") or {}
        if not name or not isinstance(schema, dict):
            fix = "give it a name, and parameters as a JSON Schema object"
            fields.ignore(f"the tool {as_text(item)[:60]!r} is not understood", fix)
            continue
        tool = {"name": name, "description": as_text(item.get("description", ""), prose=True)}
        tools.append(tool | {"parameters": with_json_types(schema)} if schema else tool)
    return tools


def _agent(fields: Fields) -> dict[str, Any]:
    return {
        "initial_skills": fields.texts("initial_skills"),
        "skills": fields.texts("skills"),
    }
