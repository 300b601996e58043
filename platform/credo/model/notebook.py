"""How a ranking displays itself in a notebook."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

_HEAD = ("kind", "rank", "score", "id", "name", "basis", "evidence")


def as_html(seed: str, remark: str, answers: Sequence[Mapping[str, Any]]) -> str:
    title = f"<p><b>{_text(seed)}</b> ({_text(remark)})</p>"
    head = "".join(f'<th style="text-align:left">{name}</th>' for name in _HEAD)
    rows = "".join(map(_row, answers))
    return f"{title}<table><tr>{head}</tr>{rows}</table>" if rows else title


def _row(answer: Mapping[str, Any]) -> str:
    bar = '<meter value="{score}" title="{low} to {high}"></meter>&nbsp;{score:.3f}'.format(
        **answer
    )
    texts = (bar if name == "score" else _text(str(answer[name])) for name in _HEAD)
    return "<tr>" + "".join(f'<td style="text-align:left">{text}</td>' for text in texts) + "</tr>"


def _text(text: str) -> str:
    """Escape text. Jupyter would also set what stands between two dollar signs as mathematics."""
    return escape(text).replace("$", "<span>$</span>")
