"""The conversation on plain lines, for pipes and screen readers."""

import os
import select
import sys
from collections.abc import Iterator
from itertools import takewhile

from jinlin.core import Options, silent
from jinlin.data.messages import printable, t
from jinlin.tui.cards.parts import plain
from jinlin.tui.cards.talk import shortened
from jinlin.tui.commands.console import show
from jinlin.tui.dialogue.conversation import Conversation
from jinlin.tui.dialogue.session import Session
from jinlin.tui.dialogue.step import Action, Opening, Step

ROWS_SHOWN = 20
_PASTE_GAP_SECONDS = 0.05


def talk(options: Options, opening: Opening | None) -> None:
    conversation = Conversation(Session(lambda card: show(card()), silent, None, options))
    if opening:
        # A source that fails ends the run: lines meant for it must not be read as replies to the menu.
        conversation.go_to(opening(conversation.step))
    lines = (line.rstrip("\r\n").removeprefix("\ufeff") for line in sys.stdin)
    while not conversation.ended:
        _ask(conversation.step)
        text = _next_text(lines, conversation.step)
        if text is None:
            print()
            break
        if not sys.stdin.isatty():
            print(printable(shortened(text)))
        conversation.hear(text)
        print()


def _ask(step: Step) -> None:
    show(step.prompt())
    for row in step.rows[:ROWS_SHOWN]:
        print(" ", _spelled(row))
    if len(step.rows) > ROWS_SHOWN:
        print(" ", t("word.more", count=len(step.rows) - ROWS_SHOWN))
    if step.replies:
        print(" ", "  ".join(f"[{_spelled(action)}]" for action in step.replies))
    if step.wants_path and step.takes_text:
        show(plain(t("chat.how_to_paste"), "dim"))
    print("> ", end="", flush=True)


def _spelled(action: Action) -> str:
    return printable(f"{action.key} {action.label() if action.label else ''}".strip())


def _next_text(lines: Iterator[str], step: Step) -> str | None:
    text = next((line for line in lines if line.strip()), None)
    if text is not None and text.strip() == "/paste":
        return "\n".join(takewhile(lambda line: line.strip() != ".", lines))
    # On a terminal, lines that arrive together were pasted together.
    while text and step.wants_path and step.takes_text and _line_is_waiting():
        text += "\n" + next(lines, "")
    return text


def _line_is_waiting() -> bool:
    on_terminal = os.name == "posix" and sys.stdin.isatty()
    return on_terminal and bool(select.select([sys.stdin], [], [], _PASTE_GAP_SECONDS)[0])
