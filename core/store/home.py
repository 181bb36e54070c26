"""Where Jinlin keeps its own files. JINLIN_HOME, when set, holds them all."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path("jinlin", appauthor=False)


def cache_folder() -> Path:
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path("jinlin", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("JINLIN_HOME")
    return Path(home).expanduser() if home else None
