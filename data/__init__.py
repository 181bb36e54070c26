"""Samples, the dating description and the message catalogues."""

from pathlib import Path

DATA_FOLDER = Path(__file__).parent
SAMPLE_LIBRARY = str(DATA_FOLDER / "articles")
SAMPLE_PAIR = [f"{SAMPLE_LIBRARY}/sport/marathon.txt", f"{SAMPLE_LIBRARY}/sport/marathon-reprint.txt"]
