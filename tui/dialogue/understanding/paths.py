"""Paths as they are typed, quoted, dropped or pasted, and their completion."""

import os
import re
import shlex
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from jinlin.core import is_address

_PATH_START = re.compile(r"(~|\.\.?)?[/\\]|[A-Za-z]:[/\\]")
_FILE_NAME = re.compile(r"[^\s，。]{1,200}\.[A-Za-z]{2,5}|[\w.-]{1,60}([/\\][\w.-]{0,60})+")
# Chinese sets no spaces between a verb and its paths.
_JOINERS = re.compile(
    r"^(?:请|帮我)?(?:比较|对比|打开|分类|(?:导出|保存)[到为]?)(?:一下)?|(?<=[A-Za-z]{2})[和与跟]"
    r"|^.{0,4}?[和与跟把](?=[~./A-Za-z\d])|(?:(?<=\.[a-z]{2})|(?<=\.[a-z]{3})|(?<=\.[a-z]{4}))(?=[\u4e00-\u9fff])"
)
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".data", ".dat", ".xlsx", ".xlsm", ".xls")
_QUOTES = "'\"“”‘’"
LONGEST = 4096
# Unlike Path's methods, these do not raise for a name that is too long for the system.
exists, is_folder = os.path.exists, os.path.isdir


def read_paths(text: str) -> list[str]:
    """The paths or addresses that make up the whole text; none if it is anything else."""
    text = text.strip().removeprefix("& ")  # PowerShell puts this before a dropped file
    if not text or len(text) > LONGEST:
        return []
    if exists(whole := _unwrapped(text)):
        return [whole]
    words = [text]
    with suppress(ValueError):  # an odd quote: an apostrophe in a name, or in a sentence
        words = shlex.split(text, posix=not re.search(r"[A-Za-z]:\\|^['\"]?\\\\", text))
    paths = list(map(_unwrapped, words))
    if paths and all(exists(path) or _looks_like_path(path) for path in paths):
        return paths
    return [whole] if "\n" not in text and _PATH_START.match(whole) else []


def as_path(text: str) -> str:
    """A text that is known to be meant as one path."""
    paths = read_paths(text)
    return paths[0] if len(paths) == 1 else _unwrapped(text.strip())


def is_plainly_paths(text: str) -> bool:
    """Whether the text can be nothing but paths: "10" or "data" may name a folder and still be an answer."""
    paths = read_paths(text)
    unmarked = (path for path in paths if not (is_address(path) or _PATH_START.match(path)))
    return bool(paths) and all(exists(path) and _looks_like_path(path) for path in unmarked)


def find_paths(text: str) -> list[str]:
    """The paths and addresses inside a sentence, such as "compare a.txt and b.txt"."""
    return list(_path_words(text).values())


def without_paths(text: str) -> str:
    """So that the words in a file's name are not taken for a request."""
    for word in _path_words(text):
        text = text.replace(word, " ")
    return text


def complete_path(text: str) -> list[str]:
    """The ways to finish a partly typed path, folders first and ending in a separator.

    Names that begin with what was typed; if there are none, names that contain it.
    """
    start = re.split(r"[/\\]", text)[-1]
    folder, wanted = text.removesuffix(start), start.casefold()
    with suppress(OSError, ValueError), os.scandir(_unwrapped(folder) or ".") as entries:
        shown = (entry for entry in entries if entry.name[0] != "." or start.startswith("."))
        found = (entry for entry in shown if wanted in entry.name.casefold())
        holding = sorted((not _leads_to_folder(one), _in_number_order(one.name), one.name) for one in found)
        fitting = [each for each in holding if each[2].casefold().startswith(wanted)] or holding
        return [folder + name + ("" if is_file else os.sep) for is_file, _, name in fitting]
    return []


def last_name(path: str) -> str:
    """With a folder's closing separator."""
    return re.split(r"[/\\](?=.)", path)[-1]


def names_table_or_folder(source: str) -> bool:
    return is_folder(source) or source.partition("?")[0].lower().endswith(_TABLE_SUFFIXES)


def _path_words(text: str) -> dict[str, str]:
    words = re.findall(r"\"[^\"]+\"|(?<!\w)'[^']+'|“[^”]+”|(?:\\ |[^\s，])+", text[:LONGEST])
    parts = [part for word in words for part in ([word] if exists(as_path(word)) else _JOINERS.split(word))]
    paths = {part: as_path(part.rstrip(",?？。")) for part in parts if re.search(r"[/\\]|\.[A-Za-z]", part)}
    return {part: path for part, path in paths.items() if exists(path) or _looks_like_path(path)}


def _unwrapped(text: str) -> str:
    if len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES:
        text = text[1:-1]
    if text.startswith("file://"):
        text = re.sub(r"^/(?=[A-Za-z]:)", "", unquote(urlsplit(text).path))
    with suppress(RuntimeError, ValueError):  # "~nobody" stays as typed
        return str(Path(text).expanduser()) if text.startswith("~") else text
    return text


def _looks_like_path(text: str) -> bool:
    fraction = re.fullmatch(r"[\d./]+\w*(/\w+)?|n/a", text)
    return is_address(text) or bool(_PATH_START.match(text) or (_FILE_NAME.fullmatch(text) and not fraction))


def _in_number_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold())


def _leads_to_folder(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):  # a link loop
        return entry.is_dir()
    return False
