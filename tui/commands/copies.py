"""`jinlin copies`: find the copied passages within a folder."""

import argparse
from typing import Any

from jinlin.core.progress import Progress
from jinlin.core.workspace.copies import Copies, find_copies
from jinlin.tui.cards.copies import copies_card
from jinlin.tui.cards.library import skipped_json
from jinlin.tui.commands.article_options import written
from jinlin.tui.commands.outcome import Outcome
from jinlin.tui.exports.pages.reports import export_copies, is_page_path


def run(args: argparse.Namespace, progress: Progress) -> Outcome:
    if args.out:
        is_page_path(args.out)  # a wrong suffix is refused before the long work
    copies = find_copies(args.folder, args.template, args.encoding, progress)
    if args.out:
        export_copies(copies, args.out, args.force, progress)
    return Outcome(lambda: copies_card(copies, args.top), lambda: _json(copies), copies.notes + written(args))


def _json(copies: Copies) -> dict[str, Any]:
    full = {name: str(copies.root / name) for name in copies.files}
    return {
        "compared": len(copies.files),
        "pairs": [{"a": full[pair.a], "b": full[pair.b], "copied": pair.copied} for pair in copies.pairs],
        "groups": [[full[name] for name in group] for group in copies.groups],
        "common": [
            {"text": common.text, "paths": [full[name] for name in common.paths]} for common in copies.common
        ],
        "skipped": skipped_json(copies.skipped, copies.root),
    }
