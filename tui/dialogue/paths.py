"""Paths as they are typed, quoted, dropped or pasted, and their completion."""

import os
import re
import shlex
from contextlib import suppress
from itertools import islice
from pathlib import Path
from urllib.parse import unquote, urlsplit

from jinlin.core.sources.address import is_address

_PATH_START = re.compile(r"(~|\.\.?)?[/\\]|[A-Za-z]:[/\\]")
_FILE_NAME = re.compile(r"[^\s，。]{1,200}\.[A-Za-z]{2,5}|[\w.-]{1,60}([/\\][\w.-]{0,60})+")
_QUOTES = "'\"“”‘’"
LONGEST = 4096
COMPLETIONS = 200


def read_paths(text: str) -> list[str]:
    """The paths or addresses that make up the whole text; none if it is anything else."""
    text = text.strip().removeprefix("& ")  # PowerShell puts this before a dropped file
    if not text or len(text) > LONGEST:
        return []
    if _exists(whole := _unwrapped(text)):
        return [whole]
    words = [text]
    with suppress(ValueError):  # an odd quote: an apostrophe in a name, or in a sentence
        words = shlex.split(text, posix=not re.search(r"[A-Za-z]:\\|^['\"]?\\\\", text))
    paths = list(map(_unwrapped, words))
    if paths and all(_exists(path) or _looks_like_path(path) for path in paths):
        return paths
    return [whole] if "\n" not in text and _PATH_START.match(whole) else []


def as_path(text: str) -> str:
    """A text that is known to be meant as one path."""
    paths = read_paths(text)
    return paths[0] if len(paths) == 1 else _unwrapped(text.strip())


def find_paths(text: str) -> list[str]:
    """Existing paths and addresses inside a sentence, such as "compare a.txt and b.txt"."""
    words = re.findall(r"\"[^\"]+\"|'[^']+'|“[^”]+”|(?:\\ |[^\s，])+", text[:LONGEST])
    paths = [as_path(word) for word in words if re.search(r"[/\\]|\.\w", word)]
    return [path for path in paths if _exists(path) or _looks_like_path(path)]


def complete_path(text: str) -> list[str]:
    """The ways to finish a partly typed path. Folders end in a separator."""
    start = re.split(r"[/\\]", text)[-1]
    folder = text.removesuffix(start)
    with suppress(OSError, ValueError), os.scandir(_unwrapped(folder) or ".") as entries:
        fitting = (
            folder + entry.name + os.sep * entry.is_dir()
            for entry in entries
            if entry.name.casefold().startswith(start.casefold()) and (start or entry.name[0] != ".")
        )
        return sorted(islice(fitting, COMPLETIONS))
    return []


def is_folder(source: str) -> bool:
    return _exists(source) and Path(source).is_dir()


def _unwrapped(text: str) -> str:
    if len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES:
        text = text[1:-1]
    if text.startswith("file://"):
        text = re.sub(r"^/(?=[A-Za-z]:)", "", unquote(urlsplit(text).path))
    with suppress(RuntimeError, ValueError):  # "~nobody" stays as typed
        return str(Path(text).expanduser()) if text.startswith("~") else text
    return text


def _exists(path: str) -> bool:
    with suppress(OSError):  # a name too long for the system
        return bool(path) and Path(path).exists()
    return False


def _looks_like_path(text: str) -> bool:
    fraction = re.fullmatch(r"[\d./]+\w*(/\w+)?|n/a", text)
    return is_address(text) or bool(_PATH_START.match(text) or (_FILE_NAME.fullmatch(text) and not fraction))
