"""`jinlin similar`: a library ranked against one article."""

from argparse import Namespace
from typing import Any

from rich.console import Group, RenderableType

from jinlin.core.progress import Progress
from jinlin.core.workspace.articles import check_article, open_article
from jinlin.core.workspace.library.opened import open_library
from jinlin.tui.cards.library import similar_card, skipped_card, skipped_json
from jinlin.tui.commands.article_options import options_from, written
from jinlin.tui.commands.outcome import Outcome
from jinlin.tui.exports.articles import export_matches


def run(args: Namespace, progress: Progress) -> Outcome:
    options = options_from(args)
    article = open_article(args.article, options)
    check_article(article, options)  # before the library, which may take a while
    library = open_library(args.library, options, progress)
    matches = library.similar(article, args.top)
    if args.out:
        export_matches(library, article, matches, args.out, args.force)

    def card() -> RenderableType:
        skipped = [skipped_card(library.skipped, args.top)] if library.skipped else []
        return Group(similar_card(library, article, matches), *skipped)

    def as_json() -> dict[str, Any]:
        results = [
            {"path": library.root / match.path, "category": match.category, "similarity": match.similarity}
            for match in matches
        ]
        return {"results": results, "skipped": skipped_json(library.skipped, library.root)}

    return Outcome(card, as_json, library.notes + written(args))
