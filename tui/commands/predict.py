"""`jinlin predict`: the answer to one case, or to a file of them."""

from argparse import Namespace

from rich.console import Group

from jinlin.core import Doubt, Progress, TableResults, note
from jinlin.tui.cards.parts import plain
from jinlin.tui.cards.results import result_json
from jinlin.tui.cards.tables.answer import answer_card, batch_card
from jinlin.tui.cards.tables.reading import case_text, reading_line, table_json
from jinlin.tui.commands.outcome import TOP, Json, Outcome
from jinlin.tui.commands.tables import case_from, open_from
from jinlin.tui.exports.results import results_export


def run(args: Namespace, progress: Progress) -> Outcome:
    opened, single = open_from(args.table, args, progress), args.case is not None
    results = opened.predict_all([case_from(args.case, opened)] if single else args.cases, progress=progress)
    notes, export = [*opened.notes, *results.notes], results_export(results)
    if not args.json and not single:
        return Outcome(Group(reading_line(opened), batch_card(results, args.top or TOP)), notes, export)
    if not args.json:
        answer = plain(case_text(opened, results[0].case)), answer_card(opened, results[0], args.top)
        return Outcome(Group(reading_line(opened), *answer), notes, export)
    rows: list[Json] = [{"values": each.values, **result_json(each), "neighbours": []} for each in results]
    if single:
        rows[0] |= _evidence_json(results, args.top)
        notes += [note(f"answer_{doubt}") for doubt in ("tied", "unlike") if rows[0][doubt]]
    for index, neighbours in () if single else results.nearest_rows():
        rows[index]["neighbours"] = neighbours
    return Outcome({"results": rows, "k": results.model.k, "table": table_json(opened)}, notes, export)


def _evidence_json(results: TableResults, top: int | None) -> Json:
    result, evidence, fields = results[0], results[0].nearest(top), ("row", "label", "distance", "vote")
    return {
        "voted": result.voted,
        "shares": result.shares,
        "tied": Doubt.TIED in result.doubts,
        "unlike": Doubt.UNLIKE in result.doubts,
        "deciding": list(evidence.deciding),
        "neighbours": [{name: getattr(near, name) for name in fields} for near in evidence.neighbours],
    }
