"""Numbers as people write them, in digits, English words or Chinese."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: value for value, word in enumerate(_SMALL.split())}
_WORDS |= {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
_SCALES = {"k": 1e3, "w": 1e4, "hundred": 100, "thousand": 1e3, "million": 1e6}
_SCALES |= {"百": 100, "千": 1e3, "万": 1e4, "亿": 1e8}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth"
_PLACES = list(zip(_SMALL.split()[1:], _ORDINALS.split(), "一二三四五六七八九", strict=False))
_PARTS = {"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4, "fifth": 1 / 5, "tenth": 1 / 10}

_WORD = rf"(?:{'|'.join(_WORDS)}|hundred|thousand|million)\b"
_DIGITS = r"(?:[1-9]\d{0,2}(?:[, ]\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+"
_THOUSAND = "千(?![米克瓦])"  # not the kilo- of a unit
_HAN = rf"(?:[零〇一二两三四五六七八九十万亿]|百(?!分)|{_THOUSAND})+(?:点[零〇一二三四五六七八九]+万?)?"
_EITHER = rf"(?:{_DIGITS}|{_HAN})"
_NUMERAL = re.compile(
    rf"""(?P<minus>(?<![\d.a-z])-\s*|\bminus\ |\bnegative\ |负|零下)?(?:
        百分之(?P<percent>{_EITHER}|百)
      | (?P<under>{_EITHER})分之(?P<over>{_EITHER})
      | (?P<tenths>[一二两三四五六七八九十\d])成(?P<rest>[一二三四五六七八九半\d])?
      | (?:(?P<whole>\d+)\ )?(?P<top>\d+)[/⁄](?P<bottom>[1-9]\d*)
      | (?P<mixed>\d+(?:万\d+[千百]|千\d+百|[万千]\d+(?![\d.])))
      | (?P<digits>(?:{_DIGITS})(?:e[+-]?\d+)?)
            (?:\s*(?P<scale>(?:k|w|hundred|thousand|million)(?![a-z])|多?[万亿]|百(?!分)|{_THOUSAND}))?
      | \b(?:(?:a|one|(?P<times>two|three))[ -])?(?P<part>{"|".join(_PARTS)})s?\b(?:(?:\ of)?\ an?\b)?
      | \b(?:a\ )?(?P<words>(?:point\ )?{_WORD}(?:[ -](?:and\ |point\ )?{_WORD})*)
      | (?P<half>一?半)
      | (?P<han>{_HAN})(?![般共下直样些起定点])
    )(?P<and_half>\ and\ a\ half)?""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Numeral:
    value: float
    start: int
    end: int
    percent: bool = False  # 百分之十 and 一成 carry their own unit
    fraction: bool = False  # "half" is 50 when the column is a percentage


def tidy(text: str) -> str:
    """Lower case and half width, with the other ways to write a decimal point made plain."""
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼½¾])", " ", text)).casefold()
    text = " ".join(text.replace("−", "-").replace("’", "'").split())
    text = text.translate(str.maketrans("萬億兩點裡", "万亿两点里"))
    return re.sub(r"(?<=\d)[。点](?=\d)", ".", text)


def has_numeral(text: str) -> bool:
    return bool(_NUMERAL.search(text))


def position_in(text: str) -> str:
    """A menu position in digits, from "2.", "the second one" or "第二个". Other text is only tidied."""
    text = re.sub(r"^((show|open|see) (me )?|看看?|打开)", "", tidy(text))
    text = re.sub(
        r"^(the|option|number|no\.) |^[第选]| (one|option|pair|result)$|[个项对篇.)、。]$", "", text
    )
    return next((str(place) for place, names in enumerate(_PLACES, 1) if text in names), text)


def numerals(text: str) -> Iterator[Numeral]:
    """Every number in a tidied text. Raises ValueError for Chinese numerals that make no number."""
    for match in _NUMERAL.finditer(text):
        value = _magnitude(match) + (0.5 if match["and_half"] else 0)
        yield Numeral(
            -value if match["minus"] else value,
            *match.span(),
            percent=bool(match["percent"] or match["tenths"]),
            fraction=any(match[name] for name in ("under", "top", "part", "half")) and value < 1,
        )


def _magnitude(match: re.Match[str]) -> float:
    if match["percent"]:
        return 100 if match["percent"] == "百" else _plain(match["percent"])
    if match["under"]:
        return _plain(match["over"]) / (_plain(match["under"]) or float("nan"))
    if match["tenths"]:
        return 10 * _plain(match["tenths"]) + _plain((match["rest"] or "0").replace("半", "5"))
    if match["top"]:
        return float(match["whole"] or 0) + float(match["top"]) / float(match["bottom"])
    if match["digits"]:
        return _plain(match["digits"]) * _SCALES.get((match["scale"] or "").lstrip("多"), 1)
    if match["part"]:
        return _WORDS[match["times"] or "one"] * _PARTS[match["part"]]
    if match["words"]:
        return _english(match["words"])
    return 0.5 if match["half"] else _plain(match["mixed"] or match["han"])


def _plain(text: str) -> float:
    if text.isascii():
        return float(re.sub("[, ]", "", text))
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
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
        else:
            group += _WORDS.get(word, 0)
    after = re.findall("[a-z]+", decimals)
    fraction = float("0." + "".join(str(_WORDS[word]) for word in after if word in _WORDS))
    return (total + group + fraction) * (_SCALES.get(after[-1], 1) if after else 1)
