"""`jinlin whatif`: the smallest change that gives the wanted label."""

from argparse import Namespace

from rich.console import Group

from jinlin.core import Progress
from jinlin.tui.cards.parts import plain
from jinlin.tui.cards.tables.reading import case_text
from jinlin.tui.cards.tables.whatif import advice_card, verdict
from jinlin.tui.commands.outcome import Outcome
from jinlin.tui.commands.tables import case_from, open_from
from jinlin.tui.dialogue.understanding.names import find_column, find_label

SECONDS = 10.0


def run(args: Namespace, progress: Progress) -> Outcome:
    opened = open_from(args.table, args, progress)
    table, case, goal = opened.table, case_from(args.case, opened), find_label(args.want, opened.target)
    locked = [find_column(name, opened.columns) for name in args.lock or ()]
    now = opened.predict(case, progress=progress)
    advice, notes = opened.advise(case, goal, locked, SECONDS, progress), (*opened.notes, *now.batch.notes)
    if not args.json:
        card = Group(plain(case_text(opened, case)), verdict(now), "", advice_card(opened, advice))
        return Outcome(card, notes)
    ways = [
        {"values": table.named(way.case), "label": way.label, "cost": way.cost}
        | {"changed": [table.names[at] for at in way.changed]}
        for way in advice.suggestions
    ]
    start = {"values": now.values, "label": now.label}
    why_none = {"reason": advice.reason, "blocking": [table.names[at] for at in advice.blocking]}
    return Outcome(start | {"goal": goal, "suggestions": ways} | why_none, notes)
