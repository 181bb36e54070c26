"""Saving articles from the web into a folder."""

from jinlin.core import addresses_in, fetch_articles, is_address
from jinlin.tui.cards.fetch import fetched_card
from jinlin.tui.dialogue.questions import AskPath
from jinlin.tui.dialogue.session import words
from jinlin.tui.dialogue.step import Step


class AskAddresses(AskPath):
    def __init__(self, parent: Step) -> None:
        super().__init__(parent, words("ask.addresses"), lambda path: self.take_paths([path]))

    def take_paths(self, paths: list[str]) -> Step | None:
        addresses = [each for path in paths for each in ([path] if is_address(path) else addresses_in(path))]

        def save(folder: str) -> Step | None:
            fetched = fetch_articles(addresses, folder, self.session.progress, self.session.options.encoding)
            self.session.show(lambda: fetched_card(fetched))
            return self.parent

        return AskPath(self, words("ask.into", count=len(addresses)), save, folders=True)
