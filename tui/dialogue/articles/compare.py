"""Choosing two articles, and what can be done with their comparison."""

from functools import partial

from jinlin.core.errors import InputError
from jinlin.core.workspace.articles import Article, Comparison, compare_articles, open_article
from jinlin.tui.cards.comparison import comparison_card
from jinlin.tui.cards.parts import notes_card
from jinlin.tui.dialogue.articles.questions import SAMPLE_PAIR, AskArticle, reread, word_options
from jinlin.tui.dialogue.questions import export_action
from jinlin.tui.dialogue.session import Session, words
from jinlin.tui.dialogue.step import Action, Request, Step, reply
from jinlin.tui.exports.pages.reports import export_comparison

WORDS_EXPLAINED = 20


class AskFirst(AskArticle):
    """It also takes both paths at once."""

    def __init__(self, parent: Step) -> None:
        super().__init__(parent, words("ask.first_article"), self._second, self._samples)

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
        self.comparison = comparison = compared(session, a, b)
        session.show(lambda: comparison_card(comparison))
        if comparison.notes:
            session.show(lambda: notes_card(comparison.notes))

    def title(self) -> str:
        return f"{self.comparison.a.name} ↔ {self.comparison.b.name}"

    def actions(self) -> list[Action]:
        screens, comparison = self.session.screens, self.comparison
        return [
            *([reply("view", lambda _: screens.side_by_side(comparison))] if screens else []),
            reply("why", lambda _: self.session.show(lambda: comparison_card(comparison, WORDS_EXPLAINED))),
            export_action(self, "comparison.html", partial(export_comparison, comparison)),
            Action("again", AskFirst(self).answered_by, words("reply.another_pair")),
            Action("copies", self._copies),
            Action("swap", lambda _: Compared(self.session, comparison.b, comparison.a)),
        ]

    def refreshed(self) -> Step:
        session = self.session
        return Compared(session, reread(session, self.comparison.a), reread(session, self.comparison.b))

    def _copies(self, request: Request) -> Step | None:
        """A question such as "is it copied?" is about these two."""
        from jinlin.tui.dialogue.articles.copies import ask_for_copies

        if request.is_argument or request.paths:
            return ask_for_copies(self).answered_by(request)
        return self.refreshed()


def compared(session: Session, a: Article, b: Article) -> Comparison:
    session.progress("comparing_articles", 0, 0)
    options, template = word_options(session), session.choices.template
    return compare_articles(a, b, options, open_article(template, options) if template else None)


def show_pair(session: Session, a: Article, b: Article) -> None:
    """A result in a list: side by side where there is a screen, and as a card where there is none."""
    comparison = compared(session, a, b)
    if session.screens:
        session.screens.side_by_side(comparison)
    else:
        session.show(lambda: comparison_card(comparison))
