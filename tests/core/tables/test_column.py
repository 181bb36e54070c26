"""A value means the same wherever it comes from: a cell, a file of cases, an option, Python or the chat."""

from pathlib import Path

import pytest
from columns import COMMAS, DEBITS, DOLLARS, PLAIN, WATTS, WIDE, YEARLY, saved, table_with
from hypothesis import given, settings, strategies as st

from jinlin.core import InputError
from jinlin.core.sources.sheets import sheet
from jinlin.tui.cards.tables.reading import value_text
from jinlin.tui.commands.tables import case_from
from jinlin.tui.dialogue.understanding.sentences import read_answers
from jinlin.tui.dialogue.understanding.values import read_value

FAULTS = Path(__file__).parents[2] / "faults"
REFUSED = object()


def readings(opened, folder, text):
    """By every way in."""
    column = opened.columns[0]

    def in_file():
        (result,) = opened.predict_all(saved(folder / "c.csv", [[column.name, "other"], [text, 1]]))
        return REFUSED if result.error or (result.case[0] is None and result.batch.notes) else result.case[0]

    def tried(read):
        try:
            return read()
        except InputError:
            return REFUSED

    return {
        "file": in_file(),
        "python": tried(lambda: opened.predict([text, 1]).case[0]),
        "option": tried(lambda: case_from('"{}",1'.format(text.replace('"', '""')), opened)[0]),
        "chat": tried(lambda: read_answers(text, opened.columns, [0, 1])[0].value),
        "slider": tried(lambda: read_value(text, column).value),
    }


def swapped(text):
    return text.translate(str.maketrans(",.", ".,"))


DIGITS = ["{:.0f}", "{:.2f}", "{:.3f}", "{:,.0f}", "{:,.2f}", "{:.3e}"]
AROUND = [
    "{}",
    "{}%",
    "${}",
    "¥{}",
    "{} €",
    "{}元",
    "{}万",
    "{}k",
    "{}K",
    "{}W",
    "{} kg",
    "{} L/year",
    "{}°C",
]
NEGATIVE = ["-{}", "({})", "{}-", "−{}"]
HEADINGS = [
    "x",
    "price",
    "power_w",
    "temp",
    "成交价（万元）",
    "monthly income",
    "weight (kg)",
    "Revenue ($m)",
]


@st.composite
def written_columns(draw):
    digits, around, negative = (draw(st.sampled_from(forms)) for forms in (DIGITS, AROUND, NEGATIVE))
    comma, size = draw(st.booleans()), draw(st.sampled_from([1, 90, 5000, 3e6]))
    cells = []
    for number in draw(st.lists(st.floats(-size / 3, size), min_size=4, max_size=7)):
        text = digits.format(abs(number))
        text = draw(st.sampled_from([around] * 4 + ["{}"])).format(swapped(text) if comma else text)
        cells.append(negative.format(text) if number < 0 else text)
    return cells + draw(st.lists(st.sampled_from(["NA", "none", "-", "无", "?"]), max_size=2))


NAMES = st.sampled_from(
    ["red", "Red", "None", "01", "02260", "< 100 DM", "car (new)", "否", "3+", "no", "NA", "1-2"]
)


@settings(max_examples=250)
@given(written_columns() | st.lists(NAMES, min_size=4, max_size=7), st.sampled_from(HEADINGS))
def test_any_cell_retyped_gives_the_same_value(tmp_path, cells, heading):
    opened = table_with(tmp_path, [*cells, cells[0] if cells[0] != "NA" else "red"], heading)
    column = opened.columns[0]
    strays = {
        line for note in opened.notes if note.code == "cells_not_numbers" for line in note.details["lines"]
    }
    for row, text in enumerate(cells):
        value = column.decode(opened.table.cells[row, 0])
        if str(row + 2) not in strays:  # a stray cell was reported, and has no value
            assert set(readings(opened, tmp_path, text).values()) == {value}, text
        if value is not None:
            assert column.read(value_text(column, value)) == pytest.approx(value, rel=1e-11)


@given(written_columns())
def test_a_large_file_reads_its_cells_as_a_small_one_does(tmp_path, monkeypatch, cells):
    monkeypatch.setattr(sheet, "MANY_CHARACTERS", 10**9)
    small = table_with(tmp_path, cells).table.cells.tobytes()
    monkeypatch.setattr(sheet, "MANY_CHARACTERS", 0)
    assert table_with(tmp_path, cells).table.cells.tobytes() == small


@pytest.mark.parametrize(
    ("heading", "cells", "text", "value"),
    [
        ("x", DEBITS, "(400)", -400),
        ("x", ["($400)", "$120", "$(35)", "$900"], "($1,250.50)", -1250.5),
        ("x", WATTS, "60W", 60),
        ("x", WATTS, "1.5 kW", 1500),
        ("x", WATTS, "75 watts", 75),
        ("watts", PLAIN, "60W", 60),
        ("power (W)", PLAIN, "60w", 60),
        ("power", PLAIN, "60W", REFUSED),
        ("x", ["9000", "35000", "1.2w", "80000"], "4w", 40000),
        ("x", ["2700K", "4000K", "6500K", "3000K"], "2700K", 2700),
        ("x", ["2700K", "4000K", "6500K", "3000K"], "3500", 3500),
        ("x", ["2700", "4000", "6500", "3000"], "2700K", REFUSED),
        ("x", ["15k", "20k", "8k", "35k"], "15000", 15000),
        ("salary", ["15K", "20K", "8K", "35K"], "15K", 15000),
        ("x", ["15万", "20万", "8.5万", "35万"], "十五万", 150000),
        ("成交价（万元）", PLAIN, "15万", 15),
        ("成交价万元", PLAIN, "十五万元", 15),
        ("成交价（万元）", PLAIN, "150000元", 15),
        ("成交价（万元）", PLAIN, "1.2亿", 12000),
        ("价格（万元）", ["¥150000", *PLAIN], "150000元", 15),
        ("价格（万元）", ["15万元", "20万元", "8万元"], "150000元", 15),
        *[("Revenue ($m)", PLAIN, text, 15) for text in ("$15m", "15 million", "$15,000,000", "$15")],
        *[("Revenue ($000)", PLAIN, text, 15) for text in ("15k", "$15,000", "15000 dollars")],
        *[("Sales (thousands)", PLAIN, text, 15) for text in ("15k", "$15,000")],
        *[("Revenue ($m)", PLAIN, text, 0.8) for text in ("800k", "800 thousand", "$800k", "$800,000")],
        *[("Revenue ($m)", PLAIN, text, 1200) for text in ("$1.2bn", "$1.2B")],
        *[("Revenue (£k)", WIDE, text, 30) for text in ("£30,000", "30,000 pounds", "£30")],
        *[("Revenue (£k)", WIDE, text, 1200) for text in ("£1.2m", "£1.2M", "£1,200")],
        ("Revenue (£k)", WIDE, "£12,000", REFUSED),
        *[("成交价（万元）", PLAIN, text, 0.5) for text in ("5千", "¥5000", "5000元")],
        ("成交价（万元）", WIDE, "2千", 2000),
        ("x", DOLLARS, "$1.5m", 1_500_000),
        ("x", ["$800k", "$950k", "$1.2m", "$40k"], "$1.2m", 1_200_000),
        *[("Turnover (€k)", WIDE, text, 1200) for text in ("1200 €", "1200 EUR", "1200k€")],
        ("Turnover (€k)", ["2418 €", *WIDE], "2418 €", 2418),
        ("Turnover (€k)", ["2418 €", "9000 €", "120 €", "40"], "9000 €", 9000),
        ("Debt (USD mn)", WIDE, "1.2bn", 1200),
        *[("利润（千元）", PLAIN, text, 5) for text in ("五千", "5千", "五千元")],
        *[("成交价（万元）", PLAIN, text, 0.3) for text in ("三千", "3千", "three thousand")],
        *[("单价（元/㎡）", WIDE, text, 2000) for text in ("2000元/㎡", "0.2万元/㎡")],
        ("Current ratio", ["0.4", "1.2", "3", "2.1"], "150%", REFUSED),
        *[("x", ["150,50", "157,-", "80,25", "1.200,-"], text, 450) for text in ("450,-", "450,–")],
        ("price", PLAIN, "1'200.-", 1200),
        ("x", ["150,50 €", "157,- €", "80,25 €", "9 €"], "1.200,- €", 1200),
        ("x", COMMAS, "120,50-", -120.5),
        *[("月费率（‰）", PLAIN, text, 5) for text in ("0.5%", "5‰")],
        ("x", ["3‰", "4.5‰", "9‰", "6‰"], "0.5%", 5),
        ("Rate (bps)", PLAIN, "0.5%", 50),
        *[(heading, PLAIN, "120000 km", 120) for heading in ("Mileage ('000 km)", "Mileage (k km)")],
        *[("金额（w）", PLAIN, text, 12) for text in ("12万", "12w")],
        ("Revenue (TEUR)", PLAIN, "120k", 120),
        *[(heading, PLAIN, "120m", 120) for heading in ("Revenue (USD mn)", "Revenue (MEUR)")],
        ("成交价（万元）", PLAIN, "1亿2000万", 12000),
        ("Price (AUD)", PLAIN, "$900", 900),
        ("Price (AUD)", PLAIN, "900 USD", REFUSED),
        *[
            (heading, PLAIN, text, 5)
            for heading, text in [("Distance (miles)", "5 mi"), ("Transit days", "5d")]
        ],
        *[(heading, PLAIN, text, 6) for heading, text in [("Age (years)", "6y"), ("月龄", "6月")]],
        ("Day rate", PLAIN, "£35/day", 35),
        *[("Rent pcm", PLAIN, text, 50) for text in ("£50 a month", "50 pcm", "600 p.a.")],
        ("Quote", ["30K", "45000", "50k", "57K"], "45k", 45000),
        ("x", ["30K", "45K", "50K", "570K"], "45K", 45000),
        ("temp", ["273K", "300K", "410K", "77K"], "300K", 300),
        *[("月薪", ["3W", "5W", "1.2W", "32W"], text, 50000) for text in ("5W", "5万")],
        ("Weight (kg)", PLAIN, "$5", REFUSED),
        ("x", ["40㎡", "90㎡", "120㎡", "75㎡"], "90平米", 90),
        ("x", ["010", "021", "0755", "010"], "0755", "0755"),
        ("x", [*PLAIN, "不详"], "不详", None),
        ("x", PLAIN, "不详", REFUSED),
        ("期限（月）", PLAIN, "12个月", 12),
        ("体重（千克）", PLAIN, "500克", 0.5),
        ("体重（千克）", PLAIN, "2吨", REFUSED),
        *[
            ("Power (kW)", ["0.5", "8.4", "2", "750 W"], text, 0.8)
            for text in ("800W", "0.8千瓦", "800 watts")
        ],
        ("power", ["0.5", "8.4", "2", "3"], "800W", REFUSED),
        ("turnover", PLAIN, "70 euros", 70),
        ("weight", PLAIN, "150 pounds", REFUSED),
        ("x", COMMAS, "1,125", 1.125),
        ("x", COMMAS, "1.125", 1.125),
        ("x", ["1.125,5", "950,25", "12.000,0", "40,5"], "1.125", 1125),
        ("x", PLAIN, "none", None),
        ("x", YEARLY, "26 L/year", 26),
        ("x", YEARLY, "1 L a week", 52),
        ("x", PLAIN, "26 L/year", REFUSED),
        ("monthly income", PLAIN, "600 a year", 50),
        ("x", PLAIN, "十一", 11),
        *[("里程（万公里）", PLAIN, text, 8) for text in ("8万", "8万公里", "80000公里", "80000km")],
        *[("Mileage (thousand km)", PLAIN, text, 8) for text in ("8,000 km", "8k", "8k km")],
        *[("人口（千人）", PLAIN, text, 8) for text in ("8000人", "8千")],
        ("面积（万平方米）", PLAIN, "8万", 8),
        ("Mileage (thousand km)", PLAIN, "£8,000", REFUSED),
        *[("x", ["5 kg", "7 kg", "2 kg", "9 kg"], text, 5) for text in ("5 kgs", "5 kilos", "5公斤")],
        *[("Temp (°C)", PLAIN, text, -5) for text in ("-5°", "-5 degrees", "零下5度")],
        ("Duration (min)", PLAIN, "5 minutes", 5),
        ("年龄", PLAIN, "35岁", 35),
        ("过户次数", PLAIN, "两次", 2),
        *[(heading, PLAIN, "10%", REFUSED) for heading in ("挂牌价（万元）", "Weight (kg)", "Late payments")],
        ("x", ["9000", "35000", "12000", "80000"], "三成", REFUSED),
        *[(heading, PLAIN, "10%", 10) for heading in ("humidity", "Price change", "Debt (%)")],
        ("月租金", ["1.35万", "2.1万", "1.1万", "2070元"], "3000元", 3000),
        *[
            ("x", PLAIN, text, REFUSED)
            for text in ("七八", "一两", "十七八", "两三百", "七八成", "two three")
        ],
        ("x", PLAIN, "二零二四", 2024),
        *[("x", DOLLARS, text, 700) for text in ("700 dollars", "USD 700", "US$700")],
        *[("成交价（万元）", PLAIN, text, 15) for text in ("¥150000", "¥15万", "15w")],
        *[("x", DOLLARS, text, REFUSED) for text in ("¥700", "700元", "700 €", "£700", "EUR 700", "HK$700")],
        ("price_usd", PLAIN, "€70", REFUSED),
        ("price", PLAIN, "€70", 70),
        ("x", ["02260", "05346", "81424", "02260"], "2260", "02260"),
        ("x", ["02260", "05346", "81424", "02260"], "02261", REFUSED),
        ("zip", ["10442", "12942", "81424", "10442"], "10443", REFUSED),
    ],
)
def test_a_text_has_one_meaning_by_every_way_in(tmp_path, heading, cells, text, value):
    found = readings(table_with(tmp_path, cells, heading), tmp_path, text)
    assert found == dict.fromkeys(found, value)


@pytest.mark.parametrize(
    "cells", [["一", "二", "三"], ["3/4", "1/2", "5/8"], ["first", "third", "half"], ["01", "02", "03"]]
)
def test_words_fractions_and_padded_digits_are_categories(tmp_path, cells):
    assert table_with(tmp_path, cells * 2).columns[0].choices == tuple(sorted(cells))


def test_the_refusals_name_their_cause(cli, chat):
    assert '"¥" cannot be converted' in cli("predict", FAULTS / "usd.csv", "--case", "¥700").err
    assert '"02261" is unseen' in cli("predict", FAULTS / "zip.csv", "--case", "02261,30").err
    assert '"¥" cannot be converted' in chat(FAULTS / "usd.csv", "the price is ¥700")
    assert "is a range" in chat("七八")
    assert "give 0 for zero" in chat("menu", "1", "none")


def test_many_cells_in_another_currency_do_not_cost_the_column(tmp_path):
    opened = table_with(tmp_path, [f"{'£££€'[row % 4]}{row}" for row in range(80)])
    assert (opened.columns[0].high, opened.columns[0].unit) == (78, "£")
    assert [note.details["count"] for note in opened.notes if note.code == "cells_not_numbers"] == [20]


def test_a_blank_cell_is_no_category_that_merely_looks_blank(tmp_path):
    assert table_with(tmp_path, ["_", "p", "", "q"]).columns[0].read("") is None
