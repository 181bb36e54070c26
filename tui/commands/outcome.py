"""What a command hands back to be printed and saved."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rich.console import RenderableType

from jinlin.core import Note
from jinlin.tui.exports.files import Export

TOP = 10  # results shown, without --top
Json = dict[str, Any]


class Outcome(NamedTuple):
    shown: Json | RenderableType
    notes: Sequence[Note] = ()
    export: Export | None = None
