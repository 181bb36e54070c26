"""What was fetched, and what was not."""

from rich.console import Group, RenderableType

from jinlin.core import Fetched
from jinlin.data.messages import t
from jinlin.tui.cards.parts import CAUTION, indented, more, plain

_NAMES_SHOWN = 10


def fetched_card(fetched: Fetched) -> RenderableType:
    """Every skipped address is listed, since each may need something done."""
    count = len(fetched.saved)
    headline = plain(t("fetch.saved", count=count, folder=fetched.folder), "bold")
    names = [plain(saved.path.name) for saved in fetched.saved[:_NAMES_SHOWN]]
    parts: list[RenderableType] = [headline, indented([*names, *more(count - _NAMES_SHOWN)])]
    if fetched.skipped:
        parts.append(plain(t("fetch.skipped", count=len(fetched.skipped)), CAUTION))
    for skipped in fetched.skipped:
        parts += [indented([plain(skipped.path)]), indented([plain(skipped.note, "dim")], 4)]
    return Group(*parts)
