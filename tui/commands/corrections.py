"""`jinlin corrections`: list, undo, export, forget or move them."""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jinlin.core.errors import InputError
from jinlin.core.messages import t
from jinlin.core.progress import Progress
from jinlin.core.sources.address import is_address
from jinlin.core.sources.folder import unwrapped
from jinlin.core.store.corrections import (
    SAMPLE_KEY,
    corrections_for,
    forget_corrections,
    move_corrections,
    source_key,
    undo_correction,
)
from jinlin.tui.cards.corrections import corrections_card, undone_card
from jinlin.tui.cards.parts import plain
from jinlin.tui.commands.outcome import Outcome


def run(args: Namespace, progress: Progress) -> Outcome:
    source = _key(args.source, unwrap=args.action != "move") if args.source else None
    if args.action == "list":
        found = corrections_for(source)
        return Outcome(lambda: corrections_card(found), lambda: {"corrections": list(map(asdict, found))})
    if args.action == "undo":
        undone = undo_correction(source)
        return Outcome(lambda: undone_card(undone), lambda: {"undone": asdict(undone)})
    if args.action == "export" and args.out:
        from jinlin.tui.exports.corrections import export_corrections

        found = corrections_for(source, required=True)
        export_corrections(found, args.out, args.force)
        return _done("exported", count=len(found), path=args.out)
    if args.action == "forget" and source:
        return _done("forgotten", count=forget_corrections(source), source=source)
    if args.action == "move" and source and args.destination:
        if not is_address(args.destination) and not Path(args.destination).expanduser().exists():
            raise InputError("missing_file", path=args.destination)
        target = source_key(args.destination)
        return _done("moved", count=move_corrections(source, target), source=target)
    raise InputError(f"corrections_{args.action}_needs")


def _key(source: str, unwrap: bool) -> str:
    """A library is filed under its inner folder. A move takes the folder as given, with all inside it."""
    if source == SAMPLE_KEY:
        return source
    path = Path(source).expanduser()
    return source_key(unwrapped(path) if unwrap and path.is_dir() else source)


def _done(action: str, **details: Any) -> Outcome:
    return Outcome(lambda: plain(t(f"corrections.{action}", **details)), lambda: {action: details["count"]})
