"""The app's own figures, for notebooks.

>>> from dbviz import figures
>>> figures.ratio_map([0, 2, 10, 12], ["a", "a", "b", "b"])["value-0-1"].text
'0.20'
"""

from dbviz import lazy

_HOMES = {
    "build_up": "dbviz.export.animation",
    "index_curve": "dbviz.figures.notebook",
    "pair_view": "dbviz.figures.notebook",
    "ratio_map": "dbviz.figures.notebook",
    "worst_ratio_bars": "dbviz.figures.notebook",
}
__all__ = list(_HOMES)
__getattr__ = lazy.loader(__name__, _HOMES)  # the board draws maps where there is no Plotly
