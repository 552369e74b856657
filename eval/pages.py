"""The parts of a run, each of which prints its Markdown and writes it between its markers in a doc."""

import argparse
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"


def parser_for(description: str | None, parts: Iterable[str]) -> argparse.ArgumentParser:
    names = list(parts)
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("bench", type=lambda path: Path(path).resolve(), help="the benchmark data")
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="the parts to run")
    return parser


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def publish(page: str, part: str, text: str) -> None:
    print(f"\n## {part}\n\n{text}", flush=True)
    path, start, end = DOCS / page, f"<!-- {part} -->", f"<!-- /{part} -->"
    before = path.read_text(encoding="utf-8")
    after, count = re.subn(f"{start}.*?{end}", lambda _: f"{start}\n{text}\n{end}", before, flags=re.DOTALL)
    if not count:
        raise SystemExit(f"{path} has no place for the part {part!r}: add {start} and {end}")
    path.write_text(after, encoding="utf-8")
