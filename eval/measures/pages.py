"""Markdown tables, and their places in the manual."""

import argparse
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from skill_router.evaluation.metrics import SHARES, Metrics, dashed, shown

DOCS = Path(__file__).resolve().parents[2] / "docs"


def parser_for(description: str | None, parts: Iterable[str]) -> argparse.ArgumentParser:
    names = list(parts)
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("bench", type=lambda path: Path(path).resolve(), help="the benchmark data")
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="the parts to run")
    return parser


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def metrics_table(rows: dict[str, Metrics], names: Sequence[str]) -> str:
    return table(["", *map(dashed, names)], ([title, *cells(each, names)] for title, each in rows.items()))


def cells(metrics: Metrics, names: Iterable[str]) -> list[str]:
    values = ((name, metrics[name].value if name in metrics else None) for name in names)
    return ["" if v is None else percent(v) if name in SHARES else shown(name, v) for name, v in values]


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def publish(page: str, part: str, text: str, kept_rows: Collection[str] = ()) -> None:
    """Replace what stands between the part's markers. Table rows with a title in `kept_rows` stay."""
    path, start, end = DOCS / page, f"<!-- {part} -->", f"<!-- /{part} -->"
    content = path.read_text(encoding="utf-8")
    if not (old := re.search(f"{start}(.*?){end}", content, re.DOTALL)):
        raise SystemExit(f"{path} has no place for the part {part!r}: add {start} and {end}")
    kept = [line for line in old[1].splitlines() if line[2:].partition(" |")[0] in kept_rows]
    path.write_text(content.replace(old[0], "\n".join([start, text, *kept, end])), encoding="utf-8")
