"""What the core has to report: a code with details, which the catalogues turn into a sentence."""

import re
from dataclasses import dataclass, field
from typing import Any

from jinlin.data.messages import t


@dataclass(frozen=True)
class Note:
    """A warning or a reason, worded by the catalogue entry `note.<code>`."""

    code: str
    details: dict[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return t(f"note.{self.code}", **self.details)


def note(code: str, /, **details: Any) -> Note:
    return Note(code, details)


class InputError(Exception):
    """Input that the user can mend. A fault that some caller handles has a subclass."""

    def __init__(self, code: str, /, **details: Any) -> None:
        super().__init__(code)
        self.note = Note(code, details)

    def __str__(self) -> str:
        """For Python's users, who write `label=` where the command line has `--label`."""
        flags = list(map(_as_keywords, self.note.details.get("flags", ())))
        return t(f"note.{self.note.code}", _as_keywords, **self.note.details | {"flags": flags})


class ChoiceNeeded(InputError):
    """The source can be read in several ways, until `option` names one of the `choices`."""

    def __init__(self, code: str, option: str, choices: dict[str, str], path: str) -> None:
        super().__init__(code, path=path, choices=list(choices))
        self.option, self.choices = option, choices  # each with a sample of what it holds, or ""


def _as_keywords(sentence: str) -> str:
    return re.sub(r"--([a-z][-a-z]+)|^-(k)$", lambda flag: (flag[1] or "k").replace("-", "_") + "=", sentence)
