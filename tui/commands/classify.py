"""`jinlin classify`: a library's categories, given to articles."""

from argparse import Namespace
from typing import Any

from rich.console import Group, RenderableType

from jinlin.core.progress import Progress
from jinlin.core.workspace.library.opened import Verdict, open_library
from jinlin.tui.cards.library import skipped_card, skipped_json, verdict_card, verdicts_card
from jinlin.tui.commands.article_options import options_from, written
from jinlin.tui.commands.outcome import Outcome
from jinlin.tui.exports.articles import export_verdicts

_EVIDENCE_SHOWN = 5


def run(args: Namespace, progress: Progress) -> Outcome:
    library = open_library(args.library, options_from(args), progress)
    verdicts = library.classify_all(args.articles, progress)
    if args.out:
        export_verdicts(library, verdicts, args.out, args.force)
    single = len(verdicts.results) == 1 and not verdicts.skipped
    listed = {one.path for one in verdicts.skipped}
    unread = [one for one in library.skipped if str(library.root / one.path) not in listed]

    def card() -> RenderableType:
        if single:
            answer = verdict_card(library, verdicts.results[0], min(args.top, _EVIDENCE_SHOWN))
        else:
            answer = verdicts_card(library, verdicts, args.top)
        return Group(answer, *([skipped_card(unread, args.top)] if unread else []))

    def as_json() -> dict[str, Any]:
        return {
            "results": [
                _json(verdict) | (_evidence(verdict) if single else {}) for verdict in verdicts.results
            ],
            "skipped": skipped_json(verdicts.skipped) + skipped_json(unread, library.root),
        }

    return Outcome(card, as_json, library.notes + verdicts.notes + written(args))


def _json(verdict: Verdict) -> dict[str, Any]:
    return {
        "path": verdict.source,
        "label": verdict.label if verdict.has_label else None,
        "confidence": verdict.confidence,
        "unsure": verdict.unsure,
        "corrected": verdict.corrected,
        "votes": dict(verdict.votes),
    }


def _evidence(verdict: Verdict) -> dict[str, Any]:
    return {"articles": list(map(vars, verdict.evidence.articles)), "words": dict(verdict.evidence.words)}
