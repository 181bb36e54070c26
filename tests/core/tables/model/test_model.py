from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from hypothesis import given, strategies as st
from scipy.spatial.distance import cdist
from sheets import notes_of, table_of, tiny
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler

from jinlin.core import Cancelled, Doubt, Kind, Options, open_table
from jinlin.core.tables.model.evidence import nearest_rows
from jinlin.core.tables.model.fitting import fit
from jinlin.core.tables.model.search import Search

SEEDS = st.integers(0, 10_000)


def classic(folder, rows, k):
    return tiny(folder, rows).with_options(classic=True, k=k)


@given(SEEDS, st.integers(1, 300), st.integers(1, 20), st.sampled_from([1, 2]), st.booleans())
def test_both_searches_equal_brute_force(seed, rows, dimensions, power, tree):
    random = np.random.default_rng(seed)
    points, queries = (random.normal(size=(count, dimensions)).round(1) for count in (rows, 9))
    search = Search(points, power)
    if tree:
        search.build_tree()
    distances, found = search.nearest(queries, 7)
    expected = cdist(queries, points, "minkowski", p=power)
    assert distances == pytest.approx(np.sort(expected)[:, :7])
    assert distances == pytest.approx(np.take_along_axis(expected, found, axis=1))


@given(SEEDS, st.integers(1, 6), st.integers(1, 9))
def test_classic_equals_scikit_learn_away_from_ties(seed, columns, k):
    random = np.random.default_rng(seed)
    cells, labels = (
        random.normal(size=(80, columns)) * 10.0 ** np.arange(columns),
        random.integers(3, size=80),
    )
    scaler = MinMaxScaler().fit(cells[:60])
    oracle = KNeighborsClassifier(k).fit(scaler.transform(cells[:60]), labels[:60])
    model = fit(table_of(cells[:60], labels[:60]), Options(classic=True, k=k))
    asked = scaler.transform(cells[60:])
    votes = model.vote(cells[60:])
    assert votes.confidence == pytest.approx(oracle.predict_proba(asked))
    assert (votes.winners == oracle.predict(asked))[~votes.tied].all()
    assert (nearest_rows(model, cells[60:])[0] == oracle.kneighbors(asked)[1]).all()


@given(SEEDS, st.booleans(), st.integers(2, 30))
def test_row_order_never_changes_an_answer(seed, is_classic, values):
    random = np.random.default_rng(seed)
    cells, labels = random.integers(values, size=(90, 3)).astype(float), random.integers(3, size=90)
    cells[random.random(cells.shape) < 0.1] = np.nan
    order = random.permutation(80)
    first, second = (
        fit(table_of(cells[rows], labels[rows]), Options(classic=is_classic)).vote(cells[80:])
        for rows in (slice(80), order)
    )
    assert first.winners.tolist() == second.winners.tolist()
    assert first.confidence == pytest.approx(second.confidence, abs=1e-9)


def test_a_tied_vote_goes_to_the_nearer_row(tmp_path):
    answer = classic(tmp_path, "0:b 3:a", 2).predict((1.0,))
    assert (answer.label, Doubt.TIED in answer.doubts, answer.unsure) == ("b", True, True)


@pytest.mark.parametrize("rows", ["0:A 2:B", "2:B 0:A"])
def test_equally_near_rows_tie_whatever_their_order(tmp_path, rows):
    answer = classic(tmp_path, rows, 1).predict((1.0,))
    assert (answer.label, Doubt.TIED in answer.doubts, len(answer.neighbours)) == ("A", True, 2)


def test_k_is_lowered_to_the_number_of_rows(tmp_path):
    assert notes_of(classic(tmp_path, "1:a 2:b 3:a", 5).model()) == {"k_lowered": {"asked": 5, "k": 3}}


def test_a_skipped_question_is_left_out_of_the_distance(tmp_path):
    answer = classic(tmp_path, "1,1:A 9,9:B", 1).predict((8.0, None))
    assert (answer.label, answer.neighbours[0].distance) == ("B", 1 / 8)


@pytest.mark.parametrize("is_classic", [False, True])
def test_a_missing_cell_is_no_nearer_than_a_typical_value(tmp_path, is_classic):
    opened = tiny(tmp_path, "5,:gap 5,5:typical 0,0:far 9,10:far").with_options(classic=is_classic, k=4)
    for asked in (0.0, 5.0, 10.0):
        near = {each.label: each.distance for each in opened.predict((5.0, asked)).neighbours}
        assert near["gap"] >= near["typical"]


def test_a_rare_class_can_win(tmp_path):
    opened = tiny(tmp_path, " ".join(f"{value}:ok" for value in range(18)) + " 30:bad 31:bad")
    assert opened.predict((30.5,)).label == "bad"


def test_the_weights_show_that_ice_cream_is_noise():
    answer = open_table(None).predict((40_000.0, 8.0, 0.9))
    assert (answer.label, answer.evidence.faint) == ("3", ("ice_cream",))
    assert set(answer.evidence.deciding) == {"miles", "games"}


def test_a_case_far_from_every_row_is_unsure():
    answer = open_table(None).predict((900_000.0, 8.0, 0.9))
    assert Doubt.UNLIKE in answer.doubts and answer.unsure


def noisy(rows, categories=0):
    random = np.random.default_rng(5)
    cells = random.normal(size=(rows, 4))
    labels = 2 * cells[:, 0] - cells[:, 1] + random.logistic(size=rows) > 0
    if categories:
        cells[:, 3] = random.integers(categories, size=rows)
    return cells, labels


@pytest.mark.parametrize("categories", [0, 300])
def test_confidence_matches_how_often_it_is_right(categories):
    cells, labels = noisy(7000, categories)
    table = table_of(cells[:1000], labels[:1000])
    kind = Kind.CATEGORY if categories else Kind.NUMBER
    last = replace(table.columns[3], kind=kind, choices=tuple(map(str, range(categories))))
    votes = fit(replace(table, columns=(*table.columns[:3], last)), Options()).vote(cells[1000:])
    confidence, right = votes.confidence.max(axis=1), votes.winners == labels[1000:]
    for level in (0.7, 0.9):
        assert right[np.abs(confidence - level) < 0.05].mean() == pytest.approx(level, abs=0.05)


def test_copies_do_not_vouch_for_each_other():
    random = np.random.default_rng(0)
    table = table_of(np.tile(random.normal(size=(150, 3)), (4, 1)), np.tile(random.integers(2, size=150), 4))
    assert fit(table, Options()).vote(random.normal(size=(300, 3))).confidence.max(axis=1).mean() < 0.62


def test_one_answer_equals_the_same_case_in_a_batch():
    cells, labels = noisy(330)
    cells[::7, 1] = np.nan
    opened = open_table(pl.DataFrame(cells[:300], list("wxyz")).with_columns(label=labels[:300]))
    singles = [opened.predict(opened.table.decode(case)).shares for case in cells[300:]]
    in_order = [[shares[label] for label in opened.target.classes] for shares in singles]
    assert opened.model().vote(cells[300:]).confidence == pytest.approx(np.array(in_order))


@pytest.mark.parametrize("stop_at", ["learning", "tuning", "predicting"])
def test_long_work_can_be_cancelled(stop_at):
    def progress(stage, done, total):
        if stage == stop_at and done:
            raise Cancelled

    cells, labels = noisy(200)
    with pytest.raises(Cancelled):
        fit(table_of(cells, labels), Options(), progress).vote(cells, progress)
