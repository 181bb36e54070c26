"""Which column is the label, and whether it can be one."""

from collections.abc import Sequence

import numpy as np

from jinlin.core.errors import ChoiceNeeded, InputError
from jinlin.core.sources.sheets.sheet import UNNAMED
from jinlin.core.tables.column import folded
from jinlin.core.tables.reading.profile import Profile

MOST_CLASSES = 1000
FEW_VALUES = 10
# Those of the first group are never anything else; a "category" or a "type" may well be an input.
_HEADINGS = (
    ("label", "labels", "target", "标签", "目标", "类标", "类别标签", "標籤", "目標"),
    ("class", "class label", "result", "outcome", *"类别 结果 分类 结论 分类结果 類別 結果 分類".split()),  # noqa: SIM905
    ("category", "diagnosis", "decision", "verdict", "诊断", "判定"),
)


def heads_a_table(row: list[str]) -> bool | None:
    """True if it ends in a label's heading. Elsewhere in the row, "result" might be a title or a category."""
    ends_in_label = len(row) > 1 and any(folded(row[-1]) in group for group in _HEADINGS)
    return True if ends_in_label and all(row[1:]) else None


def choose_label(profiles: Sequence[Profile], path: str) -> Profile:
    """The one that is headed like a label, else the last if it has no rival."""
    filled = [profile for profile in profiles if not profile.cells.is_blank()] or profiles
    for group in _HEADINGS:
        headed = [profile for profile in filled if folded(profile.name) in group]
        if len(headed) == 1:
            return headed[0]
        if headed:
            raise _which_label(headed, path)
    last = filled[-1]
    rivals = [profile for profile in filled[:-1] if _has_few_values(profile)]
    if not rivals:
        return last
    possible = [*rivals, last] if last.has_more_than(1) and not _fault(last) else rivals
    raise _which_label(possible, path)


def check_label(profile: Profile, path: str) -> None:
    if fault := _fault(profile):
        count = len(profile.cells.distinct[0])
        raise InputError(fault, path=path, column=profile.name, count=count, limit=MOST_CLASSES)


def _which_label(candidates: Sequence[Profile], path: str) -> InputError:
    """A column with no heading is known by what it holds."""
    firsts = {each.name: each.cells.texts(np.arange(1))[0] for each in candidates}
    samples = {name: first if name.startswith(UNNAMED) else "" for name, first in firsts.items()}
    return ChoiceNeeded("which_label", "label", samples, path)


def _has_few_values(profile: Profile) -> bool:
    return profile.has_more_than(1) and not profile.has_more_than(min(FEW_VALUES, profile.filled / 2))


def _fault(profile: Profile) -> str | None:
    rows = profile.filled
    if profile.is_numeric:
        most = min(100, max(20, rows / 5), max(FEW_VALUES, 0.9 * rows))
        if profile.has_more_than(most if profile.is_whole else min(20, max(3, rows / 2))):
            return "label_measured"
    elif profile.has_more_than(max(20, 0.8 * rows)):
        return "label_unique"
    return "label_too_many" if len(profile.cells.distinct[0]) > MOST_CLASSES else None
