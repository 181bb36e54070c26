import io
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from rich.console import Console

from jinlin.core.progress import silent
from jinlin.data.messages import set_language, t
from jinlin.tui.commands.main import main
from jinlin.tui.dialogue.conversation import Conversation
from jinlin.tui.dialogue.session import Session

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

SHARED = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("JINLIN_HOME", str(folder))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    set_language("en")
    return folder


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the real data in ../shared/data is absent")
    return SHARED


class Run:
    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Run(status, *capsys.readouterr())

    return run


class Chat:
    """The conversation without a screen. A call returns what its last text brought, on one line."""

    def __init__(self):
        self.cards = []
        self.conversation = Conversation(Session(self.cards.append, silent))

    @property
    def step(self):
        return self.conversation.step

    def __call__(self, *texts):
        for text in texts:
            self.cards.clear()
            self.conversation.hear(str(text))
            console = Console(file=io.StringIO(), width=400, markup=False)
            console.print(*(card() for card in [*self.cards, self.step.prompt]))
            console.print(
                *(f"[{each.label()}]" for each in [*self.step.rows, *self.step.replies]), emoji=False
            )
            said = " ".join(console.file.getvalue().split())
            assert t("chat.fault", cause="")[:9] not in said, said
        return said


@pytest.fixture
def chat():
    return Chat()


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in a fresh working folder."""
    monkeypatch.chdir(tmp_path)

    def written(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return written


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        page = self.server.pages.get(self.path, (404, {}, b""))
        status, headers, body = page if isinstance(page, tuple) else (200, {}, page)
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as web:
        web.pages, web.requests = {}, []
        web.url = lambda path: f"http://127.0.0.1:{web.server_port}{path}"
        threading.Thread(target=web.serve_forever, args=(0.01,), daemon=True).start()
        yield web
        web.shutdown()
