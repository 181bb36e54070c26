"""Opening a table, and changing how it is read."""

import re
from dataclasses import asdict, replace
from typing import Any

from jinlin.core.errors import InputError
from jinlin.core.sources.sheets.sheet import UNNAMED
from jinlin.core.store.corrections import source_key
from jinlin.core.store.preferences import remember_source
from jinlin.core.workspace.table.opened import OpenTable, TableOptions, open_table
from jinlin.tui.cards.parts import notes_card
from jinlin.tui.cards.tables.reading import name_title, table_card
from jinlin.tui.dialogue.questions import Choose
from jinlin.tui.dialogue.session import words
from jinlin.tui.dialogue.step import Action, NotUnderstood, Request, Step, reply
from jinlin.tui.dialogue.tables.step import TableStep
from jinlin.tui.dialogue.understanding.names import column_meanings, mentioned
from jinlin.tui.dialogue.understanding.sentences import read_answers

_COMMAND_WORDS = re.compile(r"\bthe label\b")  # which may be a heading too


def open_with(step: Step, source: str | None, saved: dict[str, Any]) -> Step:
    """`saved` holds TableOptions' fields, as the command line or the recent list gives them."""
    options: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in saved.items()
    }
    options["encoding"] = step.session.choices.encoding or options.get("encoding")
    return _open(step, source, TableOptions(**options))


def answer_on_sample(step: Step, text: str) -> Step | None:
    """A sentence about a date, typed straight at the menu."""
    opened = open_table(None, TableOptions(), step.session.progress)
    if not read_answers(text, opened.table.columns, ()):
        raise NotUnderstood
    return _begin(step, opened).hear(text)


def _open(step: Step, source: str | None, options: TableOptions) -> Step:
    try:
        opened = open_table(source, options, step.session.progress)
    except InputError as error:
        if error.note.code not in ("which_sheet", "which_label"):
            raise
        field = error.note.code.removeprefix("which_")
        names = error.note.details["sheets" if field == "sheet" else "candidates"]

        def then(name: str) -> Step:
            return _open(
                step,
                source,
                replace(options, sheet=name) if field == "sheet" else replace(options, label=name),
            )

        first_cells = error.note.details.get("first_cells", {})

        def title(name: str) -> str:
            """A column with no heading is known by what it holds."""
            cell = first_cells.get(name) if name.startswith(UNNAMED) else None
            return f"{name_title(name)} ({cell[:15]}{'…' * (len(cell) > 15)})" if cell else name_title(name)

        return Choose(step, words(f"ask.{field}"), {name: name for name in names}, then, title, then)
    interview = _begin(step, opened)
    if source:
        remember_source(source_key(source), asdict(options))
    return interview


def _begin(step: Step, opened: OpenTable) -> Step:
    from jinlin.tui.dialogue.tables.interview import Interview  # which offers the way back here

    interview = Interview(step.session, opened)
    notes = interview.model().notes
    if opened.is_sample and not (opened.options.ignore or opened.options.label):
        step.session.say("chat.dating_sample", "dim")
    else:
        step.session.show(lambda: table_card(opened))
    if notes:
        step.session.show(lambda: notes_card(notes))
    return interview


class Columns(TableStep):
    """How the table was read, with the ways to read it otherwise."""

    def __init__(self, step: TableStep) -> None:
        super().__init__(step.session, step.opened)
        self.origin = step
        self.session.show(lambda: table_card(self.opened))

    def actions(self) -> list[Action]:
        return [*reading_actions(self, listed=True), reply("back", lambda _: self.origin)]


def reading_actions(step: TableStep, listed: bool = False) -> list[Action]:
    opened, options = step.opened, step.opened.options
    used = [column.name for column in step.columns]
    other_names = {text: used[at] for text, at in column_meanings(step.columns).items()}

    def reopen(**changes: Any) -> Step:
        return _open(step, opened.source, replace(options, **changes))

    def without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
        return tuple(each for each in names if each != name)

    def label(name: str) -> Step:
        return reopen(label=name, use=without(options.use, name), ignore=without(options.ignore, name))

    def use(name: str) -> Step:
        return reopen(use=(*options.use, name), ignore=without(options.ignore, name))

    def ignore(name: str) -> Step:
        return reopen(ignore=(*options.ignore, name), use=without(options.use, name))

    def header(request: Request) -> Step:
        return reopen(header=not opened.reading.header_line, label=None, use=(), ignore=())

    def ask(intent: str, names: list[str], then: Any) -> Action:
        meanings = {name: name for name in names}
        meanings |= {text: name for text, name in other_names.items() if name in meanings}
        question = Choose(step, words(f"ask.{intent}"), meanings, then, name_title, then)

        def act(request: Request) -> Step | None:
            name = None if request.argument else mentioned(_COMMAND_WORDS.sub("", request.text), meanings)
            return question.answered_by(request) if name is None else then(name)

        return reply(intent, act, listed)

    return [
        ask("label", list(opened.all_columns), label),
        *([ask("use", list(opened.left_out), use)] if opened.left_out else []),
        *([ask("ignore", used, ignore)] if len(used) > 1 else []),
        reply("header", header, listed),
    ]
