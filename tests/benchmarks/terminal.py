"""A program on a pseudo-terminal, timed from a key to the text that answers it."""

import os
import pty
import select
import time

import psutil


class Terminal:
    def __init__(self, command, home):
        self.ours, self.theirs = pty.openpty()
        environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
        environment |= {"JINLIN_HOME": str(home), "LC_ALL": "C.UTF-8"}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs)
        self.started = time.perf_counter()
        self.process = psutil.Popen(list(map(str, command)), env=environment, **streams)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait()
        os.close(self.ours)
        os.close(self.theirs)

    def until(self, text):
        """Seconds since the launch, or since the last reply."""
        seen = b""
        while text.encode() not in seen:
            if not select.select([self.ours], [], [], 120)[0]:
                raise TimeoutError(text)
            seen = seen[-200:] + os.read(self.ours, 65536)
        return time.perf_counter() - self.started

    def reply(self, typed, text):
        """The reply is pasted, and the clock starts at Enter."""
        os.write(self.ours, f"\x1b[200~{typed}\x1b[201~".encode())
        while select.select([self.ours], [], [], 0.3)[0]:
            os.read(self.ours, 65536)
        self.started = time.perf_counter()
        os.write(self.ours, b"\r")
        return self.until(text)

    @property
    def megabytes(self):
        return self.process.memory_info().rss / 2**20
