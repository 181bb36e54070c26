"""The language, the theme and the recent sources, kept between runs."""

import json
from contextlib import suppress
from typing import Any

from jinlin.core.options import TABLE_OPENING, Options
from jinlin.core.sources.atomic import replacing
from jinlin.core.store.home import data_folder

RECENT_LIMIT = 3


def preference(name: str, default: Any) -> Any:
    value = _load().get(name)
    return value if isinstance(value, type(default)) else default


def save_preference(name: str, value: Any) -> None:
    # A preference that cannot be saved is no reason to stop the conversation.
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        with replacing(data_folder() / "settings.json") as draft:
            draft.write_text(json.dumps(_load() | {name: value}, indent=1), encoding="utf-8")


def recent_sources() -> dict[str, dict[str, Any]]:
    """Tables and folders, newest first, each with the options that it was opened with."""
    return dict(preference("recent", {}))


def remember_source(source: str, opened_with: Options) -> None:
    options = {name: value for name, value in opened_with.since().items() if name in TABLE_OPENING}
    others = [entry for entry in recent_sources().items() if entry[0] != source]
    save_preference("recent", dict([(source, options), *others][:RECENT_LIMIT]))


def _load() -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((data_folder() / "settings.json").read_bytes()))
    return {}
