"""What corrections are filed under."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from jinlin.core.errors import InputError
from jinlin.core.sources.address import expanded, is_address

SAMPLE = "sample"  # the dating sample, wherever Jinlin is installed
_WORKBOOK = re.compile(r"(?i)\.(xls[xmb]?|ods)$")


class SourceKind(StrEnum):
    TABLE = "table"
    LIBRARY = "library"


@dataclass(frozen=True)
class Source:
    path: str  # resolved; or an address, or SAMPLE
    sheet: str | None = None  # in a search, None stands for every sheet
    sheets: Sequence[str] = field(default=(), compare=False)  # all that its workbook had at the time
    checksum: int | None = field(default=None, compare=False)  # of the sheet's first rows

    @classmethod
    def at(cls, place: str | Path, sheet: str | None = None) -> "Source":
        path = str(place).partition("#")[0] if is_address(place) else os.path.realpath(expanded(place))
        return cls(path.encode("utf-8", "backslashreplace").decode(), sheet)  # a name need not be valid UTF-8

    @classmethod
    def named(cls, text: str) -> "Source":
        """As a list of corrections shows it. A sheet that is there is read, since it may be a renamed one."""
        from jinlin.core.sources.sheets.sheet import read_sheet  # loads NumPy

        path, tab = split_sheet(expanded(text))
        with suppress(InputError):
            if tab and not is_address(path) and (sheet := read_sheet(path, lambda _: False, tab)).tab == tab:
                return cls(cls.at(path).path, tab, sheet.tabs, sheet.checksum)
        return cls(SAMPLE) if text == SAMPLE else cls.at(path, tab)

    def covers(self, earlier: "Source") -> bool:
        """For the same path. A sheet is taken to be renamed only if it still begins with the same rows."""
        is_renamed = self.may_replace(earlier) and self.checksum == earlier.checksum
        return self.sheet in (None, earlier.sheet) or is_renamed

    def may_replace(self, earlier: "Source") -> bool:
        """Whether the earlier sheet has gone, and this one has come since."""
        return bool(self.sheets) and earlier.sheet not in self.sheets and self.sheet not in earlier.sheets

    def __str__(self) -> str:
        return f"{self.path}#{self.sheet}" if self.sheet else self.path


def split_sheet(text: str) -> tuple[str, str | None]:
    """PATH#SHEET in its parts. Either may hold a # of its own, so the disk decides, or else the suffix."""
    if os.path.lexists(text):
        return text, None
    splits = [(text[: mark.start()], text[mark.end() :] or None) for mark in re.finditer("#", text)]
    on_disk = (split for split in splits if is_address(text) or os.path.isfile(split[0]))  # noqa: PTH113
    workbooks = (split for split in splits if _WORKBOOK.search(split[0]))
    by_suffix = (split for split in workbooks if not re.search(r"[/\\]", split[1] or ""))
    return next(on_disk, None) or next(by_suffix, (text, None))
