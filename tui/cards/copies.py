"""The copies in a folder: pairs, identical files and common text."""

import math
from collections.abc import Callable, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from jinlin.core import MAX_DOCUMENT_FREQUENCY, Copies
from jinlin.data.messages import t
from jinlin.tui.cards.library import skipped_card
from jinlin.tui.cards.parts import grid, more, percent, plain
from jinlin.tui.cards.talk import shortened

_NAMES_SHOWN = 3
_CHARACTERS_SHOWN = 60


def copies_card(copies: Copies, top: int = 10, with_pairs: bool = True) -> RenderableType:
    """`with_pairs` is off in the chat, which lists the pairs as replies."""
    parts: list[RenderableType] = [plain(headline(copies), "bold")]
    few = math.ceil(top / 3) if copies.pairs else top  # the pairs should not scroll out of sight
    if copies.pairs and with_pairs:
        parts += [_pairs(copies, top), *more(len(copies.pairs) - top)]
    if copies.groups:
        groups = grid("", "", rows=map(_files_row, copies.groups[:few]), right=[0])
        parts += [plain(t("copies.groups_title"), "bold"), groups, *more(len(copies.groups) - few)]
    if copies.common:
        title = plain(t("copies.common_title", count=MAX_DOCUMENT_FREQUENCY), "bold")
        rows = (_files_row(one.paths, one.text) for one in copies.common[:few])
        parts += [title, grid("", "", rows=rows, right=[0]), *more(len(copies.common) - few)]
    if (with_pairs and len(copies.pairs) > top) or max(len(copies.groups), len(copies.common)) > few:
        parts.append(plain(t("copies.see_all"), "dim"))
    parts.append(skipped_card(copies.skipped))
    return Group(*parts, *(plain(sentence, "dim") for sentence in scope(copies)))


def headline(copies: Copies) -> str:
    counts = {"pairs": len(copies.pairs), "groups": len(copies.groups), "common": len(copies.common)}
    findings = [t(f"copies.{kind}", count=count) for kind, count in counts.items() if count]
    files = t("copies.files", count=len(copies.files))
    return t("copies.found", files=files, findings=findings) if findings else t("copies.none", files=files)


def scope(copies: Copies) -> list[str]:
    template = [t("copies.template", name=copies.template.name)] if copies.template else []
    return [*template, t("copies.scope", folder=copies.root.name or copies.root)]


def pair_namer(copies: Copies) -> Callable[[str], str]:
    """Names a file of a pair, with the number of identical files that it stands for."""
    twins = {group[0]: len(group) - 1 for group in copies.groups}
    return lambda path: t("copies.with_identical", name=path, count=twins[path]) if path in twins else path


def _pairs(copies: Copies, top: int) -> Table:
    copied = t("copies.copied")
    table = grid("", t("copies.file"), copied, t("copies.other_file"), copied, right=[0, 2, 4])
    name = pair_namer(copies)
    for rank, pair in enumerate(copies.pairs[:top], 1):
        of_a, of_b = (plain(percent(share), "bold") for share in pair.copied)
        table.add_row(plain(rank, "dim"), plain(name(pair.a)), of_a, plain(name(pair.b)), of_b)
    return table


def _files_row(paths: Sequence[str], common_text: str = "") -> tuple[Text, Text]:
    """The number of files and a few of their names, under the text that they share if there is one."""
    names = t("word.comma").join([*paths[:_NAMES_SHOWN], *["…"] * (len(paths) > _NAMES_SHOWN)])
    quote = plain(f"“{shortened(common_text, _CHARACTERS_SHOWN)}”\n")
    files = quote + plain(names, "dim") if common_text else plain(names)
    return plain(t("copies.in_files", count=len(paths))), files
