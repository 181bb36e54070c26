"""`jinlin classify`: a library's categories, given to articles."""

from argparse import Namespace
from itertools import islice

from rich.console import Group

from jinlin.core import Progress, open_library
from jinlin.tui.cards.library import categories_card, category_card, skipped_card, skipped_json
from jinlin.tui.cards.results import result_json
from jinlin.tui.commands.outcome import TOP, Outcome
from jinlin.tui.exports.results import results_export

_EVIDENCE = 5  # articles shown
_VOTES = 20  # categories listed in JSON


def run(args: Namespace, progress: Progress) -> Outcome:
    library = open_library(args.library, progress=progress, **args.options)
    results = library.classify_all(args.articles, progress=progress)
    single, skipped, top = len(results) == 1, results.queries.skipped, args.top or TOP
    listed = {one.path for one in skipped}
    unread = [one for one in library.skipped if str(library.root / one.path) not in listed]
    notes, export = library.notes + results.notes, results_export(results)
    if not args.json:
        card = category_card(results[0], args.top or _EVIDENCE) if single else categories_card(results, top)
        return Outcome(Group(card, skipped_card(unread, top)), notes, export)
    rows = [
        {"path": source, **result_json(result), "votes": dict(islice(result.shares.items(), _VOTES))}
        for source, result in zip(results.queries.sources, results, strict=False)
    ]
    if single:
        evidence, fields = results[0].nearest(args.top), ("similarity", "vote", "corrected")
        rows[0]["words"] = evidence.deciding
        named = ((near, {"path": near.name, "category": near.label}) for near in evidence.neighbours)
        rows[0]["articles"] = [own | {name: getattr(near, name) for name in fields} for near, own in named]
    skips = skipped_json(skipped) + skipped_json(unread, library.root)
    return Outcome({"results": rows, "skipped": skips}, notes, export)
