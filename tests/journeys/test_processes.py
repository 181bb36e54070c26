"""Jinlin as a process of its own: on a pseudo-terminal, and in a pipe."""

import os
import select
import subprocess
import sys

import pytest

MAIN = "import sys; from jinlin.tui.commands.main import main; status = main()"
JINLIN = [sys.executable, "-c", f"{MAIN}; sys.exit(status)"]


def piped(lines, *arguments, command=JINLIN):
    text = "".join(f"{line}\n" for line in lines)
    return subprocess.run(
        [*command, *arguments], input=text, capture_output=True, encoding="utf-8", timeout=120
    )


def test_the_chat_runs_on_a_real_terminal():
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
    process = subprocess.Popen(JINLIN, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)

    def expect(text):
        seen = b""
        while text.encode() not in seen:
            assert select.select([ours], [], [], 60)[0], seen[-2000:]
            seen += os.read(ours, 65536)

    try:
        expect("Predict a date")
        os.write(ours, "1\r百分之十\r40000\r0.5\r".encode())  # all at once: nothing typed ahead is lost
        expect("% sure")
        os.write(ours, b"\x11")
        expect("\x1b[?1049l")
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)


def test_the_same_dialogue_runs_in_a_pipe():
    pasted = ["/paste", "apple banana", "", "cherry", "."]
    done = piped(["1", "一成", "", "4万", "半升", "菜单", "2", *pasted, "apple banana grape"], "--lang", "zh")
    assert (done.returncode, done.stderr) == (0, "")
    assert "极具魅力" in done.stdout
    assert "banana" in done.stdout.rpartition("相似度")[2]
    assert "\x1b" not in done.stdout


def test_a_source_that_cannot_be_opened_ends_a_piped_run(write):
    done = piped(["1"], "chat", write("empty.csv", ""))
    assert done.returncode == 2
    assert "empty.csv is empty" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "unneeded"),
    [([], ["numpy", "textual"]), (["predict", "--case", "1,2,1"], ["textual", "polars", "scipy", "rjieba"])],
)
def test_only_what_is_needed_is_loaded(arguments, unneeded):
    command = [sys.executable, "-c", f"{MAIN}; print(*sys.modules, file=sys.stderr)"]
    loaded = piped([], *arguments, command=command).stderr.split()
    assert "jinlin.tui.commands.main" in loaded
    assert not set(unneeded) & set(loaded)
