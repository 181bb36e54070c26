"""The opening menu, and the jobs that can be started from anywhere.

Each job's module is imported when it starts, so that the first question waits for no numerical library.
"""

from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any

from rich.console import RenderableType

from jinlin.core import NUMERAL, InputError, is_address, recent_sources, tidy
from jinlin.data.messages import t
from jinlin.tui.cards.talk import question_card
from jinlin.tui.dialogue.corrections import correction_actions
from jinlin.tui.dialogue.questions import AskPath
from jinlin.tui.dialogue.session import words
from jinlin.tui.dialogue.step import Action, NotUnderstood, Request, Step, reply
from jinlin.tui.dialogue.understanding.intents import is_article
from jinlin.tui.dialogue.understanding.paths import exists, is_folder, names_table_or_folder

_TABLE_OR_ARTICLE = (".txt", "")


class Menu(Step):
    takes_text = True
    hint = "hint.menu"

    def prompt(self) -> RenderableType:
        return question_card(t("ask.menu"))

    def actions(self) -> list[Action]:
        jobs = [action for action in job_actions(self) if action.label]
        recent = [self._recent(source, reading) for source, reading in recent_sources().items()]
        # Intents are dropped, so that a case which mentions a word like "date" reaches `hear` first.
        return [Action("", action.act, action.label) for action in jobs] + recent

    def hear(self, text: str) -> Step | None:
        if is_article(text):
            return _ask_first_article(self).hear(text)
        if NUMERAL.search(tidy(text)) and not text.isdigit():
            from jinlin.tui.dialogue.tables.opening import answer_on_sample

            return answer_on_sample(self, text)
        raise NotUnderstood

    def _recent(self, source: str, reading: dict[str, Any]) -> Action:
        label = words("reply.recent", name=PurePath(source).name or source)
        return Action("", lambda _: open_source(self, source, reading), label)


def job_actions(step: Step) -> list[Action]:
    table = AskPath(step, words("ask.table"), lambda path: open_source(step, path, {}))

    def folder(request: Request) -> Step | None:
        from jinlin.tui.dialogue.articles.library import ask_for_library

        return ask_for_library(step).answered_by(request)

    def copies(request: Request) -> Step | None:
        from jinlin.tui.dialogue.articles.copies import ask_for_copies

        return ask_for_copies(step).answered_by(request)

    def fetch(request: Request) -> Step | None:
        from jinlin.tui.dialogue.articles.fetch import AskAddresses

        return AskAddresses(step).answered_by(request)

    def anything(request: Request) -> Step | None:
        question = AskPath(step, words("ask.anything"), lambda path: open_paths(step, [path]), folders=True)
        if request.paths:
            return open_paths(step, request.paths)
        return question.browse(request) if step.session.screens else question

    return [
        reply("dating", lambda request: open_source(step, next(iter(request.paths), None), {})),
        reply("compare", lambda request: _ask_first_article(step).answered_by(request)),
        reply("table", table.answered_by),
        reply("folder", folder),
        Action("copies", copies),
        Action("fetch", fetch),
        Action("open", anything),
        *correction_actions(step),
    ]


def open_source(step: Step, source: str | None, reading: dict[str, Any]) -> Step:
    """A folder as a library, and anything else as a table. None is the dating sample.

    `reading` holds the options that say how this table is read.
    """
    if source and is_folder(source):
        from jinlin.tui.dialogue.articles.library import open_folder

        return open_folder(step, source)
    from jinlin.tui.dialogue.tables.opening import opened_table

    return opened_table(step, source, reading)


def open_paths(step: Step, paths: list[str]) -> Step | None:
    """Paths that came with no word of what they are: a folder, a table, or articles to compare."""
    path = paths[0]
    if not exists(path) and not is_address(path):
        raise InputError("missing_file", path=path)
    if len(paths) == 1 and names_table_or_folder(path):
        return open_source(step, path, {})
    if len(paths) == 1 and Path(path).suffix.lower() in _TABLE_OR_ARTICLE:
        with suppress(InputError):
            return open_source(step, path, {})
    return _ask_first_article(step).take_paths(paths)


def _ask_first_article(step: Step) -> AskPath:
    from jinlin.tui.dialogue.articles.compare import AskFirst

    return AskFirst(step)
