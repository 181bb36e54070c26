"""Copies: speed beside MinHash LSH, planted passages, growth, and the side-by-side screen on long texts."""

import asyncio
import json
import random
import statistics
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from harness import JINLIN, Figure, faster, memory, peer, side_by_side, timed, unpacked
from textual.app import App

from jinlin.core import Article, InputError, compare
from jinlin.core.sources.article import read_article
from jinlin.tui.screens.side_by_side.screen import SideBySideScreen

sys.path.append(str(Path(__file__).parents[1]))
from planting import plant, write_folder

PLANTED = 1000
_runs = count()


def run(scratch):
    sogou = unpacked("sogou-reduced", scratch)
    ours, theirs = side_by_side(
        lambda: first_run(sogou, scratch), lambda: timed(peer("minhash_copies.py", sogou)), runs=3
    )
    yield faster("`copies` on Sogou, first run, against MinHash LSH", ours.seconds, theirs.seconds, 2)
    yield memory("`copies` on Sogou, memory", ours, 1500)

    texts = distinct_texts(sogou)
    tenth = first_run(write_folder(scratch / "copies-tenth", dict(list(texts.items())[::10])), scratch)
    growth = (ours.seconds / tenth.seconds, ours.megabytes / tenth.megabytes)
    measured = "{:.1f}× the time, {:.1f}× the memory".format(*growth)
    yield Figure("`copies`, from a tenth of Sogou to all of it", measured, "at most 10×", max(growth) <= 10)

    # Sogou pads its tables with spaces, so sixty characters as stored may hold only a few words.
    yield recall("Sogou as stored", texts, scratch)
    unpadded = {name: " ".join(text.split()) for name, text in texts.items()}
    yield recall("Sogou, a run of spaces counted as one", unpadded, scratch)
    yield recall("BBC", distinct_texts(unpacked("bbc", scratch)), scratch)
    yield asyncio.run(screen_keys("\n".join(texts.values())[:1_000_000]))


def first_run(folder, scratch):
    return timed([*JINLIN, "copies", folder, "--json"], scratch / f"copies-home-{next(_runs)}")


def distinct_texts(folder):
    texts = []
    for path in sorted(folder.rglob("*.txt")):
        with suppress(InputError):
            texts.append(read_article(path).text)
    return {f"{number}.txt": text for number, text in enumerate(dict.fromkeys(texts))}


def recall(name, texts, scratch):
    """A passage counts as found when its two files are a pair, or are listed under one common passage."""
    texts = dict(texts)
    planted = plant(texts, PLANTED, 60)
    copies = json.loads(first_run(write_folder(scratch / f"copies-{next(_runs)}", texts), scratch).output)
    sets = [(pair["a"], pair["b"]) for pair in copies["pairs"]] + [one["paths"] for one in copies["common"]]
    sets = [{Path(path).name for path in paths} for paths in sets]
    found = sum(any(map(set(pair).issubset, sets)) for pair in planted)
    measured = f"{found} of {PLANTED}: {found / PLANTED:.1%}"
    return Figure(f"Passages of 60 characters planted in {name}", measured, "99%", found >= 0.99 * PLANTED)


async def screen_keys(text):
    lines = text.splitlines()
    random.Random(0).shuffle(lines)
    a, b = Article.from_text(text, "a"), Article.from_text("\n".join(lines), "b")
    screen, app, seconds = SideBySideScreen(compare(a, b)), App(), []
    async with app.run_test(size=(120, 40)) as pilot:
        await app.push_screen(screen)
        await app.workers.wait_for_complete()
        for key in ["right", "down", "pagedown", "end", "left", "tab", "enter"] * 12:
            # Processor time, since the pilot sleeps while it waits for the screen.
            started = time.process_time()
            await pilot.press(key)
            screen._compositor.render_full_update().render_segments(app.console)
            seconds.append(time.process_time() - started)
    slow = statistics.quantiles(seconds, n=20)[-1]
    work = "Side by side, two texts of a million characters: key to redrawn screen, 95th percentile"
    return Figure(work, f"{slow * 1000:.0f} ms", "100 ms", slow <= 0.1)
