"""What corrections are filed under."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from enum import StrEnum
from pathlib import Path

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

    @classmethod
    def at(cls, place: str | Path, sheet: str | None = None, sheets: Sequence[str] = ()) -> "Source":
        path = str(place).partition("#")[0] if is_address(place) else os.path.realpath(expanded(place))
        return cls(path.encode("utf-8", "backslashreplace").decode(), sheet, sheets)  # it may be no UTF-8

    @classmethod
    def named(cls, text: str) -> "Source":
        """As a list of corrections shows it."""
        from jinlin.core.sources.sheets.workbook import sheet_names  # a table's answer need not load it

        path, sheet = split_sheet(expanded(text))
        return cls(SAMPLE) if text == SAMPLE else cls.at(path, sheet, sheet_names(path) if sheet else ())

    def covers(self, earlier: "Source") -> bool:
        """For the same path. Sheets were renamed if as many new ones, or more, stand in their place."""
        if self.sheet in (None, earlier.sheet) or earlier.sheet in self.sheets:
            return self.sheet in (None, earlier.sheet)
        edits = SequenceMatcher(None, earlier.sheets, self.sheets).get_opcodes()
        runs = ((earlier.sheets[slice(*edit[1:3])], self.sheets[slice(*edit[3:])]) for edit in edits)
        renamed = (zip(gone, come, strict=False) for gone, come in runs if len(gone) <= len(come))
        return any(dict(pairs).get(earlier.sheet or "") == self.sheet for pairs in renamed)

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
