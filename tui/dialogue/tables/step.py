"""What every step on an open table shares."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from jinlin.core import Column, InputError, OpenTable, Options, Source, Value, remember_source
from jinlin.data.messages import t
from jinlin.tui.cards.tables.reading import table_card, table_title
from jinlin.tui.dialogue.questions import Choose, Then
from jinlin.tui.dialogue.session import Session, Words
from jinlin.tui.dialogue.step import Step
from jinlin.tui.dialogue.understanding.names import find_label

# The values of a case so far, by column, with None for a skipped one.
Given = Mapping[int, Value]


@dataclass(frozen=True)
class Subject:
    """The table that is talked about, as one step hands it to the next."""

    session: Session
    opened: OpenTable
    applied: Options  # the session's options when `opened` was last brought up to date
    interview: Callable[["Subject", Given], Any]  # `Interview`; importing it here would be circular

    def begin(self, given: Given, earlier: OpenTable | None = None) -> Step:
        """Tells how the table was read, and goes on with whatever of an earlier reading's case still fits."""
        opened, session = self.opened, self.session
        if opened.is_sample and not earlier:
            session.say("chat.dating_sample", "dim")
        else:
            session.show(lambda: table_card(opened))
        session.warn(opened.model(session.progress).notes)
        if opened.source and not opened.is_sample:
            remember_source(opened.source.path, opened.options)
        return self.interview(self, _carried(given, earlier, opened) if earlier else given)


class TableStep(Step):
    given: Given = {}  # noqa: RUF012
    holds_case = True  # if so, a new reading of the table leads back to the interview

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject.session)
        self.subject = subject

    @property
    def opened(self) -> OpenTable:
        return self.subject.opened

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.opened.columns

    def enter(self) -> Step | None:
        earlier, session = self.opened, self.session
        changes = session.options.since(self.subject.applied, "table")
        if earlier.is_sample:
            changes.pop("encoding", None)  # it is for the user's own files
        opened = earlier.with_options(progress=session.progress, **changes)
        self.subject = replace(self.subject, opened=opened, applied=session.options)
        is_reread = opened.reading is not earlier.reading
        return self.subject.begin(self.given, earlier) if is_reread and self.holds_case else self.work()

    def work(self) -> Step | None:
        """`enter`, once the table is under the options in force."""

    def title(self) -> str:
        return f"{table_title(self.opened)} · {t('table.rows', count=len(self.opened))}"

    def source(self) -> Source | None:
        return self.opened.source

    def label_title(self, label: str) -> str:
        return self.opened.target.title(label)

    def ask_label(self, question: Words, then: Then) -> Choose:
        target = self.opened.target
        return Choose(
            self, question, target.names, then, target.title, lambda text: then(find_label(text, target))
        )


def _carried(given: Given, earlier: OpenTable, opened: OpenTable) -> Given:
    """The values that fit a new reading. Columns are matched by position, as their names may have changed."""
    places = {opened.reading.names.index(name): index for index, name in enumerate(opened.table.names)}
    carried: dict[int, Value] = {}
    for old, value in given.items():
        index = places.get(earlier.reading.names.index(earlier.columns[old].name))
        with suppress(InputError):
            carried |= {} if index is None else {index: opened.columns[index].read(value)}
    return carried if any(value is not None for value in carried.values()) else {}
