"""The options that the article commands share."""

from argparse import Namespace

from jinlin.core.errors import Note, note
from jinlin.core.workspace.articles import WordOptions


def options_from(args: Namespace) -> WordOptions:
    return WordOptions(args.classic, args.stop_words, args.dictionary, args.encoding)


def written(args: Namespace) -> tuple[Note, ...]:
    return (note("exported", path=args.out),) if args.out else ()
