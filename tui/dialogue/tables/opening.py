"""Opening a table."""

from typing import Any

from jinlin.core import ChoiceNeeded, open_table
from jinlin.tui.dialogue.step import NotUnderstood, Step
from jinlin.tui.dialogue.tables.columns import ask_choice
from jinlin.tui.dialogue.tables.interview import Interview
from jinlin.tui.dialogue.tables.step import Subject
from jinlin.tui.dialogue.understanding.sentences import read_answers


def opened_table(step: Step, source: str | None, reading: dict[str, Any]) -> Step:
    try:
        return _subject(step, source, reading).begin({})
    except ChoiceNeeded as needed:
        return ask_choice(step, needed, lambda chosen: opened_table(step, source, reading | chosen))


def answer_on_sample(step: Step, text: str) -> Step | None:
    """A sentence about a date, typed straight at the menu."""
    subject = _subject(step, None, {})
    if not read_answers(text, subject.opened.columns, ()):
        raise NotUnderstood
    return subject.begin({}).entered().hear(text)


def _subject(step: Step, source: str | None, reading: dict[str, Any]) -> Subject:
    session = step.session
    opened = open_table(source, progress=session.progress, **reading | session.options.since(job="table"))
    return Subject(session, opened, session.options, Interview)
