"""The opening menu, and the jobs that can be started from anywhere.

Each job's module is imported when it starts, so that the first question waits for no numerical library.
"""

from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any

from rich.console import RenderableType

from jinlin.core.errors import InputError
from jinlin.core.sources.address import is_address
from jinlin.core.workspace.preferences import recent_sources
from jinlin.tui.cards.language import t
from jinlin.tui.cards.talk import question_card
from jinlin.tui.dialogue.corrections import correction_options
from jinlin.tui.dialogue.intents import is_article
from jinlin.tui.dialogue.numerals import has_numeral, tidy
from jinlin.tui.dialogue.paths import exists, is_folder, names_table_or_folder
from jinlin.tui.dialogue.questions import AskPath
from jinlin.tui.dialogue.session import words
from jinlin.tui.dialogue.step import NotUnderstood, Option, Request, Step, reply

_TABLE_OR_ARTICLE = (".txt", "")


class Menu(Step):
    takes_text = True
    hint = "hint.menu"

    def prompt(self) -> RenderableType:
        return question_card(t("ask.menu"))

    def options(self) -> list[Option]:
        jobs = [option for option in job_options(self) if option.label]
        recent = [self._recent(source, options) for source, options in recent_sources().items()]
        # Without their intents, so that a sentence of answers is heard before a loose word in it.
        return [Option("", option.act, option.label) for option in jobs] + recent

    def hear(self, text: str) -> Step | None:
        if is_article(text):
            from jinlin.tui.dialogue.compare import AskFirst

            return AskFirst(self).hear(text)
        if has_numeral(tidy(text)) and not text.isdigit():
            from jinlin.tui.dialogue.table_opening import answer_on_sample

            return answer_on_sample(self, text)
        raise NotUnderstood

    def _recent(self, source: str, options: dict[str, Any]) -> Option:
        label = words("reply.recent", name=PurePath(source).name or source)
        return Option("", lambda _: open_source(self, source, options), label)


def job_options(step: Step) -> list[Option]:
    def table(request: Request) -> Step | None:
        question = AskPath(step, words("ask.table"), lambda path: open_source(step, path, {}))
        return question.answered_by(request)

    def folder(request: Request) -> Step | None:
        from jinlin.tui.dialogue.library import ask_for_library

        return ask_for_library(step).answered_by(request)

    def compare(request: Request) -> Step | None:
        from jinlin.tui.dialogue.compare import AskFirst

        return AskFirst(step).answered_by(request)

    def copies(request: Request) -> Step | None:
        from jinlin.tui.dialogue.copies import ask_for_copies

        return ask_for_copies(step).answered_by(request)

    def fetch(request: Request) -> Step | None:
        from jinlin.tui.dialogue.fetch import AskAddresses

        return AskAddresses(step).answered_by(request)

    def anything(request: Request) -> Step | None:
        question = AskPath(step, words("ask.anything"), lambda path: open_paths(step, [path]), folders=True)
        if request.paths:
            return open_paths(step, request.paths)
        return question.browse(request) if step.session.screens else question

    return [
        reply("dating", lambda request: open_source(step, next(iter(request.paths), None), {})),
        reply("compare", compare),
        reply("table", table),
        reply("folder", folder),
        Option("copies", copies),
        Option("fetch", fetch),
        Option("open", anything),
        *correction_options(step),
    ]


def open_source(step: Step, source: str | None, options: dict[str, Any]) -> Step:
    """A folder as a library, and anything else as a table. None is the dating sample."""
    if source and is_folder(source):
        from jinlin.tui.dialogue.library import open_folder

        return open_folder(step, source)
    from jinlin.tui.dialogue.table_opening import open_with

    return open_with(step, source, options)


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
    from jinlin.tui.dialogue.compare import AskFirst

    return AskFirst(step).take_paths(paths)
