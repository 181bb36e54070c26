"""The conversation's own cards: questions, echoes, progress and the list of commands."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from jinlin.data.messages import t
from jinlin.tui.cards.parts import ACCENT, class_mark, grid, plain

ECHO_LENGTH = 160
OPENING_LENGTH = 110
_BAR_WIDTH = 20
_EMBLEM = "  ▲ ▲    ■ ■ \n▲  ▲ ◆  ■   ■\n ●   ▲    ■  \n● ● ●        "


def welcome_card() -> RenderableType:
    emblem = plain(_EMBLEM)
    for glyph, colour in map(class_mark, range(3)):
        emblem.highlight_words([glyph], colour)
    name = plain("Jinlin 近邻", f"bold {ACCENT}")
    card = grid("", "", rows=[(emblem, Group(name, plain(t("chat.about")), plain(t("chat.tips"), "dim")))])
    card.columns[0].no_wrap = True
    return card


def title_card(parts: Iterable[str]) -> RenderableType:
    line = Table.grid(expand=True, padding=(0, 0, 0, 1))
    line.add_column(ratio=1, no_wrap=True, overflow="ellipsis")
    title = Text(" · ").join([plain(t("chat.name"), "bold"), *map(plain, filter(None, parts))])
    line.add_row(title, plain(t("chat.language"), "dim"))
    return line


def bulleted(card: RenderableType) -> RenderableType:
    message = Table.grid()
    message.add_column(width=2)
    message.add_column(overflow="fold")
    message.add_row(plain("●", ACCENT), card)
    return message


def question_card(question: str, detail: str = "", count: str = "") -> Text:
    card = Text.assemble(plain(f"{count}  " if count else "", ACCENT), plain(question, "bold"))
    return card.append_text(plain(f"  {detail}", "dim")) if detail else card


def shortened(text: str, length: int = ECHO_LENGTH) -> str:
    """The start of a text, on one line."""
    return " ".join(text[:length].split()) + "…" * (len(text) > length)


def with_opening(card: RenderableType, text: str) -> RenderableType:
    """Adds the article's first words, by which a reviewer can judge its category."""
    return Group(card, plain(f"“{shortened(text.strip(), OPENING_LENGTH)}”", "italic"))


def commands_card(commands: Iterable[str]) -> RenderableType:
    return grid("", "", rows=((plain(f"/{name}", ACCENT), plain(t(f"command.{name}"))) for name in commands))


def progress_card(stage: str, done: int, total: int) -> Text:
    line = plain(t(f"stage.{stage}").rstrip("…") + "…")
    if total:
        filled = min(_BAR_WIDTH, _BAR_WIDTH * done // total)
        line.append_tokens([("  " + "━" * filled, ACCENT), ("─" * (_BAR_WIDTH - filled), "dim")])
        line.append(f" {done:,}/{total:,}")
    return line
