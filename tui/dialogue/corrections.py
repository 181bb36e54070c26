"""Listing, undoing, exporting and forgetting corrections."""

from functools import partial

from jinlin.core import Source, corrections_for, forget_corrections, undo_correction
from jinlin.tui.cards.corrections import corrections_card, undone_card
from jinlin.tui.dialogue.questions import Choose, Confirm, export_action
from jinlin.tui.dialogue.session import words
from jinlin.tui.dialogue.step import Action, Step, reply
from jinlin.tui.exports.corrections import corrections_export

LISTED = 10


def correction_actions(step: Step) -> list[Action]:
    return [
        Action("corrections", lambda _: Corrections(step)),
        Action("undo", lambda _: undo(step)),
        Action("forget", lambda _: _forget(step)),
    ]


def undo(step: Step) -> None:
    undone = undo_correction(step.source())
    step.session.corrections_made += 1
    step.session.show(lambda: undone_card(undone, step.label_title))


class Corrections(Step):
    """Those of the open table or library, or all of them."""

    def __init__(self, parent: Step) -> None:
        super().__init__(parent.session, parent)
        self.origin: Step = parent.origin if isinstance(parent, Corrections) else parent

    def enter(self) -> Step | None:
        """An empty list is an error at first, and leads back once the last correction has been undone."""
        self.corrections = corrections = corrections_for(self.source(), required=self.state is None)
        if not corrections:
            return self.origin
        self.session.show(lambda: corrections_card(corrections, LISTED))
        return None

    def actions(self) -> list[Action]:
        return [
            reply("undo", lambda _: undo(self)),
            export_action(self, partial(corrections_export, self.corrections)),
            reply("forget", lambda _: _forget(self)),
            reply("back", lambda _: self.origin),
        ]


def _forget(step: Step) -> Step:
    stored = (each.source for each in corrections_for(step.source(), required=True))
    sources = {str(each): Source(each.path, each.sheet) for each in stored}  # by name alone

    def forget(source: Source) -> Step:
        step.session.say("corrections.forgotten", count=forget_corrections(source), source=source)
        step.session.corrections_made += 1
        return step

    def confirm(name: str) -> Step:
        question = words("ask.forget", count=len(corrections_for(sources[name])), source=sources[name])
        return Confirm(step, question, lambda _: forget(sources[name]))

    if len(sources) == 1:
        return confirm(next(iter(sources)))
    return Choose(step, words("ask.forget_which"), {name: name for name in sources}, confirm)
