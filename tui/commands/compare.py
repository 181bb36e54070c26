"""`jinlin compare`: how alike two articles are."""

from argparse import Namespace

from jinlin.core import Comparison, Progress, compare
from jinlin.tui.cards.comparison import comparison_card
from jinlin.tui.commands.outcome import TOP, Json, Outcome


def run(args: Namespace, progress: Progress) -> Outcome:
    comparison = compare(args.a, args.b, **args.options)
    shown = _json(comparison) if args.json else comparison_card(comparison, args.top or TOP)
    if not args.out:
        return Outcome(shown, comparison.notes)
    from jinlin.tui.exports.pages.reports import comparison_export  # slow to load

    return Outcome(shown, comparison.notes, comparison_export(comparison, args.stop_words, args.dictionary))


def _json(comparison: Comparison) -> Json:
    spans = comparison.passages.spans
    return {
        "similarity": comparison.similarity,
        "copied": comparison.copied,
        "shared": [{"word": one.word, "share": one.share, "counts": one.counts} for one in comparison.shared],
        "passages": [{"a": spans[0][a], "b": spans[1][b]} for a, b in comparison.passages.links],
    }
