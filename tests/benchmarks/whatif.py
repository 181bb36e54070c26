"""What-if: key to repainted screen, and the smallest change against DiCE and a dense search."""

import asyncio
import contextlib
import io
import statistics
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from harness import SHARED, Figure, faster
from scipy.spatial import cKDTree
from textual.app import App
from textual.events import Key

from jinlin.core import open_table
from jinlin.tui.screens.whatif.screen import WhatIfScreen

DATING = SHARED / "dating" / "datingTestSet2.txt"
NAMES = ["miles", "games", "ice_cream"]
CASES = 30
DENSE_STEPS = 201
# Every slider moves, so the map is voted afresh as well as reused; so do k and the axes.
KEYS = (["right"] * 12 + ["left"] * 6 + ["shift+left", "down"]) * 6 + ["plus", "x", "minus", "y", "u"] * 2
# A held key's repeat, and now and then a pause in which the search for advice gets under way.
PAUSES = [0.033] * 9 + [0.125]


def run(scratch: Path) -> Iterator[Figure]:
    rows = np.loadtxt(DATING)
    for source, count, limit in ((DATING, 1_000, 33), (million_rows(rows, scratch), 1_000_000, 100)):
        opened = open_table(source, corrections=True)
        for size in ((80, 24), (160, 48)):
            lag = np.percentile(asyncio.run(key_lags(opened, size)), 95) * 1000
            work = f"What-if key to repaint, 95th percentile, {count:,} rows, {size[0]}×{size[1]}"
            yield Figure(work, f"{lag:.0f} ms", f"{limit} ms", lag <= limit)
    yield from smallest_changes(rows[:, :3], rows[:, 3].astype(int))


def million_rows(rows, scratch):
    random = np.random.default_rng(0)
    drawn = rows[random.integers(len(rows), size=1_000_000)]
    cells = np.abs(drawn[:, :3] + random.normal(size=(len(drawn), 3)) * rows[:, :3].std(axis=0) * 0.1)
    frame = pl.DataFrame(cells.round(4), schema=NAMES).with_columns(label=drawn[:, 3].astype(int))
    frame.write_csv(scratch / "whatif-million.csv")
    return scratch / "whatif-million.csv"


class Stopwatch(App):
    """Notes when the terminal's bytes exist for a frame that holds the newest answer, tracks and map."""

    painted = None

    def _display(self, screen, renderable):
        if self.painted and not self.painted.done() and renderable is not None:
            renderable.render_segments(self.console)
            frame = screen.known.frame
            if frame is not self.before and frame.plane and screen.known.frame_for(screen.state):
                self.painted.set_result(time.perf_counter())
        super()._display(screen, renderable)


async def key_lags(opened, size):
    app, lags = Stopwatch(), []
    async with app.run_test(size=size) as pilot:
        screen = WhatIfScreen(opened, (40_000.0, 8.0, 0.9))
        await app.push_screen(screen)
        for _ in range(2):
            await pilot.pause()
            await app.workers.wait_for_complete()
        for place, key in enumerate(KEYS):
            # Picking another slider needs no new frame.
            app.before = None if key == "down" else screen.known.frame
            app.painted = asyncio.get_running_loop().create_future()
            pressed = time.perf_counter()
            app.post_message(Key(key, None))
            lags.append(await asyncio.wait_for(app.painted, 10) - pressed)
            await asyncio.sleep(PAUSES[place % len(PAUSES)])
    return lags


def smallest_changes(cells, labels):
    opened = open_table(DATING, classic=True)
    opened.model().prepare()
    asked = [
        (case, int(goal))
        for case in cells[:CASES]
        for goal in opened.target.classes
        if goal != opened.predict(case).label
    ]
    peers = dice_methods(cells, labels)
    methods = {"ours": lambda case, goal: opened.advise(tuple(case), str(goal)), **peers}
    seconds, results = {name: [] for name in methods}, []
    for case, goal in asked:
        for name, method in methods.items():
            started = time.perf_counter()
            result = method(case, goal)
            seconds[name].append(time.perf_counter() - started)
            if name == "ours":
                results.append(result.suggestions)
    medians = {name: statistics.median(times) for name, times in seconds.items()}
    fastest = min(peers, key=medians.get)
    yield faster(f"Smallest change against DiCE's fastest ({fastest})", medians["ours"], medians[fastest], 2)

    textbook = Textbook(cells, labels)
    ours = statistics.mean(found[0].cost for found in results)
    dense = statistics.mean(textbook.dense_cost(case, goal) for case, goal in asked)
    measured = f"{ours:.4f} against {dense:.4f}: {ours / dense - 1:+.1%}"
    yield Figure(
        "Smallest change, mean cost against a dense search", measured, "within 5%", ours <= dense * 1.05
    )
    valid = [textbook.label(way.case) == int(way.label) for found in results for way in found]
    yield Figure("Suggestions that reach their goal", f"{sum(valid)} of {len(valid)}", "all", all(valid))


def dice_methods(cells, labels):
    import dice_ml
    import pandas as pd
    from raiutils.exceptions import UserConfigValidationException
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import MinMaxScaler

    frame = pd.DataFrame(cells, columns=NAMES)
    classifier = make_pipeline(MinMaxScaler(), KNeighborsClassifier(3)).fit(frame, labels - 1)
    data = dice_ml.Data(
        dataframe=frame.assign(label=labels - 1), continuous_features=NAMES, outcome_name="label"
    )

    def method(name):
        explainer = dice_ml.Dice(data, dice_ml.Model(model=classifier, backend="sklearn"), method=name)

        def explain(case, goal):
            # DiCE prints progress, and raises when it finds nothing; the time it took still counts.
            with (
                contextlib.redirect_stderr(io.StringIO()),
                contextlib.redirect_stdout(io.StringIO()),
                contextlib.suppress(UserConfigValidationException),
                warnings.catch_warnings(action="ignore"),
            ):
                query = pd.DataFrame([case], columns=NAMES)
                explainer.generate_counterfactuals(query, total_CFs=1, desired_class=goal - 1)

        return explain

    return {name: method(name) for name in ("random", "genetic", "kdtree")}


class Textbook:
    """The classic vote written apart from the product, and its result at every point of a dense grid."""

    def __init__(self, cells, labels):
        self.low, self.span, self.labels = cells.min(axis=0), np.ptp(cells, axis=0), labels
        self.tree = cKDTree((cells - self.low) / self.span)
        self.axis = np.linspace(0, 1, DENSE_STEPS)
        face = np.stack(np.meshgrid(self.axis, self.axis, indexing="ij"), axis=-1)
        self.grid = np.stack([self.majority(np.insert(face, 0, first, axis=-1)) for first in self.axis])

    def majority(self, points):
        """0 where the three neighbours all differ."""
        a, b, c = np.moveaxis(self.labels[self.tree.query(points, 3, workers=-1)[1]], -1, 0)
        return np.where((a == b) | (a == c), a, np.where(b == c, b, 0)).astype(np.int8)

    def label(self, case):
        return self.majority((np.array(case) - self.low) / self.span)

    def dense_cost(self, case, goal):
        x, y, z = (np.abs(self.axis - place).astype(np.float32) for place in (case - self.low) / self.span)
        return float((x[:, None, None] + y[:, None] + z)[self.grid == goal].min())
