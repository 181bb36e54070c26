"""What the steps on articles share: asking for one, and showing two."""

from collections.abc import Callable, Sequence

from jinlin.core import Article, Comparison, Skipped, compare, usable_article
from jinlin.data.messages import t
from jinlin.tui.cards.comparison import comparison_card
from jinlin.tui.cards.library import skipped_card
from jinlin.tui.dialogue.questions import AskPath
from jinlin.tui.dialogue.session import Session, Words
from jinlin.tui.dialogue.step import Action, Request, Step, reply
from jinlin.tui.dialogue.understanding.intents import is_article
from jinlin.tui.dialogue.understanding.paths import find_paths, read_paths


def compared(session: Session, a: Article, b: Article) -> Comparison:
    session.progress("comparing_articles", 0, 0)
    return compare(a, b, **session.options.since(job="comparison"))


def show_pair(session: Session, a: Article, b: Article) -> None:
    """A result in a list: side by side where there is a screen, and as a card where there is none."""
    comparison = compared(session, a, b)
    if session.screens:
        session.screens.side_by_side(comparison)
    else:
        session.show(lambda: comparison_card(comparison))


def reread(step: Step, article: Article) -> Article:
    """A step that is entered again reads its article again, since the encoding may have changed."""
    return usable_article(article.source, step.session.options) if step.state and article.source else article


def skipped_actions(step: Step, skipped: Sequence[Skipped]) -> list[Action]:
    """The way to list every skipped file, if there are any."""
    list_all = reply("skipped", lambda _: step.session.show(lambda: skipped_card(skipped, None)))
    return [list_all] if skipped else []


class AskArticle(AskPath):
    """By path, address, picker or paste."""

    takes_text = True
    hint = "hint.article"
    detail = "ask.or_paste"

    def __init__(self, parent: Step, question: Words, then: Callable[[Article], Step | None]) -> None:
        super().__init__(parent, question, self._read)
        self.use = then

    def hear(self, text: str) -> Step | None:
        is_one_word = text.isascii() and " " not in text and "\n" not in text
        if is_one_word or read_paths(text) or (not is_article(text) and find_paths(text)):
            return super().hear(text)
        article = Article.from_text(text, t("chat.pasted_name", opening=" ".join(text[:12].split())))
        usable_article(article, self.session.options)
        self.session.say("chat.pasted", count=len(article.text))
        return self.use(article)

    def answered_by(self, request: Request) -> Step | None:
        return self.hear(request.argument) if request.argument else super().answered_by(request)

    def _read(self, source: str) -> Step | None:
        self.session.progress("reading_article", 0, 0)
        article = usable_article(source, self.session.options)
        self.session.say("chat.article", name=article.name, count=len(article.text))
        return self.use(article)
