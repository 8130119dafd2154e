"""What all Plotly charts share."""

from html import escape
from typing import Any

import plotly.graph_objects as go

from dbviz.figures import theme


def literal(words: str) -> str:
    """Plotly reads tags in text, and TeX between dollar signs where MathJax is present."""
    return escape(words, quote=False).replace("$", "&#36;")


def chart(title: str, summary: str, traces: list[dict[str, Any]], **layout: Any) -> go.Figure:
    """A themed figure. Its text summary travels in ``layout.meta``."""
    axis = {"gridcolor": theme.GRID, "linecolor": theme.GREY, "zeroline": False, "fixedrange": True, "automargin": True}
    axis |= {"tickfont": {"color": theme.MUTED, "size": 13}}
    axes = {name: axis | layout.pop(name, {}) for name in ("xaxis", "yaxis")}
    defaults = {
        "template": {},
        "meta": {"summary": summary},
        "title": {
            "text": title,
            "x": 0,
            "xref": "container",
            "y": 1,
            "yanchor": "top",
            "pad": {"t": 5, "l": 1},
            "font": {"size": 14, "weight": 600},
        },
        "font": {"family": theme.FONT, "color": theme.INK, "size": 13},
        "paper_bgcolor": theme.PAPER,
        "plot_bgcolor": theme.PAPER,
        "margin": {"l": 36, "r": 12, "t": 28, "b": 24},
        "showlegend": False,
        "dragmode": False,
        "hoverlabel": {"bgcolor": theme.PAPER, "bordercolor": theme.GREY, "font": {"color": theme.INK}},
    }
    return go.Figure({"data": traces, "layout": defaults | axes | layout})
