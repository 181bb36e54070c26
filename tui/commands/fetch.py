"""`jinlin fetch`: save articles from the web into a folder."""

import argparse
from typing import Any

from jinlin.core.messages import explain
from jinlin.core.progress import Progress
from jinlin.core.sources.fetch import Fetched, addresses_in, fetch_articles
from jinlin.tui.cards.fetch import fetched_card
from jinlin.tui.commands.outcome import Outcome


def run(args: argparse.Namespace, progress: Progress) -> Outcome:
    listed = addresses_in(args.from_file) if args.from_file else []
    fetched = fetch_articles([*args.addresses, *listed], args.into, progress, args.encoding)
    return Outcome(lambda: fetched_card(fetched), lambda: _json(fetched))


def _json(fetched: Fetched) -> dict[str, Any]:
    return {
        "saved": [{"address": saved.address, "path": str(saved.path)} for saved in fetched.saved],
        # "path" keeps the shape that skipped files have in the other commands.
        "skipped": [
            {"address": one.path, "path": one.path, "reason": explain(one.note)} for one in fetched.skipped
        ],
    }
