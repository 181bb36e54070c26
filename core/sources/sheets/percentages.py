"""Which cells of an xlsx sheet are shown as percentages. They hold fractions: 0.1 for 10%."""

import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, repeat

_ROWS_READ = 2000  # calamine reads no formats, and openpyxl is too slow to read them all
# A percentage among the custom formats, or one of the two built-in ones among those that cells use.
_PERCENT_STYLE = re.compile(rb'formatCode="[^"]*%|cellXfs\b(?:(?!cellXfs).)*numFmtId="(?:9|10)"', re.DOTALL)
_SCALING_SIGN = re.compile(r'(?:[^"\\%]|"[^"]*"|\\.)*%')  # a quoted or escaped sign is only decoration


def percent_columns(data: bytes, sheet: str) -> Iterator[set[int]]:
    """For each row, from 0 at column A. Plain fractions, and later rows, follow their column's majority."""
    rows: list[tuple[set[int], set[int]]] = []  # the cells shown as percentages, and those up to 1
    lead: Counter[int] = Counter()
    # xls and ods have no such part, and formats that cannot be read are no reason to refuse the cells.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        if _PERCENT_STYLE.search(zipfile.ZipFile(io.BytesIO(data)).read("xl/styles.xml")):
            import openpyxl

            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for row in book[sheet].iter_rows(max_row=_ROWS_READ):
                numbers = [at for at, cell in enumerate(row) if isinstance(cell.value, int | float)]
                shown = {at for at in numbers if _SCALING_SIGN.match(row[at].number_format)}
                rows.append((shown, {at for at in numbers if abs(row[at].value) <= 1}))
                lead.update({at: 1 if at in shown else -1 for at in numbers})
    usual = set(+lead)
    return chain((shown | (small & usual) for shown, small in rows), repeat(usual))
