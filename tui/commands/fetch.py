"""`jinlin fetch`: save articles from the web into a folder."""

import argparse

from jinlin.core import Progress, addresses_in, fetch_articles
from jinlin.tui.cards.fetch import fetched_card
from jinlin.tui.commands.outcome import Outcome


def run(args: argparse.Namespace, progress: Progress) -> Outcome:
    listed = addresses_in(args.from_file) if args.from_file else []
    fetched = fetch_articles([*args.addresses, *listed], args.into, progress, args.encoding)
    saved = [{"address": one.address, "path": one.path} for one in fetched.saved]
    # "path" keeps the shape that skipped files have in the other commands.
    skipped = [{"address": one.path, "path": one.path, "reason": one.note} for one in fetched.skipped]
    return Outcome({"saved": saved, "skipped": skipped} if args.json else fetched_card(fetched))
