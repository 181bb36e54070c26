"""Where the table lies among a sheet's first rows: its width, any title above it, and its header."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from jinlin.core.values.digits import is_number, measurement
from jinlin.core.values.missing import NO_NUMBER

SAMPLE_RECORDS = 200
_ROW_NAMES = "row"
# A row that is not blank: its line in the file, from 1, and its stripped cells.
Record = tuple[int, list[str]]
# Says whether a row is the header, or None to let the rows below it decide.
HeaderTest = Callable[[list[str]], bool | None]


@dataclass(frozen=True)
class Layout:
    titles: int  # records above the table
    header: list[str] | None
    least: int  # cells in a whole row, which may leave out empty ones at its end
    width: int

    @property
    def start(self) -> int:
        return self.titles + (self.header is not None)


def find_layout(rows: Sequence[list[str]], is_header: HeaderTest) -> Layout:
    least = usual_length(rows)
    used = sum(map(any, zip_longest(*(row for row in rows if len(row) == least))))
    top = next((at for at, row in enumerate(rows) if len(row) >= least and 2 * _filled(row) > used), 0)
    top = next((at for at, row in enumerate(rows[:top]) if _filled(row) > 1 and is_header(row)), top)
    body = [row for row in rows[top + 1 :] if len(row) >= least]
    verdict = is_header(rows[top])
    if verdict is not False and _is_two_row_header(rows[top], body):
        header = [lower or upper for upper, lower in zip_longest(rows[top], rows[top + 1], fillvalue="")]
        top += 1
    elif _looks_like_header(rows[top], body) if verdict is None else verdict:
        header = [_ROW_NAMES] * _heads_named_rows(rows[top], body, least, verdict) + rows[top]
    elif verdict is None and top and _heads_named_rows(rows[top - 1], rows[top:], least, None):
        top, header = top - 1, [_ROW_NAMES, *rows[top - 1]]
    else:  # sparse rows at the top are rows all the same
        header = None
        while top and len(rows[top - 1]) == least and _belongs(rows[top - 1], body):
            top -= 1
    # Rows end in empty cells when a sheet once had more columns, and in none when a program trims them.
    width = max(least, max(at for at, cell in enumerate(header) if cell) + 1) if header else least
    return Layout(top, header and (header + [""] * width)[:width], least, width)


def usual_length(rows: Sequence[list[str]]) -> int:
    counts = Counter(map(len, rows))
    if len(rows) > 1 and len(rows[0]) > 1 and counts[len(rows[0])] > len(rows) / 4:
        return len(rows[0])
    return max(counts, key=lambda length: (counts[length], length))


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _holds_numbers(cells: Sequence[str]) -> bool:
    given = [cell for cell in cells[:40] if cell.casefold() not in NO_NUMBER]
    return 2 * sum(measurement(cell) is not None for cell in given) > len(given)


def _looks_like_header(row: list[str], body: list[list[str]]) -> bool:
    """Each column votes: a heading is unlike the cells below it."""
    if len(row) > 2 and row == [str(place) for place in range(len(row))]:
        return True
    votes, numeric = 0, False
    for first, cells in zip(row, zip(*body, strict=False), strict=False):
        if first.casefold() in NO_NUMBER:
            continue
        if _holds_numbers(cells):
            numeric = True
            is_year = _has_4_digits(first) and first.startswith(("19", "20"))
            is_heading = measurement(first) is None or (is_year and not any(map(_has_4_digits, cells)))
            votes += 1 if is_heading else -1
        elif first in cells:
            votes -= 1
        elif 2 * len(set(cells)) <= len(cells):
            votes += 1
    return votes > 0 or (votes == 0 and not numeric and len(body) != 1 and not any(map(is_number, row)))


def _is_two_row_header(upper: list[str], body: list[list[str]]) -> bool:
    """A heading that spans columns leaves a gap, and the next row has words there, above numbers."""
    if len(body) < 3 or any(map(is_number, upper + body[0])):
        return False
    columns = zip(upper, body[0], zip(*body[1:], strict=False), strict=False)
    lone = ((word, cells) for above, word, cells in columns if not above and word.casefold() not in NO_NUMBER)
    return any(measurement(word) is None and _holds_numbers(cells) for word, cells in lone)


def _belongs(row: list[str], body: list[list[str]]) -> bool:
    """Whether a sparse row has numbers where the rows below it do, or else the same categories."""
    given = [(cell, cells) for cell, cells in zip(row, zip(*body, strict=False), strict=False) if cell]
    numbers = [is_number(cell) for cell, cells in given if _holds_numbers(cells)]
    return all(numbers or [cell in cells for cell, cells in given])


def _heads_named_rows(
    row: list[str], below: Sequence[list[str]], least: int, ends_in_label: bool | None
) -> bool:
    """R and pandas write no heading over their row names, which are words or a count, perhaps with gaps."""
    names = [each[0] for each in below]
    counts = all(map(str.isdecimal, names)) and (ends_in_label or names[:3] in (list("012"), list("123")))
    named = len(set(names)) == len(names) and (counts or not any(map(is_number, names)))
    one_short = 1 < _filled(row) == len(row) == least - 1 and any(each[-1] for each in below)
    return bool(named) and one_short and not any(map(is_number, row))


def _has_4_digits(text: str) -> bool:
    return len(text) == 4 and text.isdigit()
