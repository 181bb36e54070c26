"""`jinlin chat`: the conversation, on the full screen or on plain lines."""

import os
import sys
from argparse import Namespace
from functools import partial

from jinlin.core import TABLE_READING, InputError, Options, is_address
from jinlin.tui.dialogue.menu import open_source
from jinlin.tui.dialogue.understanding.paths import exists, is_folder


def run(args: Namespace) -> None:
    for path in filter(None, (args.path, args.stop_words, args.dictionary)):
        if not is_address(path) and not exists(path):
            raise InputError("missing_file", path=path)
    reading = {name: args.options.pop(name) for name in TABLE_READING if name in args.options}
    if not args.path or is_folder(args.path):
        Options().changed("library" if args.path else "menu", reading)
    options = Options(**args.options)
    opening = partial(open_source, source=args.path, reading=reading) if args.path else None
    if args.plain or not (sys.stdin.isatty() and sys.stdout.isatty()):
        from jinlin.tui.commands.plain import talk

        return talk(options, opening)

    # That keyboard protocol garbles what a Chinese input method commits. Textual reads this on import.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    if os.name == "posix":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # it cannot start once Textual has replaced standard error
    from jinlin.tui.app import JinlinApp

    app = JinlinApp(options, opening)
    app.run()
    sys.exit(app.return_code)
