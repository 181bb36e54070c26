"""Every setting that a result depends on, for the chat, the commands and Python alike."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

from jinlin.core.errors import InputError

# How one table is read. They mean nothing for the next table.
TABLE_READING = ("label", "sheet", "header", "use", "ignore")
TABLE_OPENING = (*TABLE_READING, "encoding")
_APPLICABLE = {
    "table": (*TABLE_OPENING, "classic", "k", "corrections"),
    "library": ("stop_words", "dictionary", "encoding", "classic", "corrections"),
    "comparison": ("stop_words", "dictionary", "encoding", "classic", "template"),
    "copies": ("encoding", "template"),
    "menu": (),
}


@dataclass(frozen=True)
class Options:
    label: str | None = None
    sheet: str | None = None
    header: bool | None = None
    use: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    classic: bool = False
    k: int | None = None  # None: 3 for classic, otherwise learned
    stop_words: str | None = None  # a file that replaces the built-in list
    dictionary: str | None = None  # a file of words to keep whole
    encoding: str | None = None
    template: str | None = None  # a file of text that does not count as copied
    corrections: bool = False  # use the stored ones

    def changed(self, job: str, changes: dict[str, Any]) -> "Options":
        """A change that does not apply to the job is refused, since ignoring it would mislead."""
        if misplaced := [name for name in changes if name not in _APPLICABLE[job]]:
            flags = ["-k" if name == "k" else "--" + name.replace("_", "-") for name in misplaced]
            raise InputError(f"options_not_for_{job}", flags=flags)
        return replace(self, **{name: _typed(name, value) for name, value in changes.items()})

    def since(self, earlier: "Options | None" = None, job: str | None = None) -> dict[str, Any]:
        """What differs from the earlier options, or from the defaults; with a job, what applies to it."""
        now, before = vars(self), vars(earlier or Options())
        return {name: now[name] for name in (_APPLICABLE[job] if job else now) if now[name] != before[name]}


def _typed(name: str, value: Any) -> Any:
    """Callers may give a Path for a file, a number for a position, and one name for a list."""
    if name in ("use", "ignore"):
        is_one = isinstance(value, str | Integral)
        return () if value is None else tuple(map(str, [value] if is_one else value))
    if value is None or name in ("header", "classic", "corrections"):
        if value not in (None, True, False):
            raise InputError("option_not_boolean", name=name)
        return value
    if name == "k" and not (str(value).isdecimal() and int(value) > 0):
        raise InputError("k_too_small", k=value)
    return int(value) if name == "k" else str(value)
