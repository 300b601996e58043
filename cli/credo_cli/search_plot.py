"""Draws the result of `credo evaluate search`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import credo

if TYPE_CHECKING:
    from credo.clusters.evaluation import Effectiveness

_FORMATS = (".png", ".svg", ".pdf")
#: Okabe and Ito's colours, which people with colour blindness can tell apart.
_STYLES: dict[str, dict[str, Any]] = {
    "representatives": {"color": "#0072B2", "marker": "s", "markersize": 9, "fillstyle": "none"},
    "whole clusters": {"color": "#000000", "marker": "v"},
    "aligned": {"color": "#009E73", "marker": "o"},
}
_RANKED: list[dict[str, Any]] = [
    {"color": "#E69F00", "marker": ".", "linestyle": "-"},
    {"color": "#CC79A7", "marker": ".", "linestyle": "--"},
]


def check_plot(path: Path) -> None:
    """Refuse before the searches what would fail after them."""
    if path.suffix.lower() not in _FORMATS:
        raise credo.CredoError(f"cannot draw {path}: its name must end in {', '.join(_FORMATS)}")
    if path.is_dir() or not path.parent.is_dir():
        raise credo.CredoError(f"cannot write {path}: it must be a file in a folder that exists")


def draw(methods: Sequence["Effectiveness"], queries: int, path: Path) -> None:
    """P@K against K, with a band from the least to the greatest share; and precision by recall."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12, 4.4), layout="constrained")
    equal, weight, overall = figure.subplots(1, 3)
    weight.sharey(equal)
    depths, by_depth = list(methods[0].equal), ((equal, "equal"), (weight, "weight"))
    for method in (method for method in methods if not method.weights):
        style = _STYLES[method.method]
        for axes, measure in by_depth:
            axes.plot(depths, list(getattr(method, measure).values()), **style)
        overall.plot(method.recall, method.precision, label=method.label, **style)
    rankings = dict.fromkeys(method.weights for method in methods if method.weights)
    for weights, style in zip(rankings, _RANKED, strict=False):
        shares = [method for method in methods if method.weights == weights]
        for axes, measure in by_depth:
            values = [[getattr(method, measure)[k] for method in shares] for k in depths]
            low, high = list(map(min, values)), list(map(max, values))
            axes.fill_between(depths, low, high, color=style["color"], alpha=0.35)
        label = f"top {shares[0].share}% to {shares[-1].share}% by {weights}"
        overall.plot(
            [m.recall for m in shares], [m.precision for m in shares], label=label, **style
        )
    for axes, measure in by_depth:
        axes.set(xscale="log", xlabel="K, the number of clusters", ylabel=f"P@K-{measure}")
        axes.set_xticks(depths, map(str, depths))
        axes.minorticks_off()
    overall.set(xlabel="Recall", ylabel="Precision")
    for axes in figure.axes:
        axes.ticklabel_format(axis="y", useOffset=False)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    figure.suptitle(f"Searching clusters, against searching every sequence ({queries:,} queries)")
    figure.legend(loc="outside lower center", ncols=5, frameon=False)
    figure.savefig(path, dpi=150)
