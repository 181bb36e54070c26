"""The user's corrections, as a list."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from rich.console import Group, RenderableType

from jinlin.core.messages import t
from jinlin.core.store.corrections import Correction
from jinlin.tui.cards.parts import grid, number, plain
from jinlin.tui.cards.talk import shortened

EXAMPLE_LENGTH = 90


def corrections_card(corrections: Sequence[Correction], top: int | None = None) -> RenderableType:
    """The latest `top` of them, by source."""
    parts: list[RenderableType] = [plain(t("corrections.count", count=len(corrections)), "bold")]
    shown = corrections[-top:] if top else corrections
    for source, own in groupby(sorted(shown, key=lambda each: each.source), lambda each: each.source):
        table = grid("", "", "")
        table.columns[0].no_wrap = True
        for each in own:
            table.add_row(plain(each.made[:10], "dim"), plain(each.label, "bold"), plain(_brief(each)))
        parts += [plain(source), table]
    if len(shown) < len(corrections):
        parts.append(plain(t("corrections.more", count=len(corrections) - len(shown)), "dim"))
    return Group(*parts)


def undone_card(undone: Correction, label_title: Callable[[str], str] = str) -> RenderableType:
    return plain(t("corrections.undone", label=label_title(undone.label), example=_brief(undone)))


def _brief(correction: Correction) -> str:
    if correction.is_article:
        return str(correction.example["name"])
    values = (f"{name} {_spelled(value)}" for name, value in correction.example.items() if value is not None)
    return shortened(t("word.comma").join(values), EXAMPLE_LENGTH)


def _spelled(value: Any) -> str:
    return number(value) if isinstance(value, float) else str(value)
