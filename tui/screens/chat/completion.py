"""Completion of commands and paths, and the history of what was typed."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from jinlin.data.messages import t
from jinlin.tui.dialogue.understanding.paths import complete_path, last_name

REMEMBERED = 200
_LAST_PATH = re.compile(r"(.*\s)?((?:~|\.{1,2}|[A-Za-z]:|[^\s/\\]+)?[/\\]\S*)")


@dataclass(frozen=True)
class Completion:
    text: str  # the whole input, completed
    shown: str
    is_final: bool  # a folder is not: there is more to choose inside it


def completions(text: str, commands: Sequence[str], wants_path: bool) -> list[Completion]:
    found = []
    if re.fullmatch("/[A-Za-z]*", text):
        fitting = [name for name in commands if name.startswith(text[1:].lower())]
        fitting.sort(key=lambda name: name != text[1:])
        found = [Completion(f"/{name}", f"/{name:<12} {t(f'command.{name}')}", True) for name in fitting]
    if found and (text == "/" or not wants_path):
        return found
    return found + _paths(text, wants_path)


def _paths(text: str, wants_path: bool) -> list[Completion]:
    """The whole text as a path, spaces and all; failing that, its last word."""
    tries = [("", text)] if (wants_path and not text.isdigit()) or re.search(r"[/\\]", text) else []
    if match := _LAST_PATH.fullmatch(text) or re.fullmatch(r"(/[a-z]+ )(.+)", text):
        tries.append((match[1] or "", match[2]))
    for before, start in tries if text else ():
        if paths := complete_path(start):
            return [Completion(before + path, last_name(path), path[-1] not in "/\\") for path in paths]
    return []


class History:
    def __init__(self) -> None:
        self._texts: deque[str] = deque(maxlen=REMEMBERED)
        self._back, self._draft = 0, ""

    @property
    def is_open(self) -> bool:
        return self._back > 0

    def add(self, text: str) -> None:
        if not self._texts or self._texts[-1] != text:
            self._texts.append(text)
        self.close()

    def close(self) -> None:
        self._back = 0

    def recall(self, by: int, current: str) -> str:
        """An older text when `by` is 1, a newer when it is -1, and past the newest what was being typed."""
        self._draft = self._draft if self._back else current
        self._back = max(0, min(self._back + by, len(self._texts)))
        return self._texts[-self._back] if self._back else self._draft
