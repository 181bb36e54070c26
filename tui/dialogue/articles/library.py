"""An open folder of articles: similar ones, categories, copies and accuracy."""

from dataclasses import replace
from functools import partial

from rich.console import RenderableType

from jinlin.core.errors import InputError
from jinlin.core.messages import t
from jinlin.core.store.corrections import source_key
from jinlin.core.store.preferences import remember_source
from jinlin.core.workspace.articles import Article, open_article
from jinlin.core.workspace.library.opened import Match, OpenLibrary, open_library
from jinlin.tui.cards.comparison import score_wording
from jinlin.tui.cards.evaluation import evaluation_card
from jinlin.tui.cards.library import library_card, verdict_card, verdicts_card
from jinlin.tui.cards.parts import notes_card, score_text
from jinlin.tui.cards.talk import question_card, with_opening
from jinlin.tui.dialogue.articles.compare import show_pair
from jinlin.tui.dialogue.articles.copies import Copied
from jinlin.tui.dialogue.articles.questions import SAMPLE_LIBRARY, AskArticle, skipped_actions, word_options
from jinlin.tui.dialogue.questions import AskPath, Choose, Confirm, export_action
from jinlin.tui.dialogue.review import MOST_REVIEWED, Doubt, Pile, Review
from jinlin.tui.dialogue.session import Session, words
from jinlin.tui.dialogue.step import Action, NotUnderstood, Request, Step, reply
from jinlin.tui.dialogue.understanding.intents import intents_of, is_article
from jinlin.tui.dialogue.understanding.paths import is_folder, names_table_or_folder
from jinlin.tui.exports.articles import export_matches, export_verdicts

MATCHES_LISTED = 20
VERDICTS_SHOWN = 8
EVIDENCE_EXPLAINED = 8


def ask_for_library(step: Step) -> AskPath:
    def samples(request: Request) -> Step:
        step.session.say("chat.article_samples", "dim")
        return open_folder(step, SAMPLE_LIBRARY)

    return AskPath(step, words("ask.folder"), partial(open_folder, step), folders=True, sample=samples)


def open_folder(step: Step, folder: str) -> Step:
    session = step.session
    library = open_library(folder, word_options(session), session.progress)
    session.show(lambda: library_card(library))
    if library.notes:
        session.show(lambda: notes_card(library.notes))
    if folder != SAMPLE_LIBRARY:
        remember_source(source_key(folder), {})
    return Library(session, library)


class Library(Step):
    takes_text = True
    hint = "hint.library"

    def __init__(self, session: Session, library: OpenLibrary) -> None:
        super().__init__(session)
        self.library = library

    def title(self) -> str:
        return t("chat.folder_title", name=self.library.root.name, count=len(self.library))

    def source_key(self) -> str:
        return self.library.key

    def actions(self) -> list[Action]:
        with_categories = bool(self.library.categories)
        return [
            reply("similar", self._ask_similar().answered_by),
            reply("classify", AskUnclassified(self).answered_by, with_categories),
            reply("copies", self._copies),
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
        """With any change to the files or the word settings."""
        options, progress = word_options(self.session), self.session.progress
        if options == self.library.options:
            return self.library.refreshed(progress)
        return open_library(self.library.root, options, progress)

    def _ask_similar(self) -> AskArticle:
        return AskArticle(self, words("ask.similar"), partial(Similar, self))

    def _ask_any(self) -> AskArticle:
        return AskUnclassified(self) if self.library.categories else self._ask_similar()

    def _copies(self, request: Request) -> Step:
        return Copied(self, next(iter(request.paths), str(self.library.root)))

    def _accuracy(self, request: Request) -> None:
        evaluation = self.current().evaluate(next(iter(request.paths), None), self.session.progress)
        self.session.show(lambda: evaluation_card(evaluation))


class AskUnclassified(AskArticle):
    """One article, several, or a folder of them."""

    def __init__(self, origin: Library) -> None:
        super().__init__(origin, words("ask.classify"), partial(Classified, origin), folders=True)
        self.origin = origin

    def take_paths(self, paths: list[str]) -> Step | None:
        if len(paths) > 1 or is_folder(paths[0]):
            return AllClassified(self.origin, paths)
        return super().take_paths(paths)


class LibraryResult(Library):
    """A result keeps the library's own options at hand, unlisted."""

    def __init__(self, origin: Library) -> None:
        super().__init__(origin.session, origin.current())
        self.origin: Library = origin.origin if isinstance(origin, LibraryResult) else origin

    def actions(self) -> list[Action]:
        inherited = [replace(action, label=None) for action in super().actions()]
        return [
            *self.own_actions(),
            Action("library", lambda _: self.origin, words("reply.library")),
            *inherited,
        ]

    def own_actions(self) -> list[Action]:
        return []


class Similar(LibraryResult):
    hint = "hint.results"

    def __init__(self, origin: Library, article: Article) -> None:
        super().__init__(origin)
        self.article, self.matches = article, self.library.similar(article, MATCHES_LISTED)

    def prompt(self) -> RenderableType:
        if not self.matches:
            return question_card(t("ask.no_match", name=self.article.name))
        return question_card(t("ask.match", name=self.article.name), t("ask.match_detail"))

    def results(self) -> list[Action]:
        return [Action("", partial(self._open, match), partial(self._line, match)) for match in self.matches]

    def own_actions(self) -> list[Action]:
        return [
            Action("again", self._ask_similar().answered_by, words("reply.another_article")),
            export_action(
                self, "similar.csv", partial(export_matches, self.library, self.article, self.matches)
            ),
        ]

    def refreshed(self) -> Step:
        return Similar(self, self.article)

    def _ask_any(self) -> AskArticle:
        return self._ask_similar()

    def _line(self, match: Match) -> str:
        wording = "" if self.library.options.classic else f" · {score_wording(match.similarity)}"
        return f"{score_text(match.similarity)}  {match.path}{wording}"

    def _open(self, match: Match, request: Request) -> None:
        known = open_article(str(self.library.root / match.path), self.library.options)
        # Classic counts the known article's words, so that one comes first.
        pair = (known, self.article) if self.library.options.classic else (self.article, known)
        show_pair(self.session, *pair)


class Classified(LibraryResult):
    hint = "hint.classified"

    def __init__(self, origin: Library, article: Article) -> None:
        super().__init__(origin)
        self.article, self.verdict = article, self.library.classify(article, self.session.progress)
        self.session.show(lambda: verdict_card(self.library, self.verdict))

    def own_actions(self) -> list[Action]:
        names = {label: label for label in self.library.labels()}
        truth = Choose(self, words("ask.category"), names, self._correct, other=self._new_category)
        why = partial(verdict_card, self.library, self.verdict, EVIDENCE_EXPLAINED)
        return [
            reply("why", lambda _: self.session.show(why)),
            reply("correct", truth.corrected_by),
            reply("similar", self._similar),
            Action("again", AskUnclassified(self).answered_by, words("reply.another_article")),
        ]

    def refreshed(self) -> Step:
        return Classified(self, self.article)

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
        self.sources, self.verdicts = sources, self.library.classify_all(sources, self.session.progress)
        self.session.show(lambda: verdicts_card(self.library, self.verdicts, VERDICTS_SHOWN))
        if self.verdicts.notes:
            self.session.show(lambda: notes_card(self.verdicts.notes))

    def own_actions(self) -> list[Action]:
        return [
            export_action(self, "categories.csv", partial(export_verdicts, self.library, self.verdicts)),
            reply("review", self._review),
            *skipped_actions(self, self.verdicts.skipped),
        ]

    def refreshed(self) -> Step:
        return AllClassified(self, self.sources)

    def _review(self, request: Request) -> Step | None:
        library = self.library
        open_ones = (verdict for verdict in self.verdicts.results if not verdict.corrected)
        doubtful = sorted(open_ones, key=lambda each: (not each.unsure, each.confidence))[:MOST_REVIEWED]

        def doubt(place: int) -> Doubt:
            verdict = doubtful[place]
            article = open_article(str(verdict.source), library.options)
            return Doubt(
                lambda: with_opening(verdict_card(library, verdict), article.text),
                [label for label, _ in verdict.votes],
                partial(library.correct, article),
            )

        if not doubtful:
            raise InputError("nothing_to_review")
        return Review(Pile(self, len(doubtful), doubt, {label: label for label in library.labels()}))
