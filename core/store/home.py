"""Where Jinlin keeps its own files. JINLIN_HOME, when set, holds them all."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path("jinlin", appauthor=False)


def cache_folder() -> Path:
    return home / "cache" if (home := _home()) else platformdirs.user_cache_path("jinlin", appauthor=False)


def _home() -> Path | None:
    return Path(home).expanduser() if (home := os.environ.get("JINLIN_HOME")) else None
