"""`jinlin chat`: the conversation, on the full screen or on plain lines."""

import os
import sys
from argparse import Namespace
from functools import partial

from jinlin.core.errors import InputError
from jinlin.core.sources.address import is_address
from jinlin.tui.dialogue.menu import open_source
from jinlin.tui.dialogue.session import Choices
from jinlin.tui.dialogue.understanding.paths import exists

_TABLE_OPTIONS = ("label", "sheet", "header", "use", "ignore")


def run(args: Namespace) -> None:
    for path in filter(None, (args.path, args.stop_words, args.dictionary)):
        if not is_address(path) and not exists(path):
            raise InputError("missing_file", path=path)
    choices = Choices(args.classic, args.k, args.stop_words, args.dictionary, args.encoding)
    options = {name: getattr(args, name) for name in _TABLE_OPTIONS}
    opening = partial(open_source, source=args.path, options=options) if args.path else None
    if args.plain or not (sys.stdin.isatty() and sys.stdout.isatty()):
        from jinlin.tui.commands.plain_chat import talk

        return talk(choices, opening)

    # That keyboard protocol garbles what a Chinese input method commits. Textual reads this on import.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    if os.name == "posix":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # it cannot start once Textual has replaced standard error
    from jinlin.tui.app import JinlinApp

    app = JinlinApp(choices, opening)
    app.run()
    sys.exit(app.return_code)
