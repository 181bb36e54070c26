"""The line shown while long work runs."""

from rich.text import Text

from jinlin.core.messages import t
from jinlin.tui.cards.parts import ACCENT, plain

WIDTH = 20


def progress_card(stage: str, done: int, total: int) -> Text:
    line = plain(t(f"stage.{stage}").rstrip("…") + "…")
    if total:
        filled = min(WIDTH, WIDTH * done // total)
        line.append_tokens([("  " + "━" * filled, ACCENT), ("─" * (WIDTH - filled), "dim")])
        line.append(f" {done:,}/{total:,}")
    return line
