from fractions import Fraction

import pytest

from dbviz.calculator.notation import parse_number
from dbviz.errors import InputError


@pytest.mark.parametrize("text", ["-0.125", "−0,125", " -1 / 8 ", "-.125", "-125e-3", "0.5/-4"])
def test_numbers(text):
    assert parse_number(text) == Fraction(-1, 8)


@pytest.mark.parametrize("text", ["", "nan", "1/0", "1e999", "9" * 99, "1,000", "1/2/3", "1 1/2", "1_0", "1 200"])
def test_not_numbers(text):
    with pytest.raises(InputError):
        parse_number(text)
