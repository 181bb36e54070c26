"""The chat on a pseudo-terminal: its launch, and the wait after each reply on small and large input."""

import numpy as np
from harness import JINLIN, Figure, Timing, memory, peer, side_by_side, unpacked
from terminal import Terminal

FIRST_QUESTION = "What shall we do?"


def run(scratch):
    home = scratch / "chat-home"

    def launch(command):
        with Terminal(command, home) as terminal:
            return Timing(terminal.until(FIRST_QUESTION), terminal.megabytes, "")

    ours, empty = side_by_side(lambda: launch(JINLIN), lambda: launch(peer("empty_app.py")), runs=15)
    ratio = ours.seconds / empty.seconds
    measured = f"{ours.seconds:.3g} s against {empty.seconds:.3g} s: {ratio:.2f}×"
    yield Figure(
        "Launch to first question, against an empty Textual app", measured, "at most 1.5×", ratio <= 1.5
    )
    yield memory("Launch, memory", ours, 200)

    sogou = unpacked("sogou-reduced", scratch)
    first, second = sorted(sogou.rglob("*.txt"))[:2]
    journeys = {
        "the samples": [
            ("open the table", "1", "1/3"),
            ("answer", "10 40000 0.5", "% sure"),
            ("smallest change", "how do I get not interested", "Try one"),
            ("accuracy", "how accurate", "% right"),
            ("compare two files", f"{first} {second}", "Similarity"),
        ],
        "1,000,000 × 3": [
            ("open", _large_table(scratch), "1/3"),
            ("answer", "0.1 0.2 0.3", "% sure"),
            ("what if", "what if a were 2", "→"),
            ("smallest change", "smallest change", "To become"),
            ("correct", "it was low", "your correction"),
            ("accuracy", "how accurate", "% right"),
        ],
        "Sogou": [
            ("first opening", sogou, "Find similar"),
            ("similar", f"/similar {first}", "Most like"),
            ("first classification", f"/classify {first}", "Deciding words"),
            ("next", f"/classify {second}", f"· {second.name}"),
            ("copies", "/copies", "most copied first"),
        ],
    }
    for name, turns in journeys.items():
        with Terminal(JINLIN, home) as terminal:
            terminal.until(FIRST_QUESTION)
            waits = [f"{work} {terminal.reply(typed, sign):.2f} s" for work, typed, sign in turns]
        yield Figure(f"Waits in the chat, {name}", "; ".join(waits), "none", True)


def _large_table(scratch):
    import polars as pl

    cells = np.random.default_rng(7).normal(size=(1_000_000, 4)).round(3)
    labels = np.where(cells[:, 0] + cells[:, 1] + cells[:, 3] / 2 > 0, "high", "low")
    path = scratch / "chat-large.csv"
    pl.DataFrame({"a": cells[:, 0], "b": cells[:, 1], "c": cells[:, 2], "label": labels}).write_csv(path)
    return path
