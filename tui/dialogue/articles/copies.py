"""The copies in a folder, as a list to open pair by pair."""

from functools import partial

from rich.cells import cell_len
from rich.console import RenderableType

from jinlin.core import Pair, find_copies
from jinlin.data import SAMPLE_LIBRARY
from jinlin.data.messages import t
from jinlin.tui.cards.copies import copies_card, pair_namer
from jinlin.tui.cards.parts import percent
from jinlin.tui.cards.talk import question_card
from jinlin.tui.dialogue.articles.questions import show_pair, skipped_actions
from jinlin.tui.dialogue.questions import AskPath, export_action
from jinlin.tui.dialogue.session import words
from jinlin.tui.dialogue.settings import choose_file
from jinlin.tui.dialogue.step import Action, Step, choice, reply
from jinlin.tui.exports.pages.reports import copies_export

GROUPS_SHOWN = 5
PAIRS_LISTED = 5000
NAMES_ALIGNED = 24  # cells


def ask_for_copies(step: Step) -> AskPath:
    found = partial(Copied, step)
    return AskPath(step, words("ask.folder"), found, folders=True, sample=lambda _: found(SAMPLE_LIBRARY))


class Copied(Step):
    hint = "hint.results"

    def __init__(self, origin: Step, folder: str) -> None:
        super().__init__(origin.session)
        self.origin, self.folder = origin, folder

    def enter(self) -> None:
        session, options = self.session, self.session.options.since(job="copies")
        self.copies = find_copies(self.folder, progress=session.progress, **options)
        session.report(partial(copies_card, self.copies, GROUPS_SHOWN, with_pairs=False), self.copies.notes)

    def prompt(self) -> RenderableType:
        return question_card(t("ask.pair"), t("ask.pair_detail")) if self.copies.pairs else super().prompt()

    def title(self) -> str:
        return t("chat.folder_title", name=self.copies.root.name, count=len(self.copies.files))

    def row_actions(self) -> list[Action]:
        name, pairs = pair_namer(self.copies), self.copies.pairs[:PAIRS_LISTED]
        width = min(max((cell_len(name(pair.a)) for pair in pairs), default=0), NAMES_ALIGNED)

        def line(pair: Pair) -> str:
            of_a, of_b = map(percent, pair.copied)
            gap = " " * (width - cell_len(name(pair.a)))
            return f"{of_a:>4} {name(pair.a)}{gap}  ↔ {of_b:>4} {name(pair.b)}"

        return [choice(pair, self._open, line) for pair in pairs]

    def actions(self) -> list[Action]:
        copies = self.copies
        return [
            export_action(self, partial(copies_export, copies, self.session.progress)),
            reply("template", partial(choose_file, self, "template")),
            *skipped_actions(self, copies.skipped),
            reply("back", lambda _: self.origin),
        ]

    def _open(self, pair: Pair) -> None:
        show_pair(self.session, *self.copies.read(pair))
