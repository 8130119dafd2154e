"""Each cluster's worst ratio as a bar, with the mean that is the index."""

import math
from collections.abc import Container

from dbviz.figures import theme
from dbviz.figures.svg.marks import Drawing, Mark, Size, box, line, path, short_names, text, text_width, xy
from dbviz.scene.scored import Scored
from dbviz.wording import index, listed, ratio

SIZE = (330, 190)
_NAMED_UP_TO = 10
_MOST = 50
_TOP, _FOOT = 22, 20


def draw_bars(
    scored: Scored,
    decided: Container[int] | None = None,
    levelled: bool = False,
    size: Size = SIZE,
    changed: Container[int] = (),
) -> Drawing:
    """Bars for the decided clusters (by default all, with their mean). Levelled, each is as long as the mean."""
    result, k, (width, height) = scored.result, scored.partition.k, size
    worst, short, named = result.worst_ratios.tolist(), short_names(scored.names, 10), k <= _NAMED_UP_TO
    order = list(range(k)) if named else scored.worst_clusters(_MOST)
    names = {i: f"{short[i]} → {short[result.rivals[i]]}" for i in (order if named else order[:1])}
    pitch = min((height - _TOP - _FOOT) / len(order), 34)
    font, thickness = min(14, pitch - 1.5) if named else 13, 0.68 * pitch
    left = 22 + 0.92 * max(text_width(name, font) for name in names.values())
    room = width - left - 6 - max(text_width(ratio(worst[i]), font) for i in order)
    top_value = max([1, *filter(math.isfinite, worst)])

    def length(value: float) -> float:
        return room * (min(value / top_value, 1) if math.isfinite(value) else 0.7)

    marks = [text("heading", 9j, _heading(k, levelled), 14, "start", font_weight=600)]
    for row, i in enumerate(order):
        top, middle = 1j * (_TOP + pitch * row), 1j * (_TOP + pitch * (row + 0.5))
        corner, colour = left + middle - 0.5j * thickness, scored.partition.colours[i]
        value, shown = result.score if levelled else worst[i], decided is None or i in decided
        if i in changed:
            marks.append(box(f"changed-{i}", top, width, pitch, rx=4, fill=theme.SHADE, opacity=0.3))
        marks.append(box(f"track-{i}", corner, room, thickness, rx=2, fill=theme.GRID, opacity=0.6))
        marks.append(box(f"bar-{i}", corner, length(value) * shown, thickness, rx=2, fill=theme.ratio_colour(value)))
        if i in names:
            at = middle + (0 if named else 5j)
            glyph = f"M{xy(at + 6)}{theme.glyph(colour, 4)}"
            marks.append(path(f"glyph-{i}", glyph, fill=theme.cluster_colour(colour)))
            marks.append(text(f"name-{i}", at + 16, names[i] if shown else short[i], font, "start"))
            if shown:
                marks.append(text(f"value-{i}", at + width, ratio(value), font, "end", font_weight=600))
    if decided is None and math.isfinite(result.score):
        marks += _mean(left + length(result.score), _TOP + pitch * len(order), width)
    told = [f"{scored.names[i]} → {scored.names[result.rivals[i]]}: {ratio(worst[i])}" for i in order]
    return Drawing(size, marks, f"Worst ratios: {listed(told, 10)}. Their mean is {index(result.score)}.")


def _heading(k: int, levelled: bool) -> str:
    if levelled:
        return "The worst ratios, shared out evenly"
    if k <= _NAMED_UP_TO:
        return "Each cluster’s worst ratio"
    return "Worst ratios, largest first" if k <= _MOST else f"Worst ratios, largest {_MOST} of {k}"


def _mean(x: float, bottom: float, width: float) -> list[Mark]:
    words, ends = "their mean is the index", (complex(x, _TOP - 2), complex(x, bottom + 3))
    half = text_width(words) / 2
    return [
        line("mean", *ends, stroke=theme.INK, stroke_width=2, stroke_dasharray="4 3"),
        text("mean-value", complex(min(max(x, half), width - half), bottom + 12), words, font_weight=600),
    ]
