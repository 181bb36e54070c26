import random

import pytest
from hypothesis import given, settings, strategies as st
from rich.console import Console

from jinlin.core import Advice, InputError, Reason, open_table
from jinlin.data.messages import LANGUAGES, set_language
from jinlin.tui.cards.tables.whatif import advice_card, change_card, changes_text
from jinlin.tui.dialogue.understanding.values import read_value

KINDS = {
    "whole": lambda draw: draw.randint(-5, 12),
    "money": lambda draw: f"{draw.uniform(0, 250_000):.2f}",
    "tiny": lambda draw: f"{draw.uniform(0, 3e-5):.9f}",
    "narrow": lambda draw: f"{draw.uniform(123_456_789, 123_456_790):.5f}",
    "huge": lambda draw: f"{draw.uniform(-9e13, 9e13):.1f}",
    "colour": lambda draw: draw.choice(["red", "dark red", "blue", "青绿"]),
    "gappy": lambda draw: draw.choice(["", f"{draw.gauss(0, 3):.1f}", f"{draw.gauss(0, 3):.1f}"]),
}


def shown(card):
    console = Console(width=74, color_system=None)
    with console.capture() as capture:
        console.print(card)
    return capture.get()


@pytest.fixture(scope="module")
def dating():
    return open_table(None)


@settings(max_examples=60)
@given(
    kinds=st.lists(st.sampled_from(list(KINDS)), min_size=1, max_size=4),
    seed=st.integers(0, 10_000),
    classic=st.booleans(),
    k=st.sampled_from([None, 1, 2, 4]),
)
def test_every_suggestion_reaches_its_goal_when_retyped_and_leaves_locks_alone(
    tmp_path_factory, kinds, seed, classic, k
):
    draw, path = random.Random(seed), tmp_path_factory.mktemp("table") / "table.csv"
    names = tuple(f"column_{letter}" for letter in "abcd"[: len(kinds)])
    rows = [[*(KINDS[kind](draw) for kind in kinds), "ABC"[row % 3]] for row in range(24)]
    path.write_text(
        "\n".join(",".join(map(str, row)) for row in [[*names, "label"], *rows]), encoding="utf-8"
    )
    opened = open_table(str(path), use=names, classic=classic, k=k)
    columns = opened.table.columns
    case = opened.table.decode(draw.choice(opened.table.cells))
    if all(value is None for value in case):
        with pytest.raises(InputError, match="At least one value"):
            opened.advise(case, "A")
        return
    locked = frozenset(index for index in range(len(columns)) if draw.random() < 0.25)
    goal = draw.choice([label for label in "ABC" if label != opened.predict(case).label])

    advice = opened.advise(case, goal, locked)
    assert bool(advice.suggestions) == (advice.reason is None)
    assert len({way.case for way in advice.suggestions}) == len(advice.suggestions) <= 3
    for way in advice.suggestions:
        retyped, cost = list(case), 0
        for change in changes_text(opened, case, way).split(";  "):
            index = names.index(change.split()[0])
            column = columns[index]
            retyped[index] = value = read_value(change.split(" → ")[1], column).value
            assert index not in locked
            assert case[index] is not None
            assert column.choices or column.low <= value <= column.high
            cost += 1 if column.choices else abs(value - case[index]) / (column.high - column.low)
        assert (tuple(retyped), pytest.approx(cost)) == (way.case, way.cost)
        assert opened.predict(retyped).label == goal


def test_a_new_answer_stands_beside_the_old(dating):
    classic = dating.with_options(classic=True)
    before, after = (classic.predict((miles, 10.0, 0.5)) for miles in (35_000.0, 70_000.0))
    lines = shown(change_card(classic, before, after)).splitlines()
    assert lines[:2] == ["miles 35,000 → 70,000 mi", "▲ very attractive · 100%  →  ■ not interested · 100%"]
    assert lines[2].split()[:6] == ["■", "not", "interested", "0%", "→", "100%"]


def test_an_unchanged_answer_and_a_strange_case_are_remarked_on(dating):
    before, after = (dating.predict((miles, 10.0, 0.5)) for miles in (70_000.0, 700_000.0))
    assert "same answer · unlike every row" in " ".join(shown(change_card(dating, before, after)).split())


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_reason_has_its_own_words(dating, code):
    set_language(code)
    goal, case = dating.target.classes[0], (1.0, 1.0, 1.0)
    texts = {shown(advice_card(dating, Advice(case, goal, (), reason, (0, 1)))) for reason in Reason}
    assert len(texts) == len(Reason)
