"""`jinlin corrections`: list, undo, export, forget or move them."""

from argparse import Namespace
from pathlib import Path

from jinlin import core
from jinlin.core import InputError, Progress, Source
from jinlin.data.messages import t
from jinlin.tui.cards.corrections import correction_json, corrections_card, undone_card
from jinlin.tui.cards.parts import plain
from jinlin.tui.commands.outcome import TOP, Outcome
from jinlin.tui.dialogue.understanding.paths import exists, is_folder
from jinlin.tui.exports.corrections import corrections_export


def run(args: Namespace, progress: Progress) -> Outcome:
    action, source = args.action, Source.named(args.source) if args.source else None
    if bool(args.out) != (action == "export") or bool(args.destination) != (action == "move"):
        raise InputError(f"corrections_{action}_needs")
    # A library is filed under its inner folder. A move takes the folder as given, with all inside it.
    if source and action != "move" and Path(source.path).is_absolute() and is_folder(source.path):
        source = Source.at(core.unwrapped(Path(source.path)))
    if action in ("list", "export"):
        found = core.corrections_for(source, required=action == "export")
        listed = {"exported": len(found)} if args.out else {"corrections": list(map(correction_json, found))}
        card = corrections_card(found, TOP if args.out else None)
        return Outcome(listed if args.json else card, (), corrections_export(found))
    if action == "undo":
        undone = core.undo_correction(source)
        return Outcome({"undone": correction_json(undone)} if args.json else undone_card(undone))
    if source is None:
        raise InputError(f"corrections_{action}_needs")
    destination = Source.named(args.destination) if args.destination else source
    if action == "forget":
        done, count = "forgotten", core.forget_corrections(source)
    elif core.is_address(args.destination) or destination.sheets or exists(str(destination)):
        done, count = "moved", core.move_corrections(source, destination)
    else:
        raise InputError("missing_file", path=args.destination)
    card = plain(t(f"corrections.{done}", count=count, source=destination))
    return Outcome({done: count} if args.json else card)
