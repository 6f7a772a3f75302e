"""Scores into a picture. The only module that meets matplotlib."""

from pathlib import Path

from suchlike.extras import needing
from suchlike.files import replacing
from suchlike.tabular import METHODS
from suchlike.tabular.teaching.scores import Score, Scores

with needing("matplotlib"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_COLOURS = dict(zip(METHODS, ("#0072b2", "#d55e00", "#009e73"), strict=True))  # Okabe and Ito's, for the colour-blind


def save_plot(scores: Scores, path: Path) -> None:
    """`structure` against the threshold and, if it was measured, against the amount of training data."""
    full = [score for score in scores if score.trained_on == scores[0].trained_on]
    panels = 1 + (len(full) < len(scores))
    figure = Figure(figsize=(5.5 * panels, 4.2), dpi=150, layout="constrained")
    figure.suptitle(f"Tables recognised exactly, of {scores[0].tested_on:,}")
    axes = figure.subplots(1, panels, sharey=True, squeeze=False)[0]
    _sweep(axes[0], full)
    if panels > 1:
        _curve(axes[1], [score for score in scores if score.setting != "sweep"])
    for each in axes:
        each.set_ylim(0, 1.02)
        each.grid(alpha=0.3)
        each.legend(frameon=False)
    with replacing(path) as file:
        figure.savefig(file, format=path.suffix.lower().removeprefix(".") or "png")


def _sweep(axes: Axes, scores: list[Score]) -> None:
    for score in scores:
        colour, label = _COLOURS[score.method], f"{score.method}, at {score.threshold:.3g}"
        if score.setting == "fixed":
            axes.axhline(score.structure, color=colour, linestyle="--", label=label)
        elif score.setting == "trained":
            axes.plot(score.threshold, score.structure, "*", color=colour, markersize=12, label=f"{label} (trained)")
    if swept := [(score.threshold, score.structure) for score in scores if score.setting == "sweep"]:
        axes.plot(*zip(*swept, strict=True), "o-", color=_COLOURS["influence"], label="influence")
    axes.set(xlabel="Threshold of the influence method", ylabel="Structure accuracy")


def _curve(axes: Axes, scores: list[Score]) -> None:
    for method, colour in _COLOURS.items():
        if points := sorted((score.trained_on or 0, score.structure) for score in scores if score.method == method):
            axes.plot(*zip(*points, strict=True), "o-", color=colour, label=method)
    sizes = sorted({score.trained_on or 0 for score in scores})
    axes.set(xlabel="Training tables", xscale="log")
    axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
    axes.minorticks_off()
