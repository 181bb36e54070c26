import pytest

from jinlin.core import InputError, Notation
from jinlin.core.values.digits import measurement


def amount(text, mark):
    """The number and unit of a cell in a column of its like, or None if it is no number."""
    if not (written := measurement(text, mark)):
        return None
    try:
        number, _ = Notation(mark, sizes={written.unit: 1, written.currency: 1}).read(text, "x")
    except InputError:
        return None
    return number, written.unit


@pytest.mark.parametrize(
    ("text", "mark", "expected"),
    [
        ("1,234", ".", (1234, "")),
        ("1,234", ",", (1.234, "")),
        ("0,125", ".", (0.125, "")),
        ("1.234,5", ".", (1234.5, "")),
        ("1\u202f234,5", ",", (1234.5, "")),
        ("12,34,567", ".", (1234567, "")),
        ("１２％", ".", (12, "%")),
        ("−3.5e2", ".", (-350, "")),
        ("($1,200.50)", ".", (-1200.5, "")),
        ('="007"', ".", (7, "")),
        ("5 kg", ".", (5, "kg")),
        *(
            (text, ".", None)
            for text in ("abc", "1.2.3", "1,2,3", "1e999", "inf", "2024-01-05", "3-5", "(3", "1 2")
        ),
    ],
)
def test_numbers_are_read_as_people_write_them(text, mark, expected):
    assert amount(text, mark) == expected
