from dataclasses import replace
from itertools import product

import numpy as np
import polars as pl
import pytest
from sklearn.neighbors import KNeighborsClassifier

from jinlin.core import (
    Cancelled,
    Column,
    Kind,
    Reason,
    nudged,
    open_table,
    plane_of,
    silent,
    stops_of,
    track_of,
)
from jinlin.core.tables.whatif.advice import smallest_change


def classic(rows, labels, k=1):
    rows = [row if isinstance(row, tuple | np.ndarray) else (row,) for row in rows]
    columns = {
        f"c{index}": pl.Series(values, strict=False) for index, values in enumerate(zip(*rows, strict=True))
    }
    opened = open_table(pl.DataFrame(columns | {"label": list(labels)}), use=list(columns), classic=True, k=k)
    opened.model()  # fitted now, so that any later progress comes from the search
    return opened


def cases(advice):
    return [way.case for way in advice.suggestions]


def test_a_class_that_is_always_outvoted_is_ruled_out_without_a_search():
    opened = classic([1, 2, 3, 4, 9], "AAAAB", k=3)
    advice = opened.advise((2.0,), "B", progress=lambda *_: pytest.fail("it searched"))
    assert (advice.reason, advice.suggestions) == (Reason.IMPOSSIBLE, ())


@pytest.mark.parametrize(("asked", "goal", "value"), [(2.0, "B", 6.0), (8.0, "A", 4.0)])
def test_a_whole_number_goes_one_past_the_tie(asked, goal, value):
    (way,) = classic([0, 10], "AB").advise((asked,), goal).suggestions
    assert (way.case, way.label, way.changed, way.cost) == ((value,), goal, (0,), pytest.approx(0.4))


def test_the_present_answer_needs_no_change():
    assert classic([0, 10], "AB").advise((2.0,), "A").reason is Reason.ALREADY


def test_a_locked_value_is_kept_to_the_last_digit():
    opened = classic([(30, 0), (32, 10)], "AB")
    assert cases(opened.advise((31.25, 0.0), "B", frozenset({0}))) == [(31.25, 4.0)]


def test_only_the_lock_that_is_in_the_way_is_named():
    opened = classic([(x, y, z) for x in (0, 10) for y in (0, 10) for z in (0, 10)], "AAAABBBB")
    advice = opened.advise((1.0, 1.0, 1.0), "B", frozenset({0, 1}))
    assert (advice.reason, advice.blocking, advice.suggestions) == (Reason.LOCKED, (0,), ())


def test_with_every_column_locked_the_lock_is_named():
    advice = classic([0, 10], "AB").advise((2.0,), "B", frozenset({0}))
    assert (advice.reason, advice.blocking) == (Reason.LOCKED, (0,))


def test_a_skipped_answer_stays_skipped():
    assert cases(classic([(0, 0), (10, 10)], "AB").advise((1.0, None), "B")) == [(6.0, None)]


def test_a_class_that_comes_back_is_found_on_both_sides():
    assert cases(classic([0, 5, 10], "ABA").advise((4.0,), "A")) == [(2.0,), (8.0,)]


def test_a_narrow_island_beats_a_distant_region():
    values = [0, 30.0, 30.1, 30.2, 60, 100]
    advice = classic(values, "AABAAB").advise((10.0,), "B")
    assert cases(advice)[0] == (30.1,)


def test_each_changed_category_costs_one():
    rows = list(product(("red", "blue"), ("big", "small")))
    (way,) = classic(rows, "AAAB").advise(("red", "big"), "B").suggestions
    assert (way.case, way.cost) == (("blue", "small"), 2)


def test_one_column_ways_are_offered_beside_a_cheaper_mixed_one():
    rows = [(0, 0), (30, 30), (100, 0), (0, 100), (25, 0), (0, 25)]
    advice = classic(rows, "ABBBAA").advise((0.0, 0.0), "B")
    assert advice.suggestions[0].changed == (0, 1)
    assert {way.changed for way in advice.suggestions[1:]} == {(0,), (1,)}


def test_running_out_of_time_is_not_called_impossible():
    assert classic([0, 10], "AB").advise((2.0,), "B", seconds=-1).reason is Reason.NOT_FOUND


def test_a_search_can_be_cancelled():
    def stop(*_):
        raise Cancelled

    with pytest.raises(Cancelled):
        classic([0, 10], "AB").advise((2.0,), "B", progress=stop)


def test_a_case_that_the_user_has_corrected_otherwise_is_passed_over():
    opened = classic([0, 10], "AB")

    def answer(case):
        return replace(opened.predict(case), label="A") if case == (6.0,) else opened.predict(case)

    advice = smallest_change(opened.model(), answer, (2.0,), "B", frozenset(), 3.0, silent)
    assert cases(advice) == [(7.0,)]


@pytest.mark.parametrize("seed", range(6))
def test_the_cost_is_within_five_percent_of_a_dense_search(seed):
    random = np.random.default_rng(seed)
    cells = random.random((120, 2)).round(4)
    labels = np.where(np.sin(7 * cells[:, 0]) + 2 * cells[:, 1] + random.normal(0, 0.2, 120) > 1.8, "B", "A")
    low, span = cells.min(axis=0), np.ptp(cells, axis=0)
    oracle = KNeighborsClassifier(3).fit((cells - low) / span, labels)
    grid = np.array(list(product(np.linspace(0, 1, 151), repeat=2)))
    dense = np.abs(grid[oracle.predict(grid) == "B"] - (np.array([0.6, 0.1]) - low) / span).sum(axis=1).min()

    advice = classic(cells, labels, k=3).advise((0.6, 0.1), "B")
    assert advice.suggestions[0].cost <= dense * 1.05
    assert set(oracle.predict((np.array(cases(advice)) - low) / span)) == {"B"}


def test_the_track_shows_a_class_coming_back():
    track = track_of(classic([0, 5, 10], "ABA").model(), (5.0,), 0)
    assert "".join("AB"[winner] for winner in track.winners) == "AAABBBBBAAA"
    assert track.turns(5.0, 1) == [2.0, 8.0]


def test_the_plane_holds_the_other_columns_at_the_case():
    model = classic(
        [(0, 0, 0), (10, 0, 0), (0, 10, 0), (10, 10, 0), (5, 5, 100), (5, 5, 99)], "ABCADD"
    ).model()
    assert plane_of(model, (3.0, 3.0, 0.0), 0, 1, 2, 2).winners.tolist() == [[0, 1], [2, 0]]
    assert plane_of(model, (3.0, 3.0, 100.0), 0, 1, 2, 2).winners.tolist() == [[3, 3], [3, 3]]


def test_a_slider_rests_on_round_numbers_inside_the_range():
    stops = stops_of(Column("games", Kind.NUMBER, (), 0.03, 20.919349, 6)).tolist()
    assert stops == [float(f"{tenths // 10}.{tenths % 10}") for tenths in range(2, 209, 2)]


@pytest.mark.parametrize(
    ("value", "steps", "result"),
    [
        (31.25, 1, 32),
        (31.25, -1, 30),
        (96, 10, 100),
        (100, 1, 100),
        (250, 1, 250),
        (250, -1, 100),
        (None, 1, 50),
    ],
)
def test_a_nudge_goes_to_the_next_stop_and_ends_at_the_range(value, steps, result):
    assert nudged(Column("x", Kind.NUMBER, (), 0, 100, 2), value, steps) == result


def test_categories_cycle():
    column = Column("colour", Kind.CATEGORY, ("blue", "green", "red"))
    assert [nudged(column, "red", 1), nudged(column, "blue", -10)] == ["blue", "red"]
