"""The commands and their options."""

import argparse
import os
from pathlib import Path
from typing import Any

from jinlin.core import Options
from jinlin.data.messages import LANGUAGES, t


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(t("usage.not_positive", text=text))
    return int(text)


def _output(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's raises on ~name


_FLAG: dict[str, Any] = {"action": "store_true", "default": None}
_COLUMNS: dict[str, Any] = {"action": "append", "metavar": "COLUMN"}
# Each argument's help is the catalogue entry `option.<its name>`.
_ARGUMENTS: dict[str, dict[str, Any]] = {
    "path": {"nargs": "?", "metavar": "PATH"},
    "table": {"nargs": "?", "metavar": "TABLE"},
    "target": {"nargs": "?", "metavar": "TABLE|FOLDER"},
    "a": {"metavar": "A"},
    "b": {"metavar": "B"},
    "article": {"metavar": "ARTICLE"},
    "articles": {"nargs": "+", "metavar": "ARTICLE|FOLDER"},
    "folder": {"metavar": "FOLDER"},
    "addresses": {"nargs": "*", "metavar": "ADDRESS"},
    "action": {"choices": ("list", "undo", "export", "forget", "move")},
    "source": {"nargs": "?", "metavar": "SOURCE"},
    "destination": {"nargs": "?", "metavar": "NEW"},
    "--case": {"metavar": "V,V,…"},
    "--cases": {"metavar": "FILE"},
    "--want": {"metavar": "LABEL", "required": True},
    "--lock": _COLUMNS,
    "--test": {"metavar": "TABLE|FOLDER"},
    "--in": {"dest": "library", "metavar": "FOLDER", "required": True},
    "--template": {"metavar": "FILE"},
    "--from": {"dest": "from_file", "metavar": "FILE"},
    "--into": {"metavar": "FOLDER", "required": True},
    "--label": {"metavar": "COLUMN"},
    "--sheet": {"metavar": "NAME"},
    "--header": {"action": argparse.BooleanOptionalAction},
    "--use": _COLUMNS,
    "--ignore": _COLUMNS,
    "-k": {"type": _positive},
    "--classic": _FLAG,
    "--stop-words": {"metavar": "FILE"},
    "--dictionary": {"metavar": "FILE"},
    "--encoding": {"metavar": "NAME"},
    "--top": {"type": _positive, "metavar": "N"},
    "--out": {"type": _output, "metavar": "FILE"},
    "--force": _FLAG,
    "--json": _FLAG,
    "--plain": _FLAG,
    "--lang": {"choices": LANGUAGES},
}
_TABLE = "--label --sheet --header --use --ignore -k"
_WORDS = "--stop-words --dictionary"
_READ = "--classic --encoding"
_OUT = "--out --force"
COMMANDS = {
    "chat": f"path --plain {_TABLE} {_WORDS} {_READ}",
    "predict": f"table --case --cases {_TABLE} {_READ} --top {_OUT} --json",
    "whatif": f"table --case --want --lock {_TABLE} {_READ} --json",
    "evaluate": f"target --test {_TABLE} {_WORDS} {_READ} --json",
    "compare": f"a b --template {_WORDS} {_READ} --top {_OUT} --json",
    "similar": f"article --in {_WORDS} {_READ} --top {_OUT} --json",
    "classify": f"articles --in {_WORDS} {_READ} --top {_OUT} --json",
    "copies": f"folder --template --encoding --top {_OUT} --json",
    "fetch": "addresses --from --into --encoding --json",
    "corrections": f"action source destination {_OUT} --json",
}


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("jinlin", description=t("usage.jinlin"), add_help=False)
    parser.epilog = t("usage.epilog")
    commands = parser.add_subparsers(title=t("help.commands"), dest="command", metavar="COMMAND")
    _argument_group(parser).add_argument("--version", action="store_true", help=t("option.version"))
    for name, accepted in COMMANDS.items():
        about = t(f"usage.{name}")
        command = _argument_group(commands.add_parser(name, help=about, description=about, add_help=False))
        cases = command.add_mutually_exclusive_group(required=True) if "--case" in accepted else command
        for argument in [*accepted.split(), "--lang"]:
            owner = cases if argument.startswith("--case") else command
            owner.add_argument(argument, help=t(f"option.{argument.lstrip('-')}"), **_ARGUMENTS[argument])
    if arguments[:1] == ["--lang"] and arguments[2:]:  # it is often typed before the command
        arguments = [*arguments[2:], *arguments[:2]]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments = ["chat", *arguments]
    args = parser.parse_args(_joined(arguments))
    # The `Options` that were typed. Commands use stored corrections wherever those can apply.
    args.options = {name: value for name in vars(Options()) if (value := vars(args).get(name)) is not None}
    args.options |= {} if args.command in ("compare", "copies") else {"corrections": True}
    return args


def _argument_group(parser: argparse.ArgumentParser) -> Any:
    """A group of our own, since argparse's headings and its -h are in English."""
    group = parser.add_argument_group(t("usage.options"))
    group.add_argument("-h", "--help", action="help", help=t("option.help"))
    return group


def _joined(arguments: list[str]) -> list[str]:
    """argparse would take the value in `--case -1,2` for an option."""
    rest = iter(arguments)
    return [f"{word}={next(rest, '')}" if word in ("--case", "--want") else word for word in rest]
