"""The commands that the manual shows, and its links."""

import io
import re
import shlex
import shutil
from pathlib import Path

import pytest

from jinlin.tui.dialogue.understanding.intents import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands_in(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    lines = "".join(blocks).replace("\\\n", " ")
    return [
        shlex.split(line, comments=True) for line in re.findall(r"^(?:uv run )?jinlin\b(.*)", lines, re.M)
    ]


@pytest.mark.parametrize("page", list(filter(commands_in, PAGES)), ids=lambda page: page.name)
def test_the_commands_on_a_page_run(page, cli, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    for arguments in commands_in(page):
        run = cli(*arguments)
        assert run.status == 0, (arguments, run.err)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_python_examples_run(tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    for page in ("python.md", "quickstart-zh.md"):
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
        exec("".join(blocks), {})
    assert '"lots" is not a number' in capsys.readouterr().out


def test_every_slash_command_is_in_the_manual():
    manual = (ROOT / "docs" / "chat.md").read_text(encoding="utf-8")
    assert set(COMMANDS) <= set(re.findall(r"`/(\w+)", manual))
