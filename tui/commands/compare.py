"""`jinlin compare`: how alike two articles are."""

from argparse import Namespace
from typing import Any

from jinlin.core.progress import Progress
from jinlin.core.workspace.articles import Comparison, compare_articles, open_article
from jinlin.tui.cards.comparison import comparison_card
from jinlin.tui.commands.article_options import options_from, written
from jinlin.tui.commands.outcome import Outcome


def run(args: Namespace, progress: Progress) -> Outcome:
    options = options_from(args)
    a, b = open_article(args.a, options), open_article(args.b, options)
    comparison = compare_articles(
        a, b, options, open_article(args.template, options) if args.template else None
    )
    if args.out:
        from jinlin.tui.exports.pages.reports import export_comparison

        export_comparison(comparison, args.out, args.force)
    notes = comparison.notes + written(args)
    return Outcome(lambda: comparison_card(comparison, args.top), lambda: _json(comparison), notes)


def _json(comparison: Comparison) -> dict[str, Any]:
    spans = comparison.passages.spans
    return {
        "similarity": comparison.similarity,
        "copied": comparison.passages.shares,
        "shared": [{"word": one.word, "share": one.share, "counts": one.counts} for one in comparison.shared],
        "passages": [{"a": spans[0][a], "b": spans[1][b]} for a, b in comparison.passages.links],
    }
