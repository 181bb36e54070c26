"""Tables: speed beside pandas and scikit-learn, accuracy beside a tuned kNN and a forest, and calibration."""

import numpy as np
import pandas as pd
import polars as pl
from harness import JINLIN, SHARED, Figure, faster, memory, peer, side_by_side, timed
from sklearn import datasets
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from jinlin.core import Options, open_table
from jinlin.core.evaluation import assign_folds
from jinlin.core.tables.model.duplicates import table_keys
from jinlin.core.tables.model.fitting import fit
from jinlin.core.workspace.table.opened import SAMPLE_PATH

REAL = {
    "dating/datingTestSet2.txt": None,
    "tables/iris.data": None,
    "tables/wine.data": "1",
    "tables/penguins.csv": "species",
    "tables/titanic.csv": "Survived",
    "tables/winequality-red.csv": None,
    "tables/glass.data": None,
    "tables/pima-indians-diabetes.csv": None,
    "tables/adult-train.csv": "15",
}
GRID = {"n_neighbors": [1, 3, 5, 9, 15, 25], "weights": ["uniform", "distance"]}
GRID_ROWS = 5000  # the peer searches its grid on a sample of a larger table, as Jinlin does


def run(scratch):
    yield from one_prediction()
    yield from batch(scratch, "100,000 cases against 1,000,000 × 3", clouds(1_100_000, 3, 3), 100_000)
    yield from batch(scratch, "4,000 cases against 16,000 × 16", clouds(20_000, 16, 26), 4000, "grid")
    yield from accuracy("real tables", real_tables(), lead=0.01, detailed=True)
    yield from accuracy("other tables", other_tables(scratch), lead=0.01, detailed=False)


def one_prediction():
    case = "40000,8,0.9"
    ours, theirs = side_by_side(
        lambda: timed([*JINLIN, "predict", "--case", case]),
        lambda: timed(peer("table_knn.py", SAMPLE_PATH, case)),
        7,
    )
    yield faster("One dating prediction, whole process", ours.seconds, theirs.seconds, 3)
    yield memory("One dating prediction, memory", ours, 200)


def clouds(rows, columns, classes):
    """Overlapping clouds, a few to a class, in columns of unlike scales."""
    random = np.random.default_rng(columns)
    cloud = random.integers(3 * classes, size=rows)
    centres = random.normal(size=(3 * classes, columns)) * (2 if columns < 8 else 0.9)
    cells = (centres[cloud] + random.normal(size=(rows, columns))) * 10.0 ** (np.arange(columns) % 3)
    frame = pl.DataFrame(cells.round(4), [f"x{column}" for column in range(columns)])
    return frame.with_columns(label=pl.Series(cloud % classes))


def batch(scratch, work, frame, asked, *tuning):
    table, cases, ours_out, theirs_out = (
        scratch / f"{name}.csv" for name in ("table", "cases", "ours", "theirs")
    )
    frame[asked:].write_csv(table)
    frame[:asked].drop("label").write_csv(cases)
    ours, theirs = side_by_side(
        lambda: timed([*JINLIN, "predict", table, "--cases", cases, "--out", ours_out, "--force"]),
        lambda: timed(peer("table_knn.py", table, cases, theirs_out, *tuning)),
        3,
    )
    right = [(pl.read_csv(out)["label"] == frame["label"][:asked]).mean() for out in (ours_out, theirs_out)]
    yield faster(f"{work}, csv to csv", ours.seconds, theirs.seconds, 2)
    yield Figure(
        f"{work}, accuracy", "{:.1%} against {:.1%}".format(*right), "no lower", right[0] >= right[1]
    )
    yield memory(f"{work}, memory", ours, 1000)


def real_tables():
    for name, label in REAL.items():
        yield name.partition("/")[2], open_table(SHARED / name, label=label).table


def other_tables(scratch):
    """Tables that took no part in choosing the model's constants."""
    diabetes, progress = datasets.load_diabetes(return_X_y=True)
    friedman, response = datasets.make_friedman1(1500, noise=1, random_state=1)
    made = {
        "breast cancer": datasets.load_breast_cancer(return_X_y=True),
        "digits": datasets.load_digits(return_X_y=True),
        "diabetes": (diabetes, progress > np.median(progress)),
        "friedman": (friedman, np.digitize(response, [12, 17])),
        "noisy": datasets.make_classification(1500, 30, n_informative=5, n_classes=3, random_state=1),
        "moons": datasets.make_moons(600, noise=0.3, random_state=1),
    }
    for name, (cells, labels) in made.items():
        pl.DataFrame(cells).with_columns(label=pl.Series(labels)).write_csv(scratch / "other.csv")
        yield name, open_table(str(scratch / "other.csv")).table


def accuracy(work, tables, lead, detailed):
    scores, confidences, rights = [], [], []
    for name, table in tables:
        truth = table.target.codes
        folds = assign_folds(truth, table_keys(table))
        confidence, answered = ours_by_fold(table, folds)
        scores.append([np.mean(each == truth) for each in (answered, *theirs_by_fold(table, folds))])
        confidences.append(confidence)
        rights.append(answered == truth)
        if detailed:
            yield Figure(
                f"Accuracy, {name}", "{:.1%}; kNN {:.1%}, forest {:.1%}".format(*scores[-1]), "", True
            )
    ours, knn, forest = np.mean(scores, axis=0)
    for rival, theirs, target, margin in (
        ("grid-searched kNN", knn, "1 point over", lead),
        ("a random forest", forest, "level or over", 0),
    ):
        measured = f"{ours:.2%} against {theirs:.2%}"
        yield Figure(
            f"Mean accuracy, {len(scores)} {work}, beside {rival}", measured, target, ours >= theirs + margin
        )
    # Each table counts alike, or the largest would speak for all.
    weights = np.concatenate([np.full(len(each), 1 / len(each)) for each in rights])
    near = np.abs(np.concatenate(confidences) - 0.9) <= 0.05
    right = np.average(np.concatenate(rights)[near], weights=weights[near])
    yield Figure(f"Answers given at 85–95%, {work}", f"{right:.1%} right", "87–93%", abs(right - 0.9) <= 0.03)


def ours_by_fold(table, folds):
    confidence, answered = np.zeros(len(folds)), np.zeros(len(folds), int)
    for asked in (folds == fold for fold in np.unique(folds)):
        votes = fit(table.take(~asked), Options()).vote(table.cells[asked])
        confidence[asked], answered[asked] = votes.confidence.max(axis=1), votes.winners
    return confidence, answered


def theirs_by_fold(table, folds):
    """Both peers get the same columns, with medians for missing numbers and one-hot categories."""
    categories = [index for index, column in enumerate(table.columns) if not column.is_number]
    answered = np.zeros((2, len(folds)), int)
    for asked in (folds == fold for fold in np.unique(folds)):
        prepare = make_column_transformer(
            (OneHotEncoder(handle_unknown="ignore", sparse_output=False), categories),
            remainder=make_pipeline(SimpleImputer(strategy="median"), StandardScaler()),
        )
        known, labels = prepare.fit_transform(pd.DataFrame(table.cells[~asked])), table.target.codes[~asked]
        cases = prepare.transform(pd.DataFrame(table.cells[asked]))
        search = GridSearchCV(KNeighborsClassifier(), GRID, cv=5).fit(known[:GRID_ROWS], labels[:GRID_ROWS])
        answered[0, asked] = search.best_estimator_.fit(known, labels).predict(cases)
        answered[1, asked] = (
            RandomForestClassifier(random_state=0, n_jobs=-1).fit(known, labels).predict(cases)
        )
    return answered
