"""The user's corrections, as a list."""

from collections.abc import Callable, Sequence
from itertools import groupby

from rich.console import Group, RenderableType

from jinlin.core import Correction, SourceKind
from jinlin.data.messages import t
from jinlin.tui.cards.parts import grid, more, plain
from jinlin.tui.cards.talk import shortened

EXAMPLE_LENGTH = 90


def corrections_card(corrections: Sequence[Correction], top: int | None = None) -> RenderableType:
    """The latest `top` of them, by source."""
    parts: list[RenderableType] = [plain(t("corrections.count", count=len(corrections)), "bold")]
    shown = corrections[-top:] if top else corrections
    for source, own in groupby(sorted(shown, key=_heading), _heading):
        rows = ((plain(one.made[:10], "dim"), plain(one.label, "bold"), plain(_brief(one))) for one in own)
        table = grid("", "", "", rows=rows)
        table.columns[0].no_wrap = True
        parts += [plain(source), table]
    return Group(*parts, *more(len(corrections) - len(shown)))


def undone_card(undone: Correction, label_title: Callable[[str], str] = str) -> RenderableType:
    took_back = t("corrections.undone", label=label_title(undone.label), example=_brief(undone))
    return Group(plain(took_back), plain(_heading(undone), "dim"))


def correction_json(correction: Correction) -> dict[str, object]:
    return vars(correction) | vars(correction.source) | {"source": str(correction.source)}


def _heading(correction: Correction) -> str:
    source, column = str(correction.source), correction.label_column
    return t("corrections.of_column", source=source, column=column) if column else source


def _brief(correction: Correction) -> str:
    if correction.kind is SourceKind.LIBRARY:
        return str(correction.example["name"])
    given = ((name, value) for name, value in correction.example.items() if value is not None)
    values = (f"{name} {one:.12g}" if isinstance(one, float) else f"{name} {one}" for name, one in given)
    return shortened(t("word.comma").join(values), EXAMPLE_LENGTH)
