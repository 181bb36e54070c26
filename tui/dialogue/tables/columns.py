"""How a table was read, and the ways to read it otherwise."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from jinlin.core import ChoiceNeeded, name_title
from jinlin.tui.cards.tables.reading import table_card
from jinlin.tui.cards.talk import shortened
from jinlin.tui.dialogue.questions import Choose, Then
from jinlin.tui.dialogue.session import words
from jinlin.tui.dialogue.step import Action, Request, Step, reply
from jinlin.tui.dialogue.tables.step import TableStep
from jinlin.tui.dialogue.understanding.names import column_meanings, mentioned

_COMMAND_WORDS = re.compile(r"\bthe label\b")  # removed from a request, since a column may be named "label"


class Columns(TableStep):
    def __init__(self, origin: TableStep) -> None:
        super().__init__(origin.subject)
        self.origin, self.given = origin, origin.given

    def work(self) -> None:
        self.session.show(partial(table_card, self.opened))

    def actions(self) -> list[Action]:
        return [*reading_actions(self, listed=True), reply("back", lambda _: self.origin)]


def ask_choice(step: Step, needed: ChoiceNeeded, then: Callable[[dict[str, str]], Step]) -> Step:
    """Which sheet, or which label."""

    def chosen(name: str) -> Step:
        return then({needed.option: name})

    def title(name: str) -> str:
        sample = needed.choices[name]
        return f"{name_title(name)} ({shortened(sample, 15)})" if sample else name_title(name)

    names = {name: name for name in needed.choices}
    return Choose(step, words(f"ask.{needed.option}"), names, chosen, title, other=chosen)


def reading_actions(step: TableStep, listed: bool = False) -> list[Action]:
    opened, options, used = step.opened, step.opened.options, step.opened.table.names
    other_names = {text: used[at] for text, at in column_meanings(step.columns).items()}

    def reopen(**changes: Any) -> Step:
        try:
            changed = opened.with_options(progress=step.session.progress, **changes)
        except ChoiceNeeded as needed:
            return ask_choice(step, needed, lambda chosen: reopen(**changes | chosen))
        return replace(step.subject, opened=changed).begin(step.given, opened)

    def without(name: str) -> dict[str, Any]:
        lists = {"use": options.use, "ignore": options.ignore}
        return {field: tuple(each for each in names if each != name) for field, names in lists.items()}

    def ask(intent: str, names: list[str], then: Then) -> Action:
        meanings = {name: name for name in names}
        meanings |= {text: name for text, name in other_names.items() if name in meanings}
        question = Choose(step, words(f"ask.{intent}"), meanings, then, name_title, then)

        def act(request: Request) -> Step | None:
            name = None if request.argument else mentioned(_COMMAND_WORDS.sub("", request.text), meanings)
            return question.answered_by(request) if name is None else then(name)

        return reply(intent, act, listed)

    left_out, has_header = list(opened.reading.left_out), bool(opened.reading.header_line)
    use = ask("use", left_out, lambda name: reopen(**without(name) | {"use": (*options.use, name)}))
    ignore = ask("ignore", used, lambda name: reopen(**without(name) | {"ignore": (*options.ignore, name)}))
    return [
        ask("label", list(opened.reading.names), lambda name: reopen(label=name, **without(name))),
        *[use] * bool(left_out),
        *[ignore] * (len(used) > 1),
        reply("header", lambda _: reopen(header=not has_header, label=None, use=(), ignore=()), listed),
    ]
