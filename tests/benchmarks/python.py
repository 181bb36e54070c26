"""The Python API on data frames, in one process, beside scikit-learn."""

import statistics
import time

import pandas as pd
from harness import Figure, faster
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from tables import clouds

from jinlin.core import open_table


def run(scratch):
    yield from _frames(1000, 100)
    yield from _frames(1_000_000, 100_000)


def _frames(rows, asked):
    frame = pd.DataFrame(clouds(rows + asked, 3, 3).to_dict(as_series=False))
    known, cases = frame[asked:], frame[:asked].drop(columns="label")
    peer = make_pipeline(StandardScaler(), KNeighborsClassifier())
    ours = _seconds(lambda: open_table(known).predict_all(cases), 3)
    theirs = _seconds(lambda: peer.fit(known.drop(columns="label"), known["label"]).predict(cases), 3)
    work = f"Python: {asked:,} cases against a frame of {rows:,} × 3, beside untuned kNN"
    yield Figure(work, f"{ours:.3g} s against {theirs:.3g} s", "", True)
    table, case, row = open_table(known), cases.iloc[0].to_dict(), cases[:1]
    ours, theirs = _seconds(lambda: table.predict(case), 200), _seconds(lambda: peer.predict(row), 200)
    yield faster(f"Python: one case once {rows:,} rows are open", ours, theirs, 2)


def _seconds(work, runs):
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)
