"""The one table reader. `read_table` finds the rows and columns in bytes, and `select` makes a dataset of some.

Both are pure functions, and their results pickle.
"""

from dbviz.reader.selection import Selection, load, select
from dbviz.reader.table import Table, read_table
from dbviz.reader.workbook import sheet_names

__all__ = ["Selection", "Table", "load", "read_table", "select", "sheet_names"]
