import re
import tomllib
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

from jinlin.core.messages import LANGUAGES, catalogue
from jinlin.tui.dialogue.understanding.intents import COMMANDS

ROOT = Path(__file__).parents[3]
SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for pattern in ("core/**/*.py", "tui/**/*.py", "tui/**/*.html")
    for path in ROOT.glob(pattern)
)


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


def test_whatever_the_source_names_is_worded():
    keys = {
        *(f"note.{code}" for code in re.findall(r'\b(?:InputError|note|Note)\(\s*"(\w+)"', SOURCE)),
        *(f"stage.{stage}" for stage in re.findall(r'\bprogress\(\s*"(\w+)"', SOURCE)),
        *(f"reply.{intent}" for intent in re.findall(r'\breply\(\s*"(\w+)"', SOURCE)),
        *re.findall(r'\b(?:t|words|say)\(\s*"(\w+\.\w+)"', SOURCE),
        *(f"command.{name}" for name in COMMANDS),
    }
    assert len(keys) > 300
    assert keys - catalogue("en").keys() == set()
