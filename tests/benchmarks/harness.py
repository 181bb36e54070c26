"""Whole-process timing and the figures that benchmarks report."""

import os
import statistics
import subprocess
import sys
import tarfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

SHARED = Path(__file__).resolve().parents[3] / "shared" / "data"
PEERS = Path(__file__).parent / "peers"
JINLIN = [str(Path(sys.executable).with_name("jinlin"))]


@dataclass(frozen=True)
class Figure:
    work: str
    measured: str
    target: str
    met: bool


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float  # the peak resident memory of the process and its workers together
    output: str


def peer(script, *arguments):
    return [sys.executable, PEERS / script, *arguments]


def timed(command, home=None):
    """Runs a command once. `home` becomes JINLIN_HOME; a new folder makes it a first run."""
    environment = os.environ | ({"JINLIN_HOME": str(home)} if home else {})
    peak, ended = 0, threading.Event()
    started = time.perf_counter()
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True, env=environment)

    def watch():
        nonlocal peak
        while not ended.wait(0.05):
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(True)]))

    threading.Thread(target=watch, daemon=True).start()
    output, _ = process.communicate()
    seconds = time.perf_counter() - started
    ended.set()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Timing(seconds, peak / 2**20, output)


def median(timings):
    seconds = statistics.median(timing.seconds for timing in timings)
    return Timing(seconds, max(timing.megabytes for timing in timings), timings[-1].output)


def side_by_side(ours, theirs, runs=5):
    """The medians of two callables that return a Timing, run in turns so that both meet the same noise."""
    pairs = [(ours(), theirs()) for _ in range(runs)]
    return median([pair[0] for pair in pairs]), median([pair[1] for pair in pairs])


def faster(work, ours, theirs, times):
    """Two times in seconds, and how many times faster ours must be."""
    measured = f"{ours:.3g} s against {theirs:.3g} s: {theirs / ours:.1f}×"
    return Figure(work, measured, f"{times}× faster", theirs / ours >= times)


def memory(work, timing, megabytes):
    return Figure(work, f"{timing.megabytes:.0f} MB", f"under {megabytes} MB", timing.megabytes < megabytes)


def unpacked(name, scratch):
    """One of the article archives, as a folder."""
    if not (scratch / name).exists():
        with tarfile.open(SHARED / "articles" / f"{name}.tar.xz") as archive:
            archive.extractall(scratch, filter="data")
    return scratch / name
