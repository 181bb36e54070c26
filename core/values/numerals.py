"""Numbers in words and fractions, in English or Chinese."""

import re
import unicodedata

from jinlin.core.values.digits import in_digits

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: value for value, word in enumerate(_SMALL.split())}
_WORDS |= {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
_LARGE = {"thousand": 1e3, "million": 1e6}
_PARTS = {"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4, "fifth": 1 / 5, "tenth": 1 / 10}
_SIMPLIFIED = str.maketrans("萬億兩點裡−’", "万亿两点里-'")

_WORD = rf"(?:{'|'.join(_WORDS)}|hundred|thousand|million)\b"
_DIGITS = r"(?:[1-9]\d{0,2}(?:\ \d{3})*\ 000(?!\d)|\d+)(?:[.,']\d+)*|\.\d+"
_HAN_DIGIT = "[零〇一二两三四五六七八九]"
_HAN = rf"(?:{_HAN_DIGIT}|[十万亿]|百(?!分)|千(?![米克瓦]))+(?:点{_HAN_DIGIT}+万?)?"
_EITHER = rf"(?:{_DIGITS}|{_HAN})"
# Any number in a tidied text.
NUMERAL = re.compile(
    rf"""(?P<percentage>百分之(?P<percent>{_EITHER}|百)
        | (?P<tenths>[一二两三四五六七八九十]+|\d)成(?P<rest>[一二三四五六七八九半\d])?)
      | (?P<fraction>(?P<under>{_EITHER})分之(?P<over>{_EITHER})
        | (?:(?P<whole>\d+)\ )?(?P<top>\d+)[/⁄](?P<bottom>[1-9]\d*)
        | \b(?:(?:a|one|(?P<times>two|three))[ -])?(?P<part>{"|".join(_PARTS)})s?\b(?:(?:\ of)?\ an?\b)?
        | 一?半)
      | (?P<mixed>\d+(?:亿\d+千?万|万\d+[千百]|千\d+百|[万千]\d+(?![\d.])))
      | (?P<digits>(?:{_DIGITS})(?:e[+-]?\d+)?)
      | \b(?:a\ )?(?P<words>(?:point\ )?{_WORD}(?:[ -](?:and\ |point\ )?{_WORD})*)
      | (?P<han>{_HAN})(?![般共下直样些起定点])""",
    re.VERBOSE,
)
# Two digits side by side, as in 七八 or 两三百, but not digit by digit, as in the year 二零二四.
_HAN_RANGE = re.compile(rf"(?!{_HAN_DIGIT}{{3,}}$).*[一二两三四五六七八九]{{2}}")


class IsRange(ValueError):
    """The words give two numbers, and mean something between them."""


def tidy(text: str) -> str:
    """Lower case and half width, with the other ways to write a decimal point made plain."""
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼½¾])", " ", text)).casefold()
    return re.sub(r"(?<=\d)[。点](?=\d)", ".", " ".join(text.translate(_SIMPLIFIED).split()))


def value_of(numeral: re.Match[str]) -> float:
    """A percentage gives its points. Raises ValueError for words that make no number."""
    if numeral["percent"]:
        return 100 if numeral["percent"] == "百" else _plain(numeral["percent"])
    if numeral["tenths"]:
        return 10 * _plain(numeral["tenths"]) + _plain((numeral["rest"] or "0").replace("半", "5"))
    if numeral["under"]:
        return _plain(numeral["over"]) / (_plain(numeral["under"]) or float("nan"))
    if numeral["top"]:
        if float(numeral["top"]) >= float(numeral["bottom"]):  # a pair of readings, such as 120/80
            raise ValueError(numeral[0])
        return float(numeral["whole"] or 0) + float(numeral["top"]) / float(numeral["bottom"])
    if numeral["fraction"]:
        return _WORDS[numeral["times"] or "one"] * _PARTS[numeral["part"] or "half"]
    return _english(numeral["words"]) if numeral["words"] else _plain(numeral[0])


def _plain(text: str) -> float:
    if text.isascii() and (written := in_digits(text)):
        return written.number
    if _HAN_RANGE.match(text.partition("点")[0]):
        raise IsRange(text)
    import cn2an  # slow to import, and rarely needed

    try:
        if "点" in text and text.endswith("万"):
            return float(cn2an.cn2an(text[:-1], "smart")) * 1e4
        return float(cn2an.cn2an(text, "smart"))
    except (KeyError, IndexError) as error:
        raise ValueError(text) from error


def _english(text: str) -> float:
    whole, _, decimals = text.partition("point")
    total = group = 0.0
    for word in re.findall("[a-z]+", whole):
        if word == "hundred":
            group = (group or 1) * 100
        elif word in _LARGE:
            total, group = total + (group or 1) * _LARGE[word], 0
        elif word in _WORDS:
            if group % 100 and (group % 10 or group % 100 == 10 or _WORDS[word] > 9):  # "two three"
                raise IsRange(text)
            group += _WORDS[word]
    after = re.findall("[a-z]+", decimals)
    fraction = float("0." + "".join(str(_WORDS[word]) for word in after if word in _WORDS))
    return (total + group + fraction) * (_LARGE.get(after[-1], 1) if after else 1)
