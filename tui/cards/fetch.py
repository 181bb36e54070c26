"""What was fetched, and what was not."""

from rich.console import Group, RenderableType
from rich.padding import Padding

from jinlin.core.messages import explain, t
from jinlin.core.sources.fetch import Fetched
from jinlin.tui.cards.parts import CAUTION, plain

_NAMES_SHOWN = 10


def fetched_card(fetched: Fetched) -> RenderableType:
    """Every skipped address is listed, since each may need something done."""
    count = len(fetched.saved)
    parts: list[RenderableType] = [plain(t("fetch.saved", count=count, folder=fetched.folder), "bold")]
    parts += (_indented(saved.path.name, 2) for saved in fetched.saved[:_NAMES_SHOWN])
    if count > _NAMES_SHOWN:
        parts.append(_indented(t("copies.more", count=count - _NAMES_SHOWN), 2, "dim"))
    if fetched.skipped:
        parts.append(plain(t("fetch.skipped", count=len(fetched.skipped)), CAUTION))
    for skipped in fetched.skipped:
        parts += [_indented(skipped.path, 2), _indented(explain(skipped.note), 4, "dim")]
    return Group(*parts)


def _indented(text: str, cells: int, style: str = "") -> Padding:
    return Padding(plain(text, style), (0, 0, 0, cells), expand=False)
