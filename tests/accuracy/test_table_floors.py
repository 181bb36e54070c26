"""Each generated table has one difficulty, which one part of the method is there to meet."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

TESTED = 1000


@pytest.fixture
def table(write):
    def written(name, cells, labels):
        header = [*(f"x{column}" for column in range(cells.shape[1])), "label"]
        rows = [[*row, f"class{int(label)}"] for row, label in zip(cells.tolist(), labels, strict=True)]
        return write(name, "\n".join(",".join(map(str, row)) for row in [header, *rows]))

    return written


@pytest.fixture
def accuracy(cli, table):
    """On the first rows, having learned from the rest."""

    def measured(cells, labels, *options):
        known = table("known.csv", cells[TESTED:], labels[TESTED:])
        test = table("test.csv", cells[:TESTED], labels[:TESTED])
        report = cli("evaluate", known, "--test", test, *options, "--json").json
        assert report["tested"] == TESTED
        return report["accuracy"]

    return measured


@pytest.fixture
def answers(cli, table):
    def answered(cells, labels, cases, *options):
        known, asked = table("known.csv", cells, labels), table("cases.csv", cases, np.zeros(len(cases)))
        return cli("predict", known, "--cases", asked, *options, "--json").json["results"]

    return answered


def knn_accuracy(cells, labels, k=9):
    knn = KNeighborsClassifier(k).fit(cells[TESTED:], labels[TESTED:])
    return knn.score(cells[:TESTED], labels[:TESTED])


def points(rng, known, columns=2):
    return rng.uniform(-1, 1, (TESTED + known, columns)).round(4)


def quadrants(cells):
    """Labels that neither column tells anything about alone."""
    return cells[:, 0] * cells[:, 1] > 0


def flipped(rng, labels, share):
    return labels ^ (rng.random(len(labels)) < share)


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer])
def test_real_tables_are_answered_about_as_well_as_by_a_tuned_knn(cli, table, seed, load):
    cells, labels = load(return_X_y=True)
    peer = GridSearchCV(
        make_pipeline(StandardScaler(), KNeighborsClassifier()),
        {"kneighborsclassifier__n_neighbors": [3, 7, 15]},
        cv=StratifiedKFold(5, shuffle=True, random_state=seed),
    ).fit(cells, labels)
    report = cli("evaluate", table("real.csv", cells, labels), "--json").json
    # The peer's best score is flattered by being chosen afterwards, and its folds are not ours.
    assert report["accuracy"] > peer.best_score_ - 0.04


def test_columns_of_noise_cost_little(accuracy, rng):
    cells = points(rng, 500, columns=12)
    labels = quadrants(cells)
    assert accuracy(cells, labels) > knn_accuracy(cells[:, :2], labels) - 0.06


def test_categories_with_like_labels_stand_in_for_each_other(accuracy, rng):
    # Most combinations never occur, and a category's name says nothing of its effect.
    codes = rng.integers(12, size=(TESTED + 600, 4))
    effects = np.column_stack([rng.permutation(np.linspace(-1, 1, 12))[column] for column in codes.T])
    labels = effects.sum(axis=1) > 0
    names = np.array([f"kind {letter}" for letter in "abcdefghijkl"])
    assert accuracy(names[codes], labels) > knn_accuracy(effects, labels) - 0.12


def test_columns_of_many_meaningless_categories_cost_little(accuracy, rng):
    # With a few rows each, such categories seem to predict the labels that they were placed by.
    cells = points(rng, 600)
    labels = quadrants(cells)
    towns = np.char.add("town", rng.integers(250, size=(len(cells), 10)).astype(str))
    uses = [f"--use=x{column}" for column in range(2, 12)]
    assert accuracy(np.hstack([cells.astype(str), towns]), labels, *uses) > knn_accuracy(cells, labels) - 0.1


def test_a_few_wild_values_do_not_flatten_their_column(accuracy, rng):
    cells = points(rng, 500)
    labels = quadrants(cells)
    mistyped = cells.copy()
    mistyped[-5:, 0] *= 100_000
    assert accuracy(mistyped, labels) > knn_accuracy(cells, labels) - 0.06


def test_values_next_in_rank_but_far_apart_are_not_neighbours(answers, rng):
    labels = np.arange(200) >= 100
    cells = (rng.random(200) + 100 * labels).round(4)[:, None]
    edges = np.array([cells[~labels].max(axis=0), cells[labels].min(axis=0)])
    low, high = answers(cells, labels, edges, "-k", 10)
    assert {near["label"] for near in low["neighbours"]} == {"class0"}
    assert {near["label"] for near in high["neighbours"]} == {"class1"}


def test_wrong_labels_are_outvoted(accuracy, rng):
    cells = points(rng, 1500)
    labels = cells.sum(axis=1) > 0
    labels[TESTED:] = flipped(rng, labels[TESTED:], 0.3)
    assert accuracy(cells, labels) > knn_accuracy(cells, labels, k=45) - 0.08


def test_a_clean_table_takes_fewer_neighbours_than_a_noisy_one(cli, table, rng):
    cells = points(rng, 0)
    clean, noisy = (
        cli("evaluate", table("t.csv", cells, flipped(rng, quadrants(cells), share)), "--json").json["k"]
        for share in (0, 0.3)
    )
    assert clean < noisy


def test_a_few_near_rows_of_a_rare_class_outvote_many_far_ones(answers, rng):
    centres = np.array([(x, y) for x in range(5) for y in range(5)], float)
    rare = np.arange(len(centres)) % 2 == 1
    cluster = np.repeat(np.arange(len(centres)), np.where(rare, 3, 20))
    cells = rng.normal(centres[cluster], 0.03).round(4)
    found = answers(cells, rare[cluster], centres[rare], "-k", 20)
    assert np.mean([answer["label"] == "class1" for answer in found]) > 0.8


def overconfidence(found, labels):
    right = [answer["label"] == f"class{int(label)}" for answer, label in zip(found, labels, strict=True)]
    return np.mean([answer["confidence"] for answer in found]) - np.mean(right)


def test_confidence_is_how_often_answers_are_right(answers, rng):
    cells = points(rng, 1000)
    labels = flipped(rng, quadrants(cells), 0.3)
    # A lone voter is always unanimous, so its bare share claims too much.
    found = answers(cells[TESTED:], labels[TESTED:], cells[:TESTED], "-k", 1)
    assert abs(overconfidence(found, labels[:TESTED])) < 0.15


def test_repeated_rows_do_not_inflate_confidence(answers, rng):
    cells = points(rng, 300)
    labels = rng.integers(2, size=len(cells))
    found = answers(cells[TESTED:].repeat(4, axis=0), labels[TESTED:].repeat(4), cells[:TESTED])
    assert overconfidence(found, labels[:TESTED]) < 0.15


def test_repeated_rows_do_not_inflate_accuracy(cli, table, rng):
    # Labels are drawn by lot, so only a leak can beat a half.
    cells, labels = rng.random((200, 3)).round(4), rng.integers(2, size=200)
    repeated = table("repeated.csv", cells.repeat(4, axis=0), labels.repeat(4))
    assert cli("evaluate", repeated, "-k", 3, "--json").json["accuracy"] < 0.7
