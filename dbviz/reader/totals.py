"""Rows that sum up the others. It takes both the name and the numbers, or the name and the place."""

import numpy as np

from dbviz.arrays import Bools, Floats
from dbviz.reader.column import Column

_TOTAL = (
    r"(?:grand |sub-? ?|sous-)?tota(?:l|ls|le|li|al|ux|les)|sum|summ[ae]|somm[ae]|s[ou]ma|overall|all|σ|∑"
    r"|gesamt(?:summe|ergebnis)?|insgesamt|zwischensumme|ergebnis|razem|celkem|toplam|yhteensä|összesen"
    r"|i alt|итого|всего|合计|合計|总计|小计|小計|합계"
    r"|mean|average|avg|moyenne|mittelwert|durchschnitt|m[eé]dia|promedio|gemiddelde|średnia|среднее|平均"
)
_NAMED = rf"(?:.*[ (*_-])?(?:{_TOTAL})(?:[ :.)*_-].*)?"
_STATISTIC = r"(?:median|min|max|minimum|maximum|count|n|rows|sd|std|stdev|std\.? dev\.?|variance|\d\d%):?"


def find_totals(columns: list[Column], values: list[Floats]) -> tuple[Bools, Bools]:
    """The summary rows, and the rows that look like one but count as data. Values are of numeric columns."""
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
    runs = [(np.r_[0, places[:-1]], places), (places, np.r_[places[1:], end]), ([0], [end])]
    votes, voters = np.zeros((2, len(places)), int)
    for each in values:
        stated, counts = each[places], is_data & ~np.isnan(each)
        sums, sizes = (np.r_[0, np.cumsum(part)] for part in (np.where(counts, each, 0), counts))
        # Half a unit of the last decimal shown, but never so much that any value would pass.
        decimals = sum((np.round(stated, digits) != stated).astype(int) for digits in range(9))
        slack = np.minimum(0.51 * 10.0**-decimals, 0.02 * np.abs(stated)) + 1e-9 * np.abs(stated)
        agrees = np.zeros(len(places), bool)
        for first, last in runs:
            total, size = sums[last] - sums[first], sizes[last] - sizes[first]
            for expected in (total, total / size.clip(1)):
                agrees |= (size > 0) & (np.abs(stated - expected) <= slack)
        votes += agrees
        voters += ~np.isnan(stated)
    return 2 * votes > voters
