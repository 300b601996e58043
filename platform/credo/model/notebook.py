"""How a ranking displays itself in a notebook."""

from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from credo.model.ranking import Answer, Ranking

_OF_EACH_KIND = 5
_HEAD = ("kind", "rank", "score", "id", "name", "basis", "evidence")


def as_html(ranking: "Ranking") -> str:
    remarks = (
        f"{ranking.batch}, profile {ranking.profile}",
        None if ranking.current else "out of date",
        ranking.shortfall,
        ranking.note,
    )
    title = f"<p><b>{_text(ranking.seed)}</b> ({_text('; '.join(filter(None, remarks)))})</p>"
    kinds = dict.fromkeys(answer.kind for answer in ranking.answers)
    rows = "".join(_row(answer) for kind in kinds for answer in ranking.best(kind)[:_OF_EACH_KIND])
    head = "".join(f'<th style="text-align:left">{name}</th>' for name in _HEAD)
    return f"{title}<table><tr>{head}</tr>{rows}</table>" if rows else title


def _row(answer: "Answer") -> str:
    bar = f'<meter value="{answer.score}" title="{answer.low} to {answer.high}"></meter>'
    cells = {"score": f"{bar}&nbsp;{answer.score:.3f}"}
    texts = (cells.get(name) or _text(str(getattr(answer, name))) for name in _HEAD)
    return "<tr>" + "".join(f'<td style="text-align:left">{text}</td>' for text in texts) + "</tr>"


def _text(text: str) -> str:
    """Jupyter would set what stands between two dollar signs as mathematics."""
    return escape(text).replace("$", "<span>$</span>")
