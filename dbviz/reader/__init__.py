"""The one table reader: text or a workbook in, a dataset and an account of what was left out."""

from dbviz.reader.selection import Selection, load, select
from dbviz.reader.table import Table, read_table
from dbviz.reader.workbook import sheet_names

__all__ = ["Selection", "Table", "load", "read_table", "select", "sheet_names"]
