"""The words and figures of the what-if screen: the headline, the votes, the nearest rows, the advice."""

from rich.cells import cell_len
from rich.text import Text

from jinlin.core.tables.answer import Answer
from jinlin.core.tables.whatif import Advice
from jinlin.core.workspace.table import OpenTable
from jinlin.tui.cards.language import t
from jinlin.tui.cards.parts import CAUTION, bar, class_mark, percent, plain
from jinlin.tui.cards.table import column_title, label_mark, label_title
from jinlin.tui.cards.whatif import cautions, reason_text, short_text, suggestion_text, verdict
from jinlin.tui.widgets.whatif_panel import KEY, Panel, fitted, texture, tinted, widest


class Readout(Panel):
    def __init__(self, opened: OpenTable) -> None:
        super().__init__()
        self.opened = opened


class Headline(Readout):
    def show(self, start: Answer, answer: Answer, busy: bool) -> None:
        title = Text(t("whatif.title") + "  ", KEY)
        remarks = [t("whatif.working")] if busy else cautions(answer)
        tail = Text("".join(f" · {remark}" for remark in remarks), CAUTION)
        now = verdict(self.opened, answer)
        now.stylize("bold")
        before = Text()
        if (answer.case, answer.label, answer.confidence) != (start.case, start.label, start.confidence):
            before = verdict(self.opened, start) + Text("  →  ")
        # When room is short the new answer and its cautions matter most.
        for parts in ((title, before, now, tail), (before, now, tail), (now, tail)):
            line = Text.assemble(*parts)
            if line.cell_len <= self.size.width:
                break
        self.paint([_one_line(line)])


class Votes(Readout):
    """Also the map's legend: each class stands beside the hatching of its region."""

    def show(self, start: Answer, answer: Answer, classic: bool, k: int) -> None:
        model = t("whatif.classic" if classic else "whatif.learned")
        self.head(Text.assemble(t("whatif.votes"), "  ", ("C", KEY), f" {model}  ", ("+/-", KEY), f" k={k}"))
        classes, width = self.opened.table.classes, self.size.width
        ranked = sorted(range(len(classes)), key=lambda i: (classes[i] != answer.label, -answer.shares[i]))
        title_width = widest((label_title(self.opened, label) for label in classes), max(width - 16, 4))
        was_width = 10 if width - title_width >= 34 else 0
        lines = []
        for index in sorted(ranked[: self.size.height]):
            (glyph, colour), share, was = class_mark(index), answer.shares[index], start.shares[index]
            weight = "bold " if classes[index] == answer.label else ""
            line = Text.assemble(
                (texture(index) * 2, tinted(self.ground, index, 0.6, 0.22)),
                (
                    f" {glyph} {fitted(label_title(self.opened, classes[index]), title_width)} ",
                    weight + colour,
                ),
                (bar(share, max(width - title_width - was_width - 11, 1)), colour),
                (f"{percent(share):>5}", weight),
            )
            if was_width and percent(was) != percent(share):
                line.append("  " + t("whatif.was", value=percent(was)), "dim")
            lines.append(line)
        self.paint(lines)


class NearestRows(Readout):
    def show(self, answer: Answer, order: list[int]) -> None:
        """As many rows and columns as fit, the nearest and the most telling first."""
        table, neighbours = self.opened.table, answer.neighbours[: max(self.size.height - 1, 0)]
        self.head(Text(t("whatif.nearest")))
        names = [f"{neighbour.row:,}" if neighbour.row else t("whatif.yours") for neighbour in neighbours]
        name_width = widest([t("whatif.row"), f"{len(table.labels):,}", *names], 10)
        lines = [Text("  " + fitted(t("whatif.row"), name_width, right=True), "dim")]
        for neighbour, name in zip(neighbours, names, strict=True):
            glyph, colour = class_mark(table.classes.index(neighbour.label))
            lines.append(Text.assemble((glyph, colour), " ", (fitted(name, name_width, right=True), "dim")))
        for index in order:
            column = table.columns[index]
            values = [short_text(column, column.encode(row.case[index]), padded=True) for row in neighbours]
            width = max(widest([column_title(column)], 10), widest(values, 12 if column.choices else 24))
            if lines[0].cell_len + width + 2 > self.size.width:
                break
            for line, text in zip(lines, [column_title(column), *values], strict=True):
                line.append("  " + fitted(text, width, right=True))
        self.paint(lines)


class Suggestions(Readout):
    def show(self, goal: str, advice: Advice | None, fresh: bool) -> None:
        """Advice for an earlier case stays, dimmed and unnumbered, so that the panel does not flicker."""
        heading = Text.assemble(t("whatif.smallest"), "  ", ("G", KEY), " ", label_mark(self.opened, goal))
        self.head(_one_line(heading))
        if advice is None or advice.goal != goal or not (fresh or advice.suggestions):
            self.paint([Text(t("whatif.searching"), "dim")])
        elif not advice.suggestions:
            reason = _one_line(plain(reason_text(self.opened, advice)))
            self.paint([*reason.wrap(self.app.console, max(self.size.width, 1)), Text(_hint(advice), "dim")])
        else:
            lines = self._ways(advice, fresh)
            lines += [Text()] * (self.size.height - len(lines) - 1)
            self.paint([*lines, Text(t("whatif.association"), "dim italic")])

    def _ways(self, advice: Advice, fresh: bool) -> list[Text]:
        texts = [suggestion_text(self.opened, advice.case, way) for way in advice.suggestions]
        costs = [t("whatif.cost", cost=way.cost) for way in advice.suggestions]
        width = widest(texts, max(self.size.width - widest(costs, 20) - 5, 8))
        lines = []
        for place, (way, text, cost) in enumerate(zip(advice.suggestions, texts, costs, strict=True), 1):
            if cell_len(text) > width:
                text = suggestion_text(self.opened, advice.case, way, brief=True)
            line = Text.assemble(
                (f"{place if fresh else '·'} ", KEY), fitted(text, width), (f"   {cost}", "dim")
            )
            line.stylize("" if fresh else "dim")
            lines.append(line)
        return lines


def _hint(advice: Advice) -> str:
    return t("whatif.hint_unlock" if advice.blocking else "whatif.hint_goal")


def _one_line(text: Text) -> Text:
    """Labels and headers can hold line breaks and tabs."""
    text.plain = text.plain.replace("\n", " ").replace("\t", " ")
    return text
