import re
import tomllib
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

from jinlin.data.messages import LANGUAGES, catalogue
from jinlin.tui.dialogue.understanding.intents import COMMANDS

ROOT = Path(__file__).parents[3]
SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for pattern in ("core/**/*.py", "tui/**/*.py", "tui/**/*.html")
    for path in ROOT.glob(pattern)
)


def with_subclasses(name):
    """By the source, since a subclass whose module is not loaded yet would otherwise be missed."""
    children = re.findall(rf"\bclass (\w+)\([^)]*\b{name}\b", SOURCE)
    return {name}.union(*map(with_subclasses, children))


ERRORS = with_subclasses("InputError")
# A call whose first argument is a note's code.
NOTE_CALL = rf"\b(?:{'|'.join(sorted(ERRORS))}|Note|note|[a-z]+_note)\(\s*"


def fields(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


def test_both_languages_say_the_same_things():
    english, chinese = (
        {k: fields(v) for k, v in catalogue(code).items() if not k.endswith("_one")} for code in LANGUAGES
    )
    assert english == chinese


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_key_is_in_two_files(code):
    keys = Counter(
        (section, name)
        for path in (ROOT / "data" / "messages" / code).iterdir()
        for section, sentences in tomllib.loads(path.read_text(encoding="utf-8")).items()
        for name in sentences
    )
    assert [key for key, count in keys.items() if count > 1] == []


def test_the_scan_finds_the_subclasses_of_input_error():
    assert {"AlreadyExists", "ChoiceNeeded", "EmptyFile", "Unseen"} <= ERRORS


def test_whatever_the_source_names_is_worded():
    keys = {
        *(f"note.{code}" for code in re.findall(rf'{NOTE_CALL}"(\w+)"', SOURCE)),
        *(f"stage.{stage}" for stage in re.findall(r'\bprogress\(\s*"(\w+)"', SOURCE)),
        *(f"reply.{intent}" for intent in re.findall(r'\breply\(\s*"(\w+)"', SOURCE)),
        *re.findall(r'\b(?:t|words|say)\(\s*"(\w+\.\w+)"', SOURCE),
        *(f"command.{name}" for name in COMMANDS),
    }
    assert len(keys) > 300
    assert keys - catalogue("en").keys() == set()


def test_every_note_is_used_by_the_source():
    """A code stands in quotes, or an f-string builds it from parts that do."""
    quoted = set(re.findall(r'"(?:note\.)?(\w+)"', SOURCE))
    built = [re.sub(r"{.*?}", r"(\\w+)", code) for code in re.findall(rf'{NOTE_CALL}f"(.+?)"', SOURCE)]

    def is_used(code):
        matches = filter(None, (re.fullmatch(pattern, code) for pattern in built))
        return code in quoted or any(quoted.issuperset(match.groups()) for match in matches)

    codes = {key.removeprefix("note.") for key in catalogue("en") if key.startswith("note.")}
    singulars = {f"{code}_one" for code in codes}
    assert len(codes) > 100
    assert sorted(code for code in codes - singulars if not is_used(code)) == []
