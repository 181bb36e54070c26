"""Sentences that give several answers at once, or change a case."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from jinlin.core import NUMERAL, PERIOD, Case, Column, InputError, Notation, tidy
from jinlin.tui.dialogue.understanding.names import DENIAL, any_of, column_meanings, column_names
from jinlin.tui.dialogue.understanding.quantities import Quantity, quantities_in
from jinlin.tui.dialogue.understanding.values import NOTHING, VAGUE, Heard, as_cell, read_value

# A comma inside a number, and the "and" inside one, end no clause.
_LIST_COMMA = re.compile(r"(?<=\d),(?=\d)(?!\d{3}(?!\d))")
_CLAUSE_END = re.compile(
    r"(?<!\d),|,(?!\d)|[;、。]|\. |(?<!hundred)(?<!thousand) (?:and|but) (?!a half)"
    r"|而且|并且|但是?|然后"
)
_FACTORS = {
    re.compile(r"\bdoubl\w+|\btwice\b|翻一?[倍番]|加倍|[多加]一倍"): 2.0,
    re.compile(r"\btripl\w+"): 3.0,
    re.compile(r"\bhalve[ds]?\b|\b(in|by) half\b|\bhalf as\b|减半|[少减掉]一半"): 0.5,
}
_MORE = re.compile(
    r"\b(more|higher|up|increas\w+|ris(e|es|en)|rose|rais\w+|gr[eo]w\w*|add\w*|plus|extra)\b"
    r"|\+|[增加涨升多]|提高|上调|调高"
)
_LESS = re.compile(
    r"\b(less|fewer|lower\w*|down|decreas\w+|drop\w*|f[ae]ll\w*|reduc\w+|cut|shr[aiu]nk\w*)\b|[减少降跌]|下调|调低"
)
_HOLD = re.compile(r"\b(without|keep\w*|lock\w*|same|unchanged|fixed|except)\b|不[改变动]|保持|锁定|固定")
_OF_BEFORE = re.compile(r"\bas (much|many|high)|\bof (that|this|what)|原来|现在")
_ONLY = re.compile(r"\b(only|just|alone)\b|[只仅]")
_RETRACTED = re.compile(r"\bnot -?[\d.,]+\S* but\b|不是-?[\d.]+[^,而]{0,2},?而?是")
_HEDGED = re.compile(r"\b((any|every)thing|all) but\b|\b(other than|except|or)\b|除了|以外|或")
_EVERYDAY_CHOICES = {"是", "否", "有", "无", "yes", "none", "true", "false"}
_DEGREE = re.compile(r"\b(as|too) ?$")  # "as high as" names no category High
_ABSOLUTE = re.compile(r"\bto\b|[到至为成]")
# What may stand between a column's name and its new value. Another word may well mean a step.
_EQUALS = re.compile(
    r"^\W*$|\b(is|was|were|are|be|been|bec[ao]mes?|to|of|at|for|about|only|just)\b|[是为有到至成占吃喝打玩飞坐约]"
)


def read_answers(text: str, columns: Sequence[Column], pending: Sequence[int]) -> dict[int, Heard]:
    """The columns that a text answers. Values that name no column go to the pending ones, in order."""
    if pending and tidy(text) in _EVERYDAY_CHOICES:  # alone, it can only be for the question that was asked
        return {pending[0]: read_value(text, columns[pending[0]])}
    # "10%" or "$5" is for the one column that has that unit, whichever is being asked.
    owners = {_only_owner(each, columns, pending[:1]) for each in quantities_in(tidy(text), columns)}
    if pending and (owners <= {None, pending[0]} or not columns[pending[0]].is_number):
        with suppress(InputError):
            return {pending[0]: as_cell(text, columns[pending[0]])}
    if pending and not columns[pending[0]].is_number and _HEDGED.search(tidy(text)):
        raise InputError("choice_unclear", column=columns[pending[0]].title)
    found = [each for clause in _clauses(text, columns) for each in _assignments(clause, columns)]
    free = [index for index in pending if index not in {column for column, _ in found}]
    unnamed = sum(column is None for column, _ in found)
    # Several bare values are taken only when they fill every open question, so that none is misplaced.
    if not found or (unnamed and unnamed != len(free) and (unnamed > 1 or free[:1] != list(pending[:1]))):
        if not pending:
            return {}
        if len(found) > 1 and unnamed < len(found):
            raise InputError("value_unplaced", text=text)
        return {pending[0]: read_value(text, columns[pending[0]])}
    if unnamed > len(free):
        return {}
    answers: dict[int, Heard] = {}
    for index, said in found:
        index = free.pop(0) if index is None else index
        if index in answers:
            raise InputError("value_twice", column=columns[index].title)
        answers[index] = read_value(said, columns[index])
    return answers


def read_changes(text: str, columns: Sequence[Column], case: Case) -> dict[int, Heard]:
    """New values for the columns that a what-if names: outright, by a factor or by a step."""
    changes: dict[int, Heard] = {}
    for clause in _clauses(text, columns):
        factor = next((size for pattern, size in _FACTORS.items() if pattern.search(clause)), None)
        if factor:
            for index in _mentions(clause, columns):
                changes[index] = Heard(_current(case, index, columns) * factor)
            continue
        for column, said in _assignments(clause, columns):
            if column is not None or len(columns) == 1:
                changes[column or 0] = _changed(clause, said, column or 0, columns, case)
    return {index: replace(each, value=columns[index].read(each.value)) for index, each in changes.items()}


def read_locks(text: str, columns: Sequence[Column]) -> frozenset[int]:
    """The columns that a sentence asks to leave as they are."""

    def named_with(words: re.Pattern[str]) -> set[int]:
        clauses = filter(words.search, _clauses(text, columns))
        return {index for clause in clauses for index in _mentions(clause, columns)}

    free = named_with(_ONLY)
    return frozenset(named_with(_HOLD) | (set(range(len(columns))) - free if free else set()))


def _changed(clause: str, said: Quantity | str, index: int, columns: Sequence[Column], case: Case) -> Heard:
    column = columns[index]
    if isinstance(said, str) or not column.is_number:
        return read_value(said, column)
    rest = any_of(column_names(column)).sub(" ", clause[: said.start] + " " + clause[said.end :])
    sign = 0 if _ABSOLUTE.search(rest) else -1 if _LESS.search(rest) else 1 if _MORE.search(rest) else 0
    is_times = said.unit.startswith(("times", "x", "倍"))
    is_part = said.is_fraction and not said.unit and (sign or _OF_BEFORE.search(clause))
    if not (sign or is_times or is_part):
        *before_name, between = any_of(column_names(column)).split(clause[: said.start])
        if before_name and not _EQUALS.search(PERIOD.sub("", between)):
            raise InputError("step_unclear", column=column.title, text=said.typed)
        return read_value(said, column)
    before = _current(case, index, columns)
    number, _ = Notation(column.notation.mark).read(said.numeral, column.title)
    if is_times:
        return Heard(before * (number + (sign > 0 and "倍" in said.unit)))
    if is_part and number < 1:
        return Heard(float(f"{before + sign * number * abs(before) if sign else before * number:.5g}"))
    if said.unit in ("%", "percent") and "%" not in column.notation.stated:
        step = abs(before) * number / 100
    else:  # a step need not lie within the column's limits
        step = column.notation.read(said.typed, column.title)[0]
    return Heard(float(f"{before + sign * step:.12g}")) if sign else read_value(said, column)


def _clauses(text: str, columns: Sequence[Column]) -> list[str]:
    text = tidy(re.sub(r"(?<=\d)，(?!\d{3}(?!\d))|[\n\t]", ";", text.strip()))
    # "3,5" is one number in a table with decimal commas, or when there is no other.
    if len(re.findall(r"\d+", text)) > 2 and all(column.notation.mark == "." for column in columns):
        text = _LIST_COMMA.sub(";", text)
    return [clause.strip() for clause in _CLAUSE_END.split(_RETRACTED.sub(" ", text)) if clause.strip()]


def _mentions(clause: str, columns: Sequence[Column]) -> list[int]:
    meanings = column_meanings(columns)
    return list(dict.fromkeys(meanings[name] for name in any_of(meanings).findall(clause)))


def _assignments(clause: str, columns: Sequence[Column]) -> Iterator[tuple[int | None, Quantity | str]]:
    """Each value in a clause, with the column that its unit, its name or its wording points to."""
    mentions = _mentions(clause, columns)
    clause, choices = _without_choices(clause, columns, mentions)
    yield from choices.items()
    quantities = quantities_in(clause, columns)
    meant = [] if NOTHING.search(clause) else [index for index in mentions if index not in choices]
    # "miles up 10%" is about miles, though another column is a percentage.
    is_named = len(meant) == len(quantities) == 1 and quantities[0].start > 0 and not quantities[0].has_period
    by_unit = [None if is_named else _only_owner(quantity, columns, meant) for quantity in quantities]
    mentions = [index for index in mentions if index not in by_unit and index not in choices]
    for index in list(mentions):
        name = any_of(column_names(columns[index])).pattern
        denied = re.search(rf"(?:{NOTHING.pattern})\D{{0,8}}?(?:{name})", clause)
        if (denied or (not quantities and NOTHING.search(clause))) and not VAGUE.search(clause):
            mentions.remove(index)
            yield index, "0"
    if not quantities:
        yield from ((index, clause) for index in mentions if not columns[index].is_number)
    paired = len(mentions) == by_unit.count(None)
    if None in by_unit and not paired and _mentions(clause[: quantities[0].start], columns):
        raise InputError("value_unplaced", text=clause)  # the 30 of "labour 1h30" is no other column's
    for quantity, owner in zip(quantities, by_unit, strict=True):
        yield mentions.pop(0) if owner is None and paired else owner, quantity


def _without_choices(
    clause: str, columns: Sequence[Column], mentions: list[int]
) -> tuple[str, dict[int, str]]:
    """Takes out the categories that belong to a mentioned column, or are words that only one column has."""
    owners: dict[str, dict[int, str]] = {}
    for index, column in enumerate(columns):
        for choice in column.unambiguous_choices:
            is_telling = len(choice.encode()) > 2 and not choice[0].isdigit()
            if index in mentions or (is_telling and tidy(choice) not in _EVERYDAY_CHOICES - {clause}):
                owners.setdefault(tidy(choice), {})[index] = choice
    found: dict[int, str] = {}
    any_choice = any_of(owners)

    def take(match: re.Match[str]) -> str:
        owner, after = owners.get(match[0], {}), clause[match.end() :]
        next_value = NUMERAL.match(after.lstrip(" (¥-")) or any_choice.match(after)
        is_verb = next_value and match[0] in ("是", "有")
        open_columns = [index for index in mentions if index in owner and index not in found]
        denied = DENIAL.search(clause, 0, match.start()) or _DEGREE.search(clause, 0, match.start())
        if denied or is_verb or not (open_columns or (len(owner) == 1 and not owner.keys() & found.keys())):
            return match[0]
        index = (open_columns or list(owner))[0]
        found[index] = owner[index]
        return " " * len(match[0])

    return any_of([*owners, *column_meanings(columns)]).sub(take, clause), found  # 是否吸烟 holds no choice


def _only_owner(quantity: Quantity, columns: Sequence[Column], meant: Sequence[int]) -> int | None:
    """The one column whose unit this is, unless another that was named or asked for takes it too."""
    owners = [index for index, column in enumerate(columns) if quantity.unit in column.notation.stated]
    rivals = (columns[index].notation.sizes for index in meant if index not in owners)
    return owners[0] if len(owners) == 1 and not any(quantity.unit in each for each in rivals) else None


def _current(case: Case, index: int, columns: Sequence[Column]) -> float:
    value = case[index]
    if not isinstance(value, float):
        raise InputError("value_needed", column=columns[index].title)
    return value
