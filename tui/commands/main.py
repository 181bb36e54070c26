"""The `jinlin` program: parse, run one command, print."""

import argparse
import atexit
import gc
import io
import json
import locale
import os
import re
import sys
from importlib import import_module

from jinlin.core import InputError, preference
from jinlin.data.messages import LANGUAGES, set_language, t
from jinlin.tui.commands.parser import COMMANDS, parse
from jinlin.tui.exports.files import REPORT, SHEET, check_name

BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> int:
    if arguments is None:
        arguments = sys.argv[1:]
        _tune_process()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            errors = "replace" if stream is sys.stdin else "backslashreplace"
            stream.reconfigure(encoding="utf-8", errors=errors)
    set_language(_chosen_language(arguments))
    try:
        _run(parse(arguments))
    except InputError as error:
        print(f"jinlin: {error.note!s}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _tune_process() -> None:
    """Garbage collection and idle BLAS threads otherwise take a sixth of a short run."""
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    is_command = any(word in COMMANDS and word != "chat" for word in sys.argv[1:4])
    gc.set_threshold(1_000_000 if is_command else 100_000)  # the chat cannot afford long pauses
    atexit.register(gc.freeze)


def _chosen_language(arguments: list[str]) -> str:
    """Read before parsing, since the parser's own help is translated."""
    given = re.search(r"--lang[= ](\w+)", " ".join(arguments))
    chosen = given[1] if given else preference("language", "")
    if chosen in LANGUAGES:
        return chosen
    names = [*map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")), locale.getlocale()[0], "en"]
    return "zh" if next(filter(None, names)).lower().startswith(("zh", "chinese")) else "en"


def _run(args: argparse.Namespace) -> None:
    if args.version:
        print("jinlin", import_module("importlib.metadata").version("jinlin"))
        return
    # Each command is imported on use: start-up time is mostly import time.
    command = import_module(f"jinlin.tui.commands.{args.command}")
    if args.command == "chat":
        command.run(args)
        return

    from jinlin.tui.commands.console import progress_bar, show

    out = getattr(args, "out", None)
    if out and not os.path.lexists(out):  # a wrong suffix is refused before the long work
        check_name(out, REPORT if args.command in ("compare", "copies") else SHEET)
    if not out and getattr(args, "force", None):
        raise InputError("force_needs_out")
    with progress_bar() as progress:
        outcome = command.run(args, progress)
        if out:
            outcome.export.save(out, args.force)
    warnings = list(dict.fromkeys(map(str, outcome.notes)))
    if isinstance(outcome.shown, dict):
        print(json.dumps(outcome.shown | {"warnings": warnings}, ensure_ascii=False, default=str))
        return
    for warning in warnings:
        print(warning, file=sys.stderr)
    show(outcome.shown)
    if out:
        print(t("note.exported", path=out))
