"""How one column writes its numbers, and the reading of a text in those terms."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import copysign, inf

from jinlin.core.errors import InputError
from jinlin.core.values.digits import CURRENCY, Written, in_digits
from jinlin.core.values.numerals import NUMERAL, IsRange, tidy, value_of
from jinlin.core.values.units import PER_YEAR, PERCENT, PERIOD, SCALE, SCALES

LARGEST = 1e100  # the squares of larger numbers would overflow
_LOWEST_KELVIN = 200
_HEDGE = re.compile(r"^(about|around|approx\w*\.?|roughly|[~≈]|大?约|大概) ?| ?(or so|左右)$")
_MINUS = re.compile(r"^(minus |negative |负|零下)")
_SCALE_WORD = re.compile("[千万亿]|thousand|million")
_HALF_MORE = re.compile(r" ?and a half|半$")


@dataclass(frozen=True)
class Notation:
    mark: str = "."  # the decimal mark
    unit: str = ""  # as the cells write it
    sizes: Mapping[str, float] = field(default_factory=dict)  # each accepted unit, in the column's own
    stated: frozenset[str] = frozenset()  # those of them that are not just words of the heading
    scale: float = 1.0  # 10,000 for a column that counts in 万
    per: str = ""  # the period of a rate
    percent: float = 1.0  # what 1% comes to: 0.01 in a column of fractions, and 0 where it makes no sense
    low: float = -inf
    high: float = inf
    usual: float = inf  # the size of the largest cell that is surely in the column's own scale
    settled: bool = True  # False while low and high cover only the cells that are bare numbers
    writes_w: bool = False  # some cells are like 15w, which may be watts or 万

    def read(self, text: str, column: object) -> tuple[float, bool]:
        """The number in the column's unit, and whether it was converted. `column` is for messages."""
        written, factor = in_digits(text, self._mark_for(text)), 1.0
        if not written or not (written.unit in self.sizes or written.unit in SCALES):  # unlike most cells
            written, factor = self._spoken(text, column)
        number, unit, currency = written
        if not currency and re.fullmatch(CURRENCY, unit) and not SCALE.match(unit):  # 15 € is €15
            unit, currency = "", unit
        if (currency or self.scale == 1e6) and unit.lower() in ("m", "b") and unit not in self.sizes:
            unit = f"{unit.lower()}n"
        scale = None if unit in self.sizes else SCALE.match(unit)
        rest = unit[scale.end() :].strip(" 多") if scale else unit
        if scale and (not rest or rest in self.sizes) and not self._may_be_unit(scale[1], number):
            number, unit = float(f"{number * SCALES[scale[1]]:.15g}"), rest
            if not (unit or currency) and self._is_in_full(number, column, scale[1]):
                factor /= self.scale
        in_currency = self._size(currency.lower(), column)
        if in_currency < 1 and not (scale or unit or self._is_in_full(number, column)):
            in_currency = 1
        factor *= self._size(unit.lstrip("多"), column) if unit else in_currency
        if unit in PERCENT and unit not in self.sizes and abs(number * factor) > 10 * self.usual:
            raise self._unknown(unit, column)  # 150% of a ratio is not 150
        if not abs(value := number * factor) <= LARGEST:
            raise InputError("value_not_finite", column=column)
        if factor == 1:
            return number, False
        # A converted value keeps its whole part, and is otherwise about as exact as it was written.
        digits = max(4, len(f"{abs(number):.15g}".replace(".", "").strip("0")), len(f"{abs(value):.0f}"))
        return float(f"{value:.{min(digits, 15)}g}"), True

    def write(self, value: float) -> str:
        """Without floating-point dust, and so that `read` gives the value back. Years are not grouped."""
        if self.mark == "," or 1800 <= self.low <= self.high <= 2200:
            return f"{value + 0.0:.12g}".replace(".", self.mark)
        return f"{value + 0.0:,.12g}"

    def _mark_for(self, text: str) -> str:
        """Among small numbers with decimal commas, 1.125 cannot mean a thousand and more."""
        return "." if self.settled and max(-self.low, self.high) < 100 and "," not in text else self.mark

    def _spoken(self, text: str, column: object) -> tuple[Written, float]:
        """A number as people say it, and the factor that its wording calls for."""
        bare = _HEDGE.sub("", tidy(text))
        period = None if PERIOD.fullmatch(bare) else PERIOD.search(bare)
        if period:
            bare = _HEDGE.sub("", f"{bare[: period.start()]} {bare[period.end() :]}".strip())
        bare = re.sub(r"^an? (?!half|third|quarter|fifth|tenth)", "1 ", _MINUS.sub("-", bare))
        numeral = NUMERAL.match(bare, bare.startswith("-"))
        try:
            if numeral and not numeral["digits"]:
                unit = "%" * bool(numeral["percentage"]) + bare[numeral.end() :].strip()
                written: Written | None = Written((-1 if numeral.start() else 1) * value_of(numeral), unit)
            else:
                written = in_digits(bare, self._mark_for(bare))
        except ValueError as error:
            code = "value_range" if isinstance(error, IsRange) else "value_not_number"
            raise InputError(code, column=column, text=text) from error
        if not written or (written.unit not in self.sizes and re.search(r"(?<![mt])\d", written.unit)):
            raise InputError("value_not_number", column=column, text=text)
        if period and not self.per:
            raise self._unknown(period[0], column)

        unit = _HALF_MORE.sub("", written.unit).strip()
        number = written.number + (unit != written.unit) * copysign(0.5, written.number)
        number = float(f"{number:.15g}") if numeral and numeral["fraction"] else number  # as a sheet keeps it
        factor = PER_YEAR[str(period.lastgroup)] / PER_YEAR[self.per] if period else 1.0
        if not unit and (word := _SCALE_WORD.search(bare)) and self._is_in_full(number, column, word[0]):
            factor /= self.scale
        if not unit and numeral and numeral["fraction"] and abs(number) < 1 and self.sizes.get("%") == 1:
            factor = 100  # half of the time is 50%
        return Written(number, unit, written.currency), factor

    def _is_in_full(self, number: float, column: object, word: str = "") -> bool:
        """In a column of millions, $15 is fifteen of them, but $15,000,000 and 800k are written in full."""
        if self.scale == 1 or (word and max(SCALES[word], abs(number)) >= self.scale):
            return True
        if 2 * self.usual < abs(number) < 10 * self.usual:
            counted, in_full = self.write(number), self.write(number / self.scale)
            raise InputError("value_scale", column=column, counted=counted, in_full=in_full)
        return abs(number) > 2 * self.usual

    def _may_be_unit(self, scale: str, number: float) -> bool:
        """As in 60W or 2700K, where the scaled number would be far beyond the column."""
        is_letter = scale == "w" or (scale == "k" and self.settled and number >= _LOWEST_KELVIN)
        return is_letter and self.high < number * SCALES[scale] / self.scale / 100

    def _size(self, unit: str, column: object) -> float:
        if not unit or unit in self.sizes:
            return self.sizes.get(unit, 1.0)
        if unit in PERCENT and self.percent and not self.unit:
            return self.percent
        raise self._unknown(unit, column)

    def _unknown(self, unit: str, column: object) -> InputError:
        code = "unit_unknown" if self.unit else "unit_unexpected"
        return InputError(code, column=column, typed=unit, unit=self.unit)
