"""`jinlin copies`: find the copied passages within a folder."""

import argparse

from jinlin.core import Copies, Progress, find_copies
from jinlin.tui.cards.copies import copies_card
from jinlin.tui.cards.library import skipped_json
from jinlin.tui.commands.outcome import TOP, Json, Outcome
from jinlin.tui.exports.pages.reports import copies_export


def run(args: argparse.Namespace, progress: Progress) -> Outcome:
    copies = find_copies(args.folder, progress=progress, **args.options)
    shown = _json(copies) if args.json else copies_card(copies, args.top or TOP)
    return Outcome(shown, copies.notes, copies_export(copies, progress))


def _json(copies: Copies) -> Json:
    full = {name: str(copies.root / name) for name in copies.files}
    return {
        "compared": len(copies.files),
        "pairs": [{"a": full[pair.a], "b": full[pair.b], "copied": pair.copied} for pair in copies.pairs],
        "groups": [[full[name] for name in group] for group in copies.groups],
        "common": [{"text": one.text, "paths": [full[name] for name in one.paths]} for one in copies.common],
        "skipped": skipped_json(copies.skipped, copies.root),
    }
