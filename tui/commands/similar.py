"""`jinlin similar`: a library ranked against one article."""

from argparse import Namespace

from rich.console import Group

from jinlin.core import Options, Progress, open_library, usable_article
from jinlin.tui.cards.library import similar_card, skipped_card, skipped_json
from jinlin.tui.commands.outcome import TOP, Outcome
from jinlin.tui.exports.results import matches_export


def run(args: Namespace, progress: Progress) -> Outcome:
    article = usable_article(args.article, Options(**args.options))  # before the library, which is slower
    library, top = open_library(args.library, progress=progress, **args.options), args.top or TOP
    matches = library.similar(article, top)
    export = matches_export(library, article, matches)
    if not args.json:
        card = Group(similar_card(library, article, matches), skipped_card(library.skipped, top))
        return Outcome(card, library.notes, export)
    results = [vars(match) | {"path": library.root / match.path} for match in matches]
    skipped = skipped_json(library.skipped, library.root)
    return Outcome({"results": results, "skipped": skipped}, library.notes, export)
