"""Each cluster's worst ratio as a bar, with the mean that is the index."""

from collections.abc import Container

import numpy as np

from dbviz import wording
from dbviz.figures import theme
from dbviz.figures.svg.marks import Drawing, Size, box, line, path, short_names, text, text_width, xy
from dbviz.scene.scored import Scored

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
    result, (width, height) = scored.result, size
    k = scored.partition.k
    named = k <= _NAMED_UP_TO
    order = list(range(k)) if named else scored.worst_clusters(_MOST)
    short = short_names(scored.names, 10)
    names = [f"{short[i]} → {short[result.rivals[i]]}" for i in order]
    pitch = min((height - _TOP - _FOOT) / len(order), 34)
    font = min(14, pitch - 1.5) if named else 13
    left = 22 + 0.92 * max(text_width(name, font) for name in names[: len(names) if named else 1])
    top_value = max(1.0, result.worst_ratios[np.isfinite(result.worst_ratios)].max(initial=0))
    room, bottom = (
        width - left - 6 - max(text_width(wording.ratio(result.worst_ratios[i]), font) for i in order),
        _TOP + pitch * len(order),
    )

    def length(value: float) -> float:
        return room * min(value / top_value, 1) if np.isfinite(value) else room * 0.7

    heading = "Each cluster’s worst ratio" if named else f"Worst ratios, largest {len(order)} of {k}"
    heading = "The worst ratios, shared out evenly" if levelled else heading
    marks = [text("heading", 9j, heading.replace(f" {k} of {k}", " first"), 14, "start", font_weight=600)]
    for row, (cluster, name) in enumerate(zip(order, names, strict=True)):
        middle, thickness = complex(left, _TOP + pitch * (row + 0.5)), pitch * 0.68
        corner, value = middle - 0.5j * thickness, result.score if levelled else result.worst_ratios[cluster]
        colour, shown = scored.partition.colours[cluster], decided is None or cluster in decided
        if cluster in changed:
            marks.append(
                box(
                    f"changed-{cluster}",
                    1j * (middle.imag - pitch / 2),
                    width,
                    pitch,
                    rx=4,
                    fill=theme.SHADE,
                    opacity=0.3,
                )
            )
        marks.append(box(f"track-{cluster}", corner, room, thickness, rx=2, fill=theme.GRID, opacity=0.6))
        marks.append(
            box(
                f"bar-{cluster}", corner, length(value) if shown else 0, thickness, rx=2, fill=theme.ratio_colour(value)
            )
        )
        if named or row == 0:
            at = middle + (0 if named else 5j)
            words = name if shown else short[cluster]
            marks.append(
                path(
                    f"glyph-{cluster}",
                    f"M{xy(at - left + 6)}{theme.glyph(colour, 4)}",
                    fill=theme.cluster_colour(colour),
                )
            )
            marks.append(text(f"name-{cluster}", at - left + 16, words, font, "start"))
            if shown:
                marks.append(
                    text(
                        f"value-{cluster}", complex(width, at.imag), wording.ratio(value), font, "end", font_weight=600
                    )
                )
    if decided is None and np.isfinite(result.score):
        x, words = left + length(result.score), "their mean is the index"
        half = text_width(words) / 2
        marks.append(
            line(
                "mean",
                complex(x, _TOP - 2),
                complex(x, bottom + 3),
                stroke=theme.INK,
                stroke_width=2,
                stroke_dasharray="4 3",
            )
        )
        marks.append(text("mean-value", complex(min(max(x, half), width - half), bottom + 12), words, font_weight=600))
    listing = wording.listed(
        [
            f"{scored.names[i]} → {scored.names[result.rivals[i]]}: {wording.ratio(result.worst_ratios[i])}"
            for i in order
        ],
        10,
    )
    return Drawing(size, marks, f"Worst ratios: {listing}. Their mean is {wording.index(result.score)}.")
