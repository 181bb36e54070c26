"""The questions that every job needs: yes or no, one of several, and which file."""

from collections.abc import Callable, Mapping
from pathlib import Path

from rich.console import RenderableType

from jinlin.core import InputError
from jinlin.data.messages import t
from jinlin.tui.cards.parts import CAUTION
from jinlin.tui.cards.talk import question_card
from jinlin.tui.dialogue.session import Words, words
from jinlin.tui.dialogue.step import Act, Action, NotUnderstood, Request, Step, choice, reply
from jinlin.tui.dialogue.understanding.intents import verdicts_in
from jinlin.tui.dialogue.understanding.names import mentioned, named
from jinlin.tui.dialogue.understanding.paths import as_path, exists, find_paths, read_paths
from jinlin.tui.exports.files import AlreadyExists, Export

Then = Callable[[str], Step | None]


class Question(Step):
    detail = ""  # a catalogue key for what is said beside the question

    def __init__(self, parent: Step, question: Words) -> None:
        super().__init__(parent.session, parent)
        self.question = question

    def prompt(self) -> RenderableType:
        return question_card(self.question(), t(self.detail) if self.detail else "")


class Confirm(Question):
    numbered = False
    hint = "hint.confirm"

    def __init__(self, parent: Step, question: Words, yes: Act, no: Act | None = None) -> None:
        super().__init__(parent, question)
        self.yes, self.no = yes, no or (lambda _: parent)

    def actions(self) -> list[Action]:
        return [reply("yes", self.yes), reply("no", self.no)]


class Choose(Question):
    """One of several names. A text that is none of them goes to `other`, if that is given."""

    numbered = False
    hint = "hint.choose"

    def __init__(
        self,
        parent: Step,
        question: Words,
        names: Mapping[str, str],
        then: Then,
        title: Callable[[str], str] = str,
        other: Then | None = None,
    ) -> None:
        """`names` leads from every way of saying a choice to the choice itself."""
        super().__init__(parent, question)
        self.names, self.then, self.choice_title, self.other = names, then, title, other

    def actions(self) -> list[Action]:
        return [choice(name, self.then, self.choice_title) for name in dict.fromkeys(self.names.values())]

    def claims(self, text: str) -> bool:
        return named(text, self.names) is not None

    def hear(self, text: str) -> Step | None:
        if (name := mentioned(text, self.names)) is not None:
            return self.then(name)
        if self.other:
            return self.other(text)
        raise NotUnderstood

    def answered_by(self, request: Request) -> Step | None:
        """A slash command's argument saves asking."""
        return self.hear(request.argument) if request.argument else self

    def corrected_by(self, request: Request) -> Step | None:
        """As `answered_by`, but a sentence that ends in a name, like "no, it is sport", also saves asking."""
        found = (named(ending, self.names) for ending in verdicts_in(request.text))
        name = next((each for each in found if each is not None), None)
        return self.answered_by(request) if name is None else self.then(name)


class AskPath(Question):
    wants_path = True
    hint = "hint.path"
    detail = "ask.how_path"

    def __init__(
        self, parent: Step, question: Words, then: Then, folders: bool = False, sample: Act | None = None
    ) -> None:
        super().__init__(parent, question)
        self.then, self.folders, self.sample = then, folders, sample

    def actions(self) -> list[Action]:
        browse = [reply("browse", self.browse), Action("open", self._open)] if self.session.screens else []
        return browse + ([reply("samples", self.sample)] if self.sample else [])

    def claims(self, text: str) -> bool:
        return not text.isdigit() and text != "/" and exists(text)

    def hear(self, text: str) -> Step | None:
        return self.take_paths(read_paths(text) or find_paths(text) or [as_path(text)])

    def take_paths(self, paths: list[str]) -> Step | None:
        if len(paths) > 1:
            raise InputError("one_path", count=len(paths))
        return self.then(paths[0])

    def answered_by(self, request: Request) -> Step | None:
        """A path in the request saves asking."""
        return self.take_paths(request.paths) if request.paths else self

    def browse(self, request: Request) -> Step | None:
        path = self.session.screens and self.session.screens.pick(self.question, self.folders)
        return self.take_paths([path]) if path else None

    def _open(self, request: Request) -> Step | None:
        return self.take_paths(request.paths) if request.paths else self.browse(request)


class AskWhereToSave(AskPath):
    """A file is replaced only after a yes."""

    detail = "ask.how_save"

    def __init__(self, parent: Step, export: Export) -> None:
        super().__init__(parent, words("ask.save"), self._save)
        self.export = export

    def actions(self) -> list[Action]:
        return [Action("yes", lambda _: self._save(self.export.name), lambda: self.export.name)]

    def _save(self, name: str, replace: bool = False) -> Step | None:
        if self.parent and self.parent.state != self.session.state:  # the result is about to change
            self.session.say("chat.not_saved", CAUTION)
            return self.parent
        path = Path(name) / self.export.name if exists(name) and Path(name).is_dir() else Path(name)
        path = path if path.suffix else path.with_suffix(Path(self.export.name).suffix)
        try:
            self.export.save(path, replace)
        except AlreadyExists:
            return Confirm(self, words("ask.replace", path=path), lambda _: self._save(name, True))
        self.session.say("note.exported", path=path.resolve())
        return self.parent


def export_action(step: Step, export: Callable[[], Export], listed: bool = True) -> Action:
    return reply("export", lambda request: AskWhereToSave(step, export()).answered_by(request), listed)
