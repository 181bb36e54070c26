"""Choosing two articles, and what can be done with their comparison."""

from functools import partial

from jinlin.core import Article, InputError
from jinlin.data import SAMPLE_PAIR
from jinlin.tui.cards.comparison import comparison_card
from jinlin.tui.dialogue.articles.copies import ask_for_copies
from jinlin.tui.dialogue.articles.questions import AskArticle, compared, reread
from jinlin.tui.dialogue.questions import export_action
from jinlin.tui.dialogue.session import Session, words
from jinlin.tui.dialogue.step import Action, Request, Step, reply
from jinlin.tui.exports.pages.reports import comparison_export

WORDS_EXPLAINED = 20


class AskFirst(AskArticle):
    """It also takes both paths at once."""

    def __init__(self, parent: Step) -> None:
        super().__init__(parent, words("ask.first_article"), self._second)
        self.sample = self._samples

    def title(self) -> str:
        return ""

    def take_paths(self, paths: list[str]) -> Step | None:
        if len(paths) > 2:
            raise InputError("two_paths", count=len(paths))
        second = super().take_paths(paths[:1])
        return second.take_paths(paths[1:]) if second and paths[1:] else second

    def _second(self, first: Article) -> Step:
        return AskArticle(self, words("ask.second_article"), partial(Compared, self.session, first))

    def _samples(self, request: Request) -> Step | None:
        self.session.say("chat.article_samples", "dim")
        return self.take_paths(SAMPLE_PAIR)


class Compared(Step):
    hint = "hint.compared"

    def __init__(self, session: Session, a: Article, b: Article) -> None:
        super().__init__(session)
        self.a, self.b = a, b

    def enter(self) -> None:
        self.comparison = compared(self.session, reread(self, self.a), reread(self, self.b))
        self.session.report(partial(comparison_card, self.comparison), self.comparison.notes)

    def title(self) -> str:
        return f"{self.comparison.a.name} ↔ {self.comparison.b.name}"

    def actions(self) -> list[Action]:
        screens, options, comparison = self.session.screens, self.session.options, self.comparison
        export = partial(comparison_export, comparison, options.stop_words, options.dictionary)
        return [
            *([reply("view", lambda _: screens.side_by_side(comparison))] if screens else []),
            reply("why", lambda _: self.session.show(lambda: comparison_card(comparison, WORDS_EXPLAINED))),
            export_action(self, export),
            Action("again", AskFirst(self).answered_by, words("reply.another_pair")),
            Action("copies", self._copies),
            Action("swap", lambda _: Compared(self.session, comparison.b, comparison.a)),
        ]

    def _copies(self, request: Request) -> Step | None:
        """A question such as "is it copied?" is about these two."""
        if request.is_argument or request.paths:
            return ask_for_copies(self).answered_by(request)
        return Compared(self.session, self.comparison.a, self.comparison.b)
