"""Asking for an article or a folder of them."""

from collections.abc import Callable, Sequence
from importlib.resources import files

from jinlin.core.messages import t
from jinlin.core.sources.folder import Skipped
from jinlin.core.workspace.articles import Article, WordOptions, check_article, open_article, pasted_article
from jinlin.tui.cards.library import skipped_card
from jinlin.tui.dialogue.questions import AskPath
from jinlin.tui.dialogue.session import Session, Words
from jinlin.tui.dialogue.step import Act, Action, Request, Step, reply
from jinlin.tui.dialogue.understanding.intents import is_article
from jinlin.tui.dialogue.understanding.paths import find_paths, read_paths

SAMPLE_LIBRARY = str(files("jinlin.data") / "articles")
SAMPLE_PAIR = [f"{SAMPLE_LIBRARY}/sport/marathon.txt", f"{SAMPLE_LIBRARY}/sport/marathon-reprint.txt"]


def word_options(session: Session) -> WordOptions:
    choices = session.choices
    return WordOptions(choices.classic, choices.stop_words, choices.dictionary, choices.encoding)


def reread(session: Session, article: Article) -> Article:
    """Under the encoding now in force."""
    return open_article(article.source, word_options(session)) if article.source else article


def skipped_actions(step: Step, skipped: Sequence[Skipped]) -> list[Action]:
    """The way to list every skipped file, if there are any."""
    return (
        [reply("skipped", lambda _: step.session.show(lambda: skipped_card(skipped, None)))]
        if skipped
        else []
    )


class AskArticle(AskPath):
    """By path, address, picker or paste."""

    takes_text = True
    hint = "hint.article"

    def __init__(
        self,
        parent: Step,
        question: Words,
        then: Callable[[Article], Step | None],
        sample: Act | None = None,
        folders: bool = False,
    ) -> None:
        super().__init__(parent, question, self._read, folders, sample)
        self.use = then

    def hear(self, text: str) -> Step | None:
        is_one_word = text.isascii() and " " not in text and "\n" not in text
        if is_one_word or read_paths(text) or (not is_article(text) and find_paths(text)):
            return super().hear(text)
        article = pasted_article(text, t("chat.pasted_name", opening=" ".join(text[:12].split())))
        check_article(article, word_options(self.session))
        self.session.say("chat.pasted", count=len(article.text))
        return self.use(article)

    def answered_by(self, request: Request) -> Step | None:
        return self.hear(request.argument) if request.argument else super().answered_by(request)

    def _read(self, source: str) -> Step | None:
        self.session.progress("reading_article", 0, 0)
        article = open_article(source, word_options(self.session))
        check_article(article, word_options(self.session))
        self.session.say("chat.article", name=article.name, count=len(article.text))
        return self.use(article)
