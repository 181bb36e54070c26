"""What every step on an open table shares."""

from jinlin.core.messages import t
from jinlin.core.tables.model.evidence import Answer
from jinlin.core.tables.model.fitting import Model, Settings
from jinlin.core.tables.schema import Case
from jinlin.core.workspace.table.opened import OpenTable
from jinlin.tui.cards.tables.reading import label_title, table_title
from jinlin.tui.dialogue.questions import Choose, Then
from jinlin.tui.dialogue.session import Session, Words
from jinlin.tui.dialogue.step import Step
from jinlin.tui.dialogue.understanding.names import label_names, unknown_label


class TableStep(Step):
    def __init__(self, session: Session, opened: OpenTable) -> None:
        super().__init__(session)
        self.opened, self.columns = opened, opened.table.columns

    def title(self) -> str:
        return f"{table_title(self.opened)} · {t('table.rows', count=len(self.opened.table.labels))}"

    def source_key(self) -> str:
        return self.opened.key

    @property
    def settings(self) -> Settings:
        return Settings(self.session.choices.classic, self.session.choices.k)

    def model(self) -> Model:
        return self.opened.model(self.settings, self.session.progress)

    def answer_to(self, case: Case) -> Answer:
        return self.opened.answer(case, self.settings, self.session.progress)

    def label_title(self, label: str) -> str:
        return label_title(self.opened, label)

    @property
    def label_names(self) -> dict[str, str]:
        return label_names(self.opened.table.classes, self.opened.description)

    def ask_label(self, question: Words, then: Then) -> Choose:
        def unknown(text: str) -> Step:
            raise unknown_label(text, self.opened.table.classes, self.opened.description)

        return Choose(self, question, self.label_names, then, self.label_title, unknown)
