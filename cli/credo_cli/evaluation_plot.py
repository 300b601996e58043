"""Draws an evaluation: for each kind, precision against recall, and calibration."""

from pathlib import Path

import credo
from credo.evaluation.results import CREDO, Evaluation

_FORMATS = (".png", ".svg", ".pdf")
#: These can be told apart with any common sort of colour blindness, and the markers without colour.
_STYLES = (("#0072B2", "o"), ("#E69F00", "s"), ("#009E73", "^"), ("#CC79A7", "v"))
#: The share that is right among fewer answers than this is noise.
_FEWEST = 5


def check(path: Path) -> None:
    """Refuse before the work what would fail after it."""
    if path.suffix.lower() not in _FORMATS:
        raise credo.CredoError(f"the name of a plot ends in {' or '.join(_FORMATS)}, unlike {path}")
    if not path.parent.is_dir():
        raise credo.CredoError(f"cannot write {path}: there is no such folder")


def draw(evaluation: Evaluation, path: Path) -> None:
    from matplotlib.figure import Figure

    kinds = list(dict.fromkeys(curve.kind for curve in evaluation.curves))
    figure = Figure(figsize=(9, 4.3 * len(kinds)), layout="constrained")
    for kind, (left, right) in zip(
        kinds, figure.subplots(len(kinds), 2, squeeze=False), strict=True
    ):
        right.plot([0, 1], [0, 1], color="0.6", linestyle=":")
        curves = (curve for curve in evaluation.curves if curve.kind == kind)
        for (_, method, points, bins), (colour, marker) in zip(curves, _STYLES, strict=False):
            style = {"color": colour, "zorder": 3 if method == CREDO else 2}
            fmax, error = (evaluation.value(kind, m, method) for m in ("fmax", "calibration_error"))
            left.plot(
                [recall for recall, _ in points],
                [precision for _, precision in points],
                marker=marker if len(set(points)) == 1 else None,
                label=f"{method}, Fmax {fmax:.3f}",
                **style,
            )
            filled = [each for each in bins if each[2] >= _FEWEST]
            right.plot(
                [score for score, _, _ in filled],
                [share for _, share, _ in filled],
                marker=marker,
                label=f"{method}, error {error:.3f}",
                **style,
            )
        left.set(title=kind, xlabel="Recall", ylabel="Precision")
        right.set(title=kind, xlabel="Score", ylabel="Share of answers that are right")
        for axes, corner in ((left, "lower left"), (right, "lower right")):
            axes.set(xlim=(0, 1.02), ylim=(0, 1.02))
            axes.legend(loc=corner, framealpha=0.9)
    figure.savefig(path, dpi=120)
