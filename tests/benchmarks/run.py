"""Runs the benchmarks, or those named, and prints a Markdown table."""

import compileall
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from harness import SHARED

import jinlin

AREAS = ("chat", "tables", "whatif", "articles", "copies", "python")

if __name__ == "__main__":
    if not SHARED.is_dir():
        sys.exit("The benchmarks need the real data in ../shared/data.")
    for package in jinlin.__path__:
        for folder in Path(package).iterdir():
            compileall.compile_dir(folder, quiet=1)
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["JINLIN_HOME"] = str(Path(scratch) / "home")
        for area in sys.argv[1:] or AREAS:
            for figure in import_module(area).run(Path(scratch)):
                met = "yes" if figure.met else "**no**"
                print(f"| {figure.work} | {figure.measured} | {figure.target} | {met} |", flush=True)
