"""The head-to-head chart, on real prompts."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from peers import US

from skill_router.evaluation.metrics import Metrics

PANELS = {
    "top_1": "Needed skill ranked first",
    "recall": "Needed skill sent",
    "precision": "Sent skills that were right",
}
OURS, THEIRS = "#1f6feb", "#afb8c1"
STYLE = {"svg.hashsalt": "", "font.size": 10}  # with a fixed salt, the same figures give the same file


def draw(results: Mapping[str, Metrics], path: Path) -> None:
    with rc_context(STYLE):
        _figure(results).savefig(path, metadata={"Date": None, "Creator": None})


def _figure(results: Mapping[str, Metrics]) -> Figure:
    names = sorted(results, key=lambda name: results[name]["top_1"].value)
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    for axes, (metric, title) in zip(
        figure.subplots(1, len(PANELS), sharey=True), PANELS.items(), strict=True
    ):
        values = [100 * results[name][metric].value for name in names]
        bars = axes.barh(names, values, height=0.7, color=[OURS if name == US else THEIRS for name in names])
        axes.bar_label(bars, fmt="%.1f%%", padding=3)
        axes.set_title(title, loc="left", fontsize=10)
        axes.set(xlim=(0, 120), xticks=[], frame_on=False)
        axes.tick_params(left=False)
    return figure
