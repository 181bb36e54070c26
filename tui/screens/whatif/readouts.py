"""The words and figures of the what-if screen: the headline, the votes, the nearest rows, the advice."""

import re
from collections.abc import Sequence

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from jinlin.core import Advice, Column, Neighbour, OpenTable, Reason, Result, Value
from jinlin.data.messages import t
from jinlin.tui.cards.parts import CAUTION, class_mark, label_mark, percent, plain
from jinlin.tui.cards.tables.reading import table_title
from jinlin.tui.cards.tables.whatif import cautions, changes_text, reason_text, short_text, verdict
from jinlin.tui.screens.whatif.palette import BOLD, DIM, KEY
from jinlin.tui.screens.whatif.panel import Line, Panel, joined
from jinlin.tui.screens.whatif.text import elided, fitted, widest


class Readout(Panel):
    def __init__(self, opened: OpenTable) -> None:
        super().__init__()
        self.opened = opened


class Headline(Readout):
    def show(self, start: Result, answer: Result, busy: bool) -> None:
        title, width = Text(t("whatif.title") + "  ", KEY), self.size.width
        remarks = [t("whatif.working")] if busy else cautions(answer)
        tail = Text("".join(f"  {remark}" for remark in remarks), CAUTION)
        now = verdict(answer)
        now.pad(1)
        now.stylize("bold reverse")
        before = Text()
        if (answer.case, answer.label, answer.confidence) != (start.case, start.label, start.confidence):
            before = verdict(start).append("  →  ")
        # When room is short the new answer and its cautions matter most.
        for parts in ((title, before, now, tail), (before, now, tail), (now, tail)):
            line = Text.assemble(*parts)
            if line.cell_len <= width:
                break
        name, room = table_title(self.opened), width - line.cell_len
        if cell_len(name) + 3 <= room:
            line.append(fitted(name, room, right=True), "dim")
        self.paint([line])


class Shares(Readout):
    """Also the map's legend: each class's mark stands on the hatching of its region."""

    def show(self, start: Result, answer: Result, classic: bool, k: int) -> None:
        model = t("whatif.classic" if classic else "whatif.learned")
        self.head(Text.assemble(t("whatif.votes"), "  ", ("C", KEY), f" {model}  ", ("+/-", KEY), f" k={k}"))
        target, width = self.opened.target, self.size.width
        ranked = sorted(answer.shares, key=lambda label: label != answer.label)
        title_width = widest(map(target.title, ranked), max(width - 14, 4))
        was_width = 10 if width - title_width >= 30 else 0
        lines = []
        for label in sorted(ranked[: self.size.height], key=target.code_of):
            share, was, index = answer.shares[label], start.shares[label], target.code_of(label)
            ink, weight = Style.parse(class_mark(index)[1]), BOLD if label == answer.label else None
            line = [
                *joined(self.palette.swatch(index)),
                Segment(f" {fitted(target.title(label), title_width)} ", ink + weight),
                *_gauge(share, width - title_width - was_width - 10, ink),
                Segment(f"{percent(share):>5}", weight),
            ]
            if was_width and percent(was) != percent(share):
                line.append(Segment("  " + t("whatif.was", value=percent(was)), DIM))
            lines.append(line)
        self.paint(lines)


class NearestRows(Readout):
    def show(self, answer: Result, order: list[int]) -> None:
        """As many rows and columns as fit, the nearest and the most telling first."""
        table, neighbours = self.opened.table, answer.neighbours[: max(self.size.height - 1, 0)]
        whole = len(neighbours) == len(answer.neighbours)
        part = t("whatif.nearest_part", shown=len(neighbours), count=len(answer.neighbours))
        self.head(Text(t("whatif.nearest") if whole else part))
        names = [t("whatif.row"), *(str(neighbour.row or t("whatif.yours")) for neighbour in neighbours)]
        name_width = widest([str(len(table)), *names], 10)
        names = [" " + fitted(name, name_width, right=True) for name in names]
        values = self._values(neighbours, order, self.size.width - name_width - 2)
        room = self.size.width - name_width - 2 - cell_len(values[0])
        gauged, most = room >= 12, max(neighbour.vote for neighbour in answer.neighbours)
        lines = [[Segment(f" {names[0]}{values[0]}  {t('whatif.say') * gauged}", DIM)]]
        for neighbour, name, text in zip(neighbours, names[1:], values[1:], strict=True):
            glyph, colour = class_mark(table.target.code_of(neighbour.label))
            line = [Segment(glyph, Style.parse(colour)), Segment(name, DIM), Segment(text + "  ")]
            if gauged:
                line += _gauge(neighbour.vote / most, room - 7, Style.parse(colour))
                line.append(Segment(f"{percent(neighbour.vote):>5}", DIM))
            lines.append(line)
        self.paint(lines)

    def _values(self, neighbours: Sequence[Neighbour], order: list[int], room: int) -> list[str]:
        """The headings, then a line for each neighbour."""
        lines = [""] * (len(neighbours) + 1)
        for index in order:
            column = self.opened.columns[index]
            values = _aligned(column, [row.case[index] for row in neighbours])
            width = max(widest([column.title], 18), widest(values, 24 if column.is_number else 18))
            if (room := room - width - 2) < 0:
                break
            for y, text in enumerate([column.title, *values]):
                lines[y] += f"  {fitted(text, width, right=True)}"
        return lines


class Suggestions(Readout):
    def show(self, goal: str, advice: Advice | None, fresh: bool) -> None:
        """Advice for an earlier case stays, dimmed and unnumbered, so that the panel does not flicker."""
        label = label_mark(self.opened.target, goal)
        heading = Text.assemble(t("whatif.smallest"), label, "  ", ("G", KEY), " ", t("whatif.goal"))
        self.head(heading.append("  " + t("whatif.association_brief"), "dim"))
        if advice is None or advice.goal != goal or not (fresh or advice.suggestions):
            self.paint([Text(t("whatif.searching"), "dim")])
        elif advice.suggestions:
            self.paint(self._ways(advice, fresh))
        else:
            hint = t("whatif.hint_unlock" if advice.reason is Reason.LOCKED else "whatif.hint_goal")
            self.paint([*self._wrapped(reason_text(self.opened, advice), self.size.width), Text(hint, "dim")])

    def _ways(self, advice: Advice, fresh: bool) -> list[Text]:
        """Half a suggestion would mislead, so a long one takes more lines, and the last may have to go."""
        texts = [changes_text(self.opened, advice.case, way) for way in advice.suggestions]
        costs = [t("whatif.cost", cost=way.cost) for way in advice.suggestions]
        width = widest(texts, max(self.size.width - widest(costs, 20) - 6, 8))
        lines: list[Text] = []
        for place, (way, text, cost) in enumerate(zip(advice.suggestions, texts, costs, strict=True), 1):
            if cell_len(text) > width:
                text = changes_text(self.opened, advice.case, way, brief=True)
            first, *rest = (line.plain for line in self._wrapped(text, width))
            room = self.size.height - len(lines) - 1
            if len(rest) > room and lines:
                break
            if len(rest) > room > 0:
                rest[room - 1 :] = [elided(" ".join(rest[room - 1 :]), width)]
            key = (str(place), KEY) if fresh else "·"
            style = "" if fresh else "dim"
            lines.append(Text.assemble(key, "  ", fitted(first, width), (f"   {cost}", "dim"), style=style))
            lines += (Text(f"   {line}", style) for line in rest)
        return lines

    def _wrapped(self, text: str, width: int) -> list[Text]:
        return list(plain(text).wrap(self.app.console, max(width, 2)))


def _aligned(column: Column, values: list[Value]) -> list[str]:
    """The values as texts. Numbers have zeros added, so that their decimal points line up."""
    texts = [short_text(column, column.encode(value)) for value in values]
    parts = [re.fullmatch(r"(-?[\d,]+)\.?(\d*)", text) for text in texts]
    decimals = max((len(part[2]) for part in parts if part), default=0)
    if not column.is_number or not decimals:
        return texts
    pairs = zip(parts, texts, strict=True)
    return [f"{part[1]}.{part[2]:0<{decimals}}" if part else text for part, text in pairs]


def _gauge(share: float, width: int, ink: Style) -> Line:
    whole, half = divmod(round(share * 2 * max(width, 0)), 2)
    return [Segment("━" * whole + "╸" * half, ink), Segment("┈" * (width - whole - half), DIM)]
