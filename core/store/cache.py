"""Arrays kept between runs. Whatever is missing, stale, damaged or unwritable is simply worked out again."""

import hashlib
import time
from contextlib import suppress
from pathlib import Path

import numpy as np

from jinlin.core.sources.atomic import replacing
from jinlin.core.store.home import cache_folder

Arrays = dict[str, np.ndarray]

_FORMAT = 5  # raise it when a change to reading, tokenizing or fitting would make stored arrays wrong
_DRAFT_SECONDS = 3600


def digest(*parts: object) -> str:
    found = hashlib.sha256()
    for part in (_FORMAT, *parts):
        found.update(part.tobytes() if isinstance(part, np.ndarray) else ascii(part).encode())
    return found.hexdigest()[:32]


def load(name: str, key: str) -> Arrays | None:
    """What was last saved under the name, if it was saved with this key."""
    # The zip's checksums catch damage, which then surfaces as almost any type of error.
    with suppress(Exception), _path(name).open("rb") as file, np.load(file, allow_pickle=False) as stored:
        if stored["key"] == key:
            return dict(stored)
    return None


def save(name: str, key: str, arrays: Arrays) -> None:
    path = _path(name)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds the words of private files
        with replacing(path) as draft:
            np.savez(draft, allow_pickle=False, key=key, **arrays)
        for abandoned in path.parent.glob(".jinlin-*"):  # by a process that was killed
            if time.time() - abandoned.stat().st_mtime > _DRAFT_SECONDS:
                abandoned.unlink()


def _path(name: str) -> Path:
    return cache_folder() / "libraries" / f"{name}.npz"
