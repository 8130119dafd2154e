"""Which rows below the header are data: not comments, units, notes or totals."""

from collections.abc import Iterable
from functools import reduce

import numpy as np
import pyarrow.compute as pc

from dbviz.arrays import Bools, Floats, Ints
from dbviz.errors import InputError
from dbviz.reader.column import Column
from dbviz.reader.grid import Grid, filled, matches, on_lines
from dbviz.reader.header import Start
from dbviz.reader.text import COMMENT

_RULE = r"[-=+:|_ ]*(?:--|==|:-|-:)[-=+:|_ ]*"
_TOTAL = (
    r"(?:grand |sub-? ?|sous-)?tota(?:l|ls|le|li|al|ux|les)|sum|summ[ae]|somm[ae]|s[ou]ma|overall|all|σ|∑"
    r"|gesamt(?:summe|ergebnis)?|insgesamt|zwischensumme|ergebnis|razem|celkem|toplam|yhteensä|összesen"
    r"|i alt|итого|всего|合计|合計|总计|小计|小計|합계"
    r"|mean|average|avg|moyenne|mittelwert|durchschnitt|m[eé]dia|promedio|gemiddelde|średnia|среднее|平均"
)
_NAMED = rf"(?:.*[ (*_-])?(?:{_TOTAL})(?:[ :.)*_-].*)?"
_STATISTIC = r"(?:median|min|max|minimum|maximum|count|n|rows|sd|std|stdev|std\.? dev\.?|variance|\d\d%):?"


def _any(masks: Iterable[Bools], length: int) -> Bools:
    return reduce(np.logical_or, masks, np.zeros(length, bool))


def rows_with_content(grid: Grid) -> Bools:
    """Neither empty nor, near the top, a rule such as Markdown's."""
    content = _any(map(filled, grid.columns), len(grid.lines))
    ruled = np.flatnonzero(content)[:10]
    for cells in grid.columns:
        ruled = ruled[matches(cells.take(ruled), f"|{_RULE}")] if len(ruled) else ruled
    content[ruled] = False
    return content


def find_body(grid: Grid, has_content: Bools, start: Start) -> tuple[list[Column], Ints, dict[str, Bools], list[str]]:
    """The columns, their rows' lines, the rows whose cells may be under the wrong names by reason, and notices."""
    rows = start.row + np.flatnonzero(has_content[start.row :])
    if not len(rows):
        raise InputError("There are no rows below the header; give a table with rows of numbers.")
    is_unbroken = rows[-1] - rows[0] == len(rows) - 1
    cells = [each[rows[0] : rows[-1] + 1] if is_unbroken else each.take(rows) for each in grid.columns]
    columns = [Column(each) for each in cells[: start.width]]
    lines, widths = grid.lines[rows], grid.widths[rows]
    too_long = _any(map(filled, cells[start.width :]), len(rows))
    is_spaced, keep, notices = grid.separator == " ", np.ones(len(rows), bool), []
    for reason, found in () if grid.names else _asides(columns, lines, start.header, is_spaced).items():
        if (found := found & keep).any():
            notices.append(f"Left out {on_lines(lines[found], columns[0].examples(found))}: {reason}.")
            keep &= ~found
    if (too_long & keep).any():
        # The surplus stays with its row, in the last cell.
        joined = pc.binary_join_element_wise(*cells[start.width - 1 :], grid.separator or " ")
        last = pc.if_else(too_long, pc.utf8_rtrim(joined, grid.separator or " "), columns[-1].cells)
        columns[-1] = Column(last)
    misfits = {"more cells than the table has columns": too_long[keep]}
    too_short = keep & (widths < start.width)
    if is_spaced:
        misfits["fewer cells than the table has columns"] = too_short[keep]
    elif too_short.any() and not too_short[keep].all():
        notices.append(f"The last cells of {on_lines(lines[too_short])} are missing and were read as empty.")
    if not keep.all():
        columns = [Column(column.cells.filter(keep)) for column in columns]
    return columns, lines[keep], misfits, notices


def _asides(columns: list[Column], lines: Ints, header: list[str], is_spaced: bool) -> dict[str, Bools]:
    """Rows that are not data at all, by reason."""
    count = len(lines)
    numeric = [column for column in columns if column.is_numeric]
    has_number = _any((column.is_number for column in numeric), count)
    is_wordy = ~has_number & _any((column.is_word for column in numeric), count)
    is_comment = columns[0].says(COMMENT)
    is_lone = is_spaced | ~_any((column.is_filled for column in columns[1:]), count)
    is_repeat, is_units, is_note = np.full(count, bool(header)), *np.zeros((2, count), bool)
    for name, column in zip(header, columns, strict=False):
        is_repeat &= is_repeat.any() and pc.equal(column.cells, name).to_numpy(zero_copy_only=False)
    words = [column for column in columns if not column.is_numeric]
    # A row of units has no label in common with the rows below it.
    is_units[0] = is_wordy[0] and not any(each.is_filled[0] and 0 in each.distinct[1][1:] for each in words)
    below = count - int(has_number[::-1].argmax())
    is_note[below:] = (is_lone & (columns[0].is_word | is_wordy))[below:]
    if len(numeric) > 1:
        is_heading = is_wordy & ~is_repeat & ~is_comment & ~_any((~each.is_word for each in numeric), count)
        is_heading &= (np.diff(lines, prepend=lines[0]) > 1) & np.r_[has_number[1:], False]
        if is_heading.any():
            raise InputError(f"Line {lines[is_heading][0]} starts a second table; keep one table in the file.")
    return {"a comment": is_comment, "the header again": is_repeat, "units or headings": is_units, "a note": is_note}


def find_totals(columns: list[Column], values: list[Floats]) -> tuple[Bools, Bools]:
    """The summary rows, and those that look like one but count as data. Values are of the numeric columns.

    A summary is named so, and either adds up, or stands last with a cell left empty.
    """
    count = len(columns[0].cells)
    is_named, is_outright, is_statistic, has_hole = np.zeros((4, count), bool)
    for column in columns:
        if column.is_number.all():
            continue
        if (found := column.says(_NAMED)).any():
            # A word in neighbouring rows, such as the grade "average", is a label.
            places = column.distinct[1]
            is_label = np.isin(places, places[1:][found[1:] & (places[1:] == places[:-1])])
            found &= ~is_label | column.says(".*total.*")
            is_named |= found
            is_outright |= found & column.says(f"[*_]*(?:{_TOTAL})[ :.*_]*")
        if (found := column.says(_STATISTIC)).any():
            is_statistic |= found & (np.bincount(column.distinct[1])[column.distinct[1]] == 1)
        if 2 * column.is_filled.sum() > count:
            has_hole |= ~column.is_filled | (column.is_word & column.is_numeric)
    is_data = ~is_named & ~is_statistic
    at_foot = np.arange(count) >= count - is_data[::-1].argmax()
    adds_up, is_below = np.zeros(count, bool), np.logical_or.accumulate(is_named & at_foot)
    if is_named.any():
        adds_up[is_named] = _adds_up(values, is_named, ~is_named & ~is_below & ~(is_statistic & has_hole))
        # Where such names are common, a few rows add up by chance.
        is_chance = 2 * adds_up[~at_foot].sum() < is_named[~at_foot].sum()
        is_chance |= is_named.sum() == 1 and not is_named[0]
        adds_up &= at_foot | has_hole | ~is_chance
    totals = adds_up | (at_foot & has_hole & (is_outright | is_statistic & (at_foot.sum() > 1)))
    totals |= np.logical_or.accumulate(totals & at_foot)
    doubtful = ~totals & (is_outright & (is_outright.sum() == 1) | is_statistic & at_foot)
    if count > 3 and (len(values) > 1 or has_hole[-1]) and not totals[-1]:
        doubtful[-1] |= all(each[-1] != 0 and np.isclose(each[-1], np.nansum(each[:-1])) for each in values)
    return totals, doubtful


def _adds_up(values: list[Floats], is_named: Bools, is_data: Bools) -> Bools:
    """Whether most of a named row is the sum or mean of all the data, or of the run above or below it."""
    places, end = np.flatnonzero(is_named), len(is_named)
    first = np.array([np.r_[0, places[:-1]], places, np.zeros_like(places)])
    last = np.array([places, np.r_[places[1:], end], np.full_like(places, end)])
    votes, voters = np.zeros((2, len(places)), int)
    for each in values:
        stated, counts = each[places], is_data & ~np.isnan(each)
        sums, sizes = (np.r_[0, np.cumsum(part)] for part in (np.where(counts, each, 0), counts))
        # Half a unit of the last decimal shown, but never so much that any value would pass.
        decimals = sum((np.round(stated, digits) != stated).astype(int) for digits in range(9))
        slack = np.minimum(0.51 * 10.0**-decimals, 0.02 * np.abs(stated)) + 1e-9 * np.abs(stated)
        total, size = sums[last] - sums[first], sizes[last] - sizes[first]
        votes += ((size > 0) & (np.abs(stated - [total, total / size.clip(1)]) <= slack)).any(axis=(0, 1))
        voters += ~np.isnan(stated)
    return 2 * votes > voters
