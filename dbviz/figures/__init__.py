"""The app's own figures, for notebooks.

>>> from dbviz import figures
>>> figures.ratio_map([0, 2, 10, 12], ["a", "a", "b", "b"])["value-0-1"].text
'0.20'
"""

from dbviz.figures.notebook import index_curve, ratio_map, worst_ratio_bars

__all__ = ["index_curve", "ratio_map", "worst_ratio_bars"]
