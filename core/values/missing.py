"""The ways in which a missing value is written, in lower case."""

# A category may well be called "None" or "-"; a number may not.
MISSING = frozenset(("", "?", "？", "na", "n/a", "#n/a", "nan", "null", "<na>", "\\n", "缺失"))
NO_NUMBER = MISSING | {"none", "-", "--", "–", "—", "——", "/", ".", "无", "未知"}
