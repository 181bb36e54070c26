"""Writes dating.csv: made-up people, drawn from the summary figures of the textbook's table."""

from pathlib import Path

import numpy as np

SEED = 2
# label: rows, miles (mean, sd), games (mean, sd), and the correlation of the two
SHAPES = {
    1: (342, (55_700, 16_700), (6.45, 4.37), 0.75),
    2: (331, (10_400, 5_300), (3.20, 2.66), -0.10),
    3: (327, (34_100, 9_800), (10.08, 2.02), -0.08),
}
MOST_ICE_CREAM = 1.7


def dating_csv() -> str:
    random = np.random.RandomState(SEED)  # unlike the newer generators, its stream never changes
    rows = []
    for label, (count, miles, games, correlation) in SHAPES.items():
        first, second = random.standard_normal((2, count))
        second = correlation * first + np.sqrt(1 - correlation**2) * second
        flown, played = (miles[0] + miles[1] * first).clip(0), (games[0] + games[1] * second).clip(0)
        eaten = random.uniform(0, MOST_ICE_CREAM, count)
        rows += [f"{m:.0f},{g:.1f},{i:.2f},{label}" for m, g, i in zip(flown, played, eaten, strict=True)]
    random.shuffle(rows)
    return "\n".join(["miles,games,ice_cream,label", *rows, ""])


if __name__ == "__main__":
    Path(__file__).with_name("dating.csv").write_text(dating_csv(), encoding="utf-8", newline="\n")
