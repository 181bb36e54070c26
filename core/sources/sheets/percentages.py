"""Which columns of an xlsx sheet are shown as percentages. Their cells hold fractions: 0.1 for 10%."""

import io
import re
import warnings
import zipfile
from collections import Counter
from contextlib import suppress

from jinlin.core.sources.sheets.layout import SAMPLE_RECORDS

# A percentage among the custom formats, or one of the two built-in ones among those that cells use.
_PERCENT_STYLE = re.compile(rb'formatCode="[^"]*%|cellXfs\b(?:(?!cellXfs).)*numFmtId="(?:9|10)"', re.DOTALL)
_SCALING_SIGN = re.compile(r'(?:[^"\\%]|"[^"]*"|\\.)*%')  # a quoted or escaped sign is only decoration


def percent_columns(data: bytes, sheet: str) -> set[int]:
    """Counted from 0 at column A. Calamine reads no formats, and openpyxl is too slow to read the cells."""
    lead: Counter[int] = Counter()
    # xls and ods have no such part, and formats that cannot be read are no reason to refuse the cells.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        if _PERCENT_STYLE.search(zipfile.ZipFile(io.BytesIO(data)).read("xl/styles.xml")):
            import openpyxl

            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for row in book[sheet].iter_rows(max_row=SAMPLE_RECORDS):
                for column, cell in enumerate(row):
                    if isinstance(cell.value, int | float):
                        lead[column] += 1 if _SCALING_SIGN.match(cell.number_format) else -1
    return set(+lead)
