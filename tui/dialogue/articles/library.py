"""An open folder of articles: similar ones, categories, copies and accuracy."""

from dataclasses import replace
from functools import partial

from rich.console import RenderableType

from jinlin import core
from jinlin.core import Article, Match, OpenLibrary, Result, Source
from jinlin.data import SAMPLE_LIBRARY
from jinlin.data.messages import t
from jinlin.tui.cards.comparison import score_wording
from jinlin.tui.cards.evaluation import evaluation_card
from jinlin.tui.cards.library import categories_card, category_card, library_card
from jinlin.tui.cards.parts import Card, score_text
from jinlin.tui.cards.talk import question_card, with_opening
from jinlin.tui.dialogue.articles.copies import Copied
from jinlin.tui.dialogue.articles.questions import AskArticle, reread, show_pair, skipped_actions
from jinlin.tui.dialogue.questions import AskPath, Choose, Confirm, export_action
from jinlin.tui.dialogue.review import review_action
from jinlin.tui.dialogue.session import CHAT_OPTIONS, Session, words
from jinlin.tui.dialogue.step import Action, NotUnderstood, Request, Step, choice, reply
from jinlin.tui.dialogue.understanding.intents import intents_of, is_article
from jinlin.tui.dialogue.understanding.paths import is_folder, names_table_or_folder
from jinlin.tui.exports.results import matches_export, results_export

MATCHES_LISTED = 20
RESULTS_SHOWN = 8
EVIDENCE_EXPLAINED = 8


def ask_for_library(step: Step) -> AskPath:
    def samples(request: Request) -> Step:
        step.session.say("chat.article_samples", "dim")
        return open_folder(step, SAMPLE_LIBRARY)

    return AskPath(step, words("ask.folder"), partial(open_folder, step), folders=True, sample=samples)


def open_folder(step: Step, folder: str) -> Step:
    session = step.session
    library = core.open_library(folder, progress=session.progress, **session.options.since(job="library"))
    session.report(lambda: library_card(library), library.notes)
    if folder != SAMPLE_LIBRARY:
        core.remember_source(Source.at(folder).path, CHAT_OPTIONS)
    return Library(session, library)


class Library(Step):
    takes_text = True
    hint = "hint.library"

    def __init__(self, session: Session, library: OpenLibrary) -> None:
        super().__init__(session)
        self.library = library

    def enter(self) -> None:
        """Options that have changed count at once, so that one that does not fit the files is refused."""
        if self.state and self.session.options.since(self.library.options, "library"):
            self.library = self.current()

    def title(self) -> str:
        return t("chat.folder_title", name=self.library.root.name, count=len(self.library))

    def source(self) -> Source:
        return self.library.source

    def actions(self) -> list[Action]:
        with_categories, root = bool(self.library.target.classes), str(self.library.root)
        return [
            reply("similar", self._ask_similar().answered_by),
            reply("classify", AskUnclassified(self).answered_by, with_categories),
            reply("copies", lambda request: Copied(self, next(iter(request.paths), root))),
            reply("accuracy", self._accuracy, with_categories),
            *skipped_actions(self, self.library.skipped),
        ]

    def hear(self, text: str) -> Step | None:
        if not is_article(text):
            raise NotUnderstood
        return self._ask_any().hear(text)

    def take_paths(self, paths: list[str]) -> Step | None:
        if names_table_or_folder(paths[0]):
            raise NotUnderstood
        return self._ask_any().take_paths(paths)

    def current(self) -> OpenLibrary:
        """The library, brought up to date with its files and with the session's options."""
        changes = self.session.options.since(self.library.options, "library")
        return self.library.with_options(progress=self.session.progress, **changes)

    def _ask_similar(self) -> AskArticle:
        return AskArticle(self, words("ask.similar"), partial(Similar, self))

    def _ask_any(self) -> AskArticle:
        return AskUnclassified(self) if self.library.target.classes else self._ask_similar()

    def _accuracy(self, request: Request) -> None:
        evaluation = self.current().evaluate(next(iter(request.paths), None), progress=self.session.progress)
        self.session.report(lambda: evaluation_card(evaluation), evaluation.notes)


class AskUnclassified(AskArticle):
    """One article, several, or a folder of them."""

    def __init__(self, origin: Library) -> None:
        super().__init__(origin, words("ask.classify"), partial(Classified, origin))
        self.origin, self.folders = origin, True

    def take_paths(self, paths: list[str]) -> Step | None:
        if len(paths) > 1 or is_folder(paths[0]):
            return AllClassified(self.origin, paths)
        return super().take_paths(paths)


class LibraryResult(Library):
    """The library's own actions still work at a result, but are not listed."""

    def __init__(self, origin: Library) -> None:
        super().__init__(origin.session, origin.library)
        self.origin: Library = origin.origin if isinstance(origin, LibraryResult) else origin

    def actions(self) -> list[Action]:
        inherited = [replace(action, label=None) for action in super().actions()]
        return [*self.own_actions(), reply("library", lambda _: self.origin), *inherited]

    def own_actions(self) -> list[Action]:
        return []


class AboutArticle(LibraryResult):
    def __init__(self, origin: Library, article: Article) -> None:
        super().__init__(origin)
        self.article = article

    def enter(self) -> None:
        self.library, self.article = self.current(), reread(self, self.article)


class Similar(AboutArticle):
    hint = "hint.results"

    def enter(self) -> None:
        super().enter()
        self.matches = self.library.similar(self.article, MATCHES_LISTED)

    def prompt(self) -> RenderableType:
        if not self.matches:
            return question_card(t("ask.no_match", name=self.article.name))
        return question_card(t("ask.match", name=self.article.name), t("ask.match_detail"))

    def row_actions(self) -> list[Action]:
        return [choice(match, self._open, self._line) for match in self.matches]

    def own_actions(self) -> list[Action]:
        return [
            Action("again", self._ask_similar().answered_by, words("reply.another_article")),
            export_action(self, partial(matches_export, self.library, self.article, self.matches)),
        ]

    def _ask_any(self) -> AskArticle:
        return self._ask_similar()

    def _line(self, match: Match) -> str:
        wording = "" if self.library.options.classic else f" · {score_wording(match.similarity)}"
        return f"{score_text(match.similarity)}  {match.path}{wording}"

    def _open(self, match: Match) -> None:
        known = self.library.corpus.reader.read(match.path)
        # Classic counts the known article's words, so that one comes first.
        pair = (known, self.article) if self.library.options.classic else (self.article, known)
        show_pair(self.session, *pair)


class Classified(AboutArticle):
    hint = "hint.classified"

    def enter(self) -> None:
        super().enter()
        self.result = self.library.classify(self.article, progress=self.session.progress)
        self.session.show(partial(category_card, self.result))

    def own_actions(self) -> list[Action]:
        names = self.result.batch.target.names
        truth = Choose(self, words("ask.category"), names, self._correct, other=self._new_category)
        why = partial(category_card, self.result, EVIDENCE_EXPLAINED)
        return [
            reply("why", lambda _: self.session.show(why)),
            reply("correct", truth.corrected_by),
            reply("similar", self._similar),
            Action("again", AskUnclassified(self).answered_by, words("reply.another_article")),
        ]

    def _similar(self, request: Request) -> Step | None:
        return self._ask_similar().answered_by(request) if request.paths else Similar(self, self.article)

    def _new_category(self, name: str) -> Step:
        if {"why", "undo"}.intersection(intents_of(name)):
            raise NotUnderstood
        return Confirm(self, words("ask.new_category", name=name), lambda _: self._correct(name))

    def _correct(self, label: str) -> Step:
        self.library.correct(self.article, label)
        self.session.corrected(lambda: label)
        return self


class AllClassified(LibraryResult):
    hint = "hint.batch"

    def __init__(self, origin: Library, sources: list[str]) -> None:
        super().__init__(origin)
        self.sources = sources

    def enter(self) -> None:
        self.library = self.current()
        self.batch = self.library.classify_all(self.sources, progress=self.session.progress)
        self.session.report(partial(categories_card, self.batch, RESULTS_SHOWN), self.batch.notes)

    def own_actions(self) -> list[Action]:
        return [
            export_action(self, partial(results_export, self.batch, "categories.csv")),
            review_action(self, self.batch, self._card, self._correct),
            *skipped_actions(self, self.batch.queries.skipped),
        ]

    def _correct(self, result: Result, label: str) -> None:
        self.library.correct(str(self.batch.queries.sources[result.index]), label)

    def _card(self, result: Result) -> Card:
        text = core.usable_article(str(self.batch.queries.sources[result.index]), self.library.options).text
        return lambda: with_opening(category_card(result), text)
