"""New cases whose decimal mark or scale may differ from their table's."""

from decimal import Decimal

import pandas
import polars
import pytest
from columns import PLAIN, saved, table_with

from jinlin.core import InputError


@pytest.mark.parametrize(
    ("cells", "value"), [(["1.125,5", "950,25", "1.900,0"], 1250), (["0,5", "1,125", "250,75"], 1.25)]
)
@pytest.mark.parametrize("text", ["1.250", "1,250"])
def test_the_range_settles_a_case_whose_file_has_another_decimal_mark(tmp_path, cells, text, value):
    cases = saved(tmp_path / "c.csv", [["x", "other"], [text, "1.5"]])
    results = table_with(tmp_path, cells * 2).predict_all(cases)
    assert results[0].case[0] == value
    assert [note.code for note in results.notes] == ["cases_other_mark"]


def test_one_fraction_is_refused_where_no_percentage_is_that_small(tmp_path):
    opened = table_with(tmp_path, ["0%", "5%", "10%", "20%"])
    for cases in [{"x": 0.1}], saved(tmp_path / "c.csv", [["x", "other"], ["0.2", 1], ["0", 1]]):
        with pytest.raises(InputError, match="the table has percentages"):
            opened.predict_all(cases)
    assert opened.predict_all(saved(tmp_path / "c.csv", [["x", "other"], ["0", 1]]))[0].case[0] == 0
    assert table_with(tmp_path, ["0.4%", "5%", "10%", "20%"]).predict({"x": 0.5}).case[0] == 0.5


def test_fractions_are_not_taken_for_tiny_percentages(tmp_path):
    opened = table_with(tmp_path, ["0.5%", "35%", "12%", "60%"])

    def answered(form):
        rows = [[form.format(tenths / 10), 1] for tenths in range(1, 7)]
        return opened.predict_all(saved(tmp_path / "c.csv", [["x", "other"], *rows]))

    assert answered("{}%")[0].case[0] == 0.1
    with pytest.raises(InputError, match="the table has percentages"):
        answered("{}")
    with pytest.raises(InputError, match="the table has percentages"):
        opened.predict_all([{"x": tenths / 10} for tenths in range(1, 7)])
    assert opened.predict_all([{"x": "0.1"}, {"x": 1}] * 3)[0].case[0] == 0.1
    assert opened.predict({"x": "0.1%"}).case[0] == opened.predict([0.1, 1]).case[0] == 0.1


@pytest.mark.parametrize(
    ("cells", "text", "value"),
    [
        (["1.125,5", "950,25", "1.900,0"], "1,200", 1200),
        (["900", "5720.5"], "1.200", 1200),
        (PLAIN, "15,000", 15000),
        (PLAIN, "1.200", 1.2),
    ],
)
def test_the_range_settles_a_case_whose_file_shows_no_decimal_mark(tmp_path, cells, text, value):
    table = table_with(tmp_path, cells * 2)
    assert table.predict_all(saved(tmp_path / "c.csv", [["x", "other"], [text, 1]]))[0].case[0] == value
    for frame in (polars.DataFrame({"x": [1.125]}), pandas.DataFrame({"x": [Decimal("1.125")]})):
        assert table.predict_all(frame)[0].case[0] == 1.125
