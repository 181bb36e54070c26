import re

import pytest

from jinlin.core import save_preference
from jinlin.tui.commands.parser import COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_in_both_languages(cli, command):
    assert "--lang" in cli(command, "--help").out
    assert "语言" in cli(command, "--help", "--lang", "zh").out


def test_the_version_is_printed(cli):
    assert re.fullmatch(r"jinlin \d+\.\d+\.\d+\n", cli("--version").out)


def test_the_option_outranks_the_saved_language_which_outranks_the_locale(cli, monkeypatch):
    def is_chinese(*options):
        return not cli("corrections", "list", *options).out.isascii()

    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert is_chinese()
    save_preference("language", "en")
    assert not is_chinese()
    assert is_chinese("--lang", "zh")


def test_bad_input_exits_2_with_nothing_on_standard_output(cli):
    run = cli("compare", "missing.txt", "other.txt", "--json")
    assert (run.status, run.out) == (2, "")
    assert "missing.txt does not exist" in run.err


def test_the_language_may_come_before_the_command(cli):
    assert "极具魅力" in cli("--lang", "zh", "predict", "--case", "40000,8,0.9").out
