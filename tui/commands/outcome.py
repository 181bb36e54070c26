"""What a command hands back to be printed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from jinlin.core.errors import Note
from jinlin.tui.cards.parts import Card


@dataclass(frozen=True)
class Outcome:
    """Only one of the card and the JSON is ever built."""

    card: Card
    json: Callable[[], dict[str, Any]]
    notes: Sequence[Note] = ()
