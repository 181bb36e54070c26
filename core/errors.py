"""What the core has to report, as codes and details. The catalogues hold the sentences."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Note:
    """A warning or a reason, worded by the catalogue entry `note.<code>`."""

    code: str
    details: dict[str, Any] = field(default_factory=dict)


def note(code: str, /, **details: Any) -> Note:
    return Note(code, details)


class InputError(Exception):
    """Input that the user can mend."""

    def __init__(self, code: str, /, **details: Any) -> None:
        super().__init__(code)
        self.note = Note(code, details)
