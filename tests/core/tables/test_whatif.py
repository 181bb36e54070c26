from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from jinlin.core.progress import Cancelled
from jinlin.core.tables.model.fitting import Settings, fit
from jinlin.core.tables.schema import Column, Table
from jinlin.core.tables.whatif.advice import Reason, smallest_change
from jinlin.core.tables.whatif.grid import nudged, stops_of
from jinlin.core.tables.whatif.views import plane_of, track_of


def model_of(rows, labels, k=1, classic=True, decimals=0):
    rows = [row if isinstance(row, tuple | np.ndarray) else (row,) for row in rows]
    columns = [
        Column(f"c{index}", tuple(sorted(set(values))))
        if isinstance(values[0], str)
        else Column(f"c{index}", (), float(min(values)), float(max(values)), decimals)
        for index, values in enumerate(zip(*rows, strict=True))
    ]
    cells = np.array(
        [[column.encode(value) for column, value in zip(columns, row, strict=True)] for row in rows]
    )
    classes, indices = np.unique(list(labels), return_inverse=True)
    table = Table(
        tuple(columns), cells, "label", tuple(classes.tolist()), indices, np.arange(1, len(rows) + 1)
    )
    return fit(table, Settings(classic, k))


def cases(advice):
    return [way.case for way in advice.suggestions]


def test_a_class_that_is_always_outvoted_is_ruled_out_without_a_search():
    model = model_of([1, 2, 3, 4, 9], "AAAAB", k=3)
    advice = smallest_change(model, (2.0,), "B", progress=lambda *_: pytest.fail("it searched"))
    assert (advice.reason, advice.suggestions) == (Reason.IMPOSSIBLE, ())


@pytest.mark.parametrize(("asked", "goal", "value"), [(2.0, "B", 6.0), (8.0, "A", 4.0)])
def test_a_whole_number_goes_one_past_the_tie(asked, goal, value):
    (way,) = smallest_change(model_of([0, 10], "AB"), (asked,), goal).suggestions
    assert (way.case, way.label, way.changed, way.cost) == ((value,), goal, (0,), pytest.approx(0.4))


def test_the_present_answer_needs_no_change():
    assert smallest_change(model_of([0, 10], "AB"), (2.0,), "A").reason is Reason.ALREADY


def test_a_locked_value_is_kept_to_the_last_digit():
    model = model_of([(30, 0), (32, 10)], "AB")
    assert cases(smallest_change(model, (31.25, 0.0), "B", frozenset({0}))) == [(31.25, 4.0)]


def test_only_the_lock_that_is_in_the_way_is_named():
    model = model_of([(x, y, z) for x in (0, 10) for y in (0, 10) for z in (0, 10)], "AAAABBBB")
    advice = smallest_change(model, (1.0, 1.0, 1.0), "B", frozenset({0, 1}))
    assert (advice.reason, advice.blocking, advice.suggestions) == (Reason.LOCKED, (0,), ())


def test_with_every_column_locked_the_lock_is_named():
    advice = smallest_change(model_of([0, 10], "AB"), (2.0,), "B", frozenset({0}))
    assert (advice.reason, advice.blocking) == (Reason.LOCKED, (0,))


def test_a_skipped_answer_stays_skipped():
    assert cases(smallest_change(model_of([(0, 0), (10, 10)], "AB"), (1.0, None), "B")) == [(6.0, None)]


def test_a_class_that_comes_back_is_found_on_both_sides():
    assert cases(smallest_change(model_of([0, 5, 10], "ABA"), (4.0,), "A")) == [(2.0,), (8.0,)]


def test_a_narrow_island_beats_a_distant_region():
    values = [0, 30.0, 30.1, 30.2, 60, 100]
    advice = smallest_change(model_of(values, "AABAAB", decimals=1), (10.0,), "B")
    assert cases(advice)[0] == (30.1,)


def test_each_changed_category_costs_one():
    rows = list(product(("red", "blue"), ("big", "small")))
    (way,) = smallest_change(model_of(rows, "AAAB"), ("red", "big"), "B").suggestions
    assert (way.case, way.cost) == (("blue", "small"), 2)


def test_one_column_ways_are_offered_beside_a_cheaper_mixed_one():
    rows = [(0, 0), (30, 30), (100, 0), (0, 100), (25, 0), (0, 25)]
    advice = smallest_change(model_of(rows, "ABBBAA"), (0.0, 0.0), "B")
    assert advice.suggestions[0].changed == (0, 1)
    assert {way.changed for way in advice.suggestions[1:]} == {(0,), (1,)}


def test_running_out_of_time_is_not_called_impossible():
    assert smallest_change(model_of([0, 10], "AB"), (2.0,), "B", seconds=-1).reason is Reason.NOT_FOUND


def test_a_search_can_be_cancelled():
    def stop(*_):
        raise Cancelled

    with pytest.raises(Cancelled):
        smallest_change(model_of([0, 10], "AB"), (2.0,), "B", progress=stop)


def test_a_case_that_the_user_has_corrected_otherwise_is_passed_over():
    model = model_of([0, 10], "AB")

    def answer(case):
        return replace(model.answer(case), label="A") if case == (6.0,) else model.answer(case)

    assert cases(smallest_change(model, (2.0,), "B", answer=answer)) == [(7.0,)]


@pytest.mark.parametrize("seed", range(6))
def test_the_cost_is_within_five_percent_of_a_dense_search(seed):
    random = np.random.default_rng(seed)
    cells = random.random((120, 2)).round(4)
    labels = np.where(np.sin(7 * cells[:, 0]) + 2 * cells[:, 1] + random.normal(0, 0.2, 120) > 1.8, "B", "A")
    low, span = cells.min(axis=0), np.ptp(cells, axis=0)
    oracle = KNeighborsClassifier(3).fit((cells - low) / span, labels)
    grid = np.array(list(product(np.linspace(0, 1, 151), repeat=2)))
    dense = np.abs(grid[oracle.predict(grid) == "B"] - (np.array([0.6, 0.1]) - low) / span).sum(axis=1).min()

    advice = smallest_change(model_of(cells, labels, k=3, decimals=4), (0.6, 0.1), "B")
    assert advice.suggestions[0].cost <= dense * 1.05
    assert set(oracle.predict((np.array(cases(advice)) - low) / span)) == {"B"}


def test_the_track_shows_a_class_coming_back():
    track = track_of(model_of([0, 5, 10], "ABA"), (5.0,), 0)
    assert "".join("AB"[winner] for winner in track.winners) == "AAABBBBBAAA"
    assert track.turns(5.0, 1) == [2.0, 8.0]


def test_the_plane_holds_the_other_columns_at_the_case():
    model = model_of([(0, 0, 0), (10, 0, 0), (0, 10, 0), (10, 10, 0), (5, 5, 100), (5, 5, 99)], "ABCADD")
    assert plane_of(model, (3.0, 3.0, 0.0), 0, 1, 2, 2).winners.tolist() == [[0, 1], [2, 0]]
    assert plane_of(model, (3.0, 3.0, 100.0), 0, 1, 2, 2).winners.tolist() == [[3, 3], [3, 3]]


def test_a_slider_rests_on_round_numbers_inside_the_range():
    stops = stops_of(Column("games", (), 0.03, 20.919349, 6)).tolist()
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
    assert nudged(Column("x", (), 0, 100, 2), value, steps) == result


def test_categories_cycle():
    column = Column("colour", ("blue", "green", "red"))
    assert [nudged(column, "red", 1), nudged(column, "blue", -10)] == ["blue", "red"]
