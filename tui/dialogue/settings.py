"""Changing the language, the theme and the settings that answers depend on."""

import re
from dataclasses import replace
from typing import Any

from jinlin import core
from jinlin.core import InputError, Options, save_preference, tidy
from jinlin.data.messages import language, set_language, t
from jinlin.tui.dialogue.questions import AskPath
from jinlin.tui.dialogue.session import CHAT_OPTIONS, Session, words
from jinlin.tui.dialogue.step import Action, Request, Step

_LARGEST_FILE = 50 * 2**20
_RESET = ("off", "none", "auto", "default", "learned", "关", "关闭", "无", "自动", "默认")
_AGAINST = re.compile(r"\b(off|no|not|stop|leave|default|learned)\b|关|不|退出|取消|默认")


def switch_language(code: str = "") -> None:
    """To the other language, unless one is named."""
    set_language(code or ("zh" if language() == "en" else "en"))
    save_preference("language", language())


def options_text(options: Options) -> list[str]:
    """Those that are not the default ones, for the title bar."""
    return [t(f"chosen.{name}", value=value) for name, value in options.since(CHAT_OPTIONS).items() if value]


def setting_actions(session: Session) -> list[Action]:
    return [
        Action("english", lambda _: switch_language("en")),
        Action("chinese", lambda _: switch_language("zh")),
        Action("lang", _language),
        Action("k", lambda request: _k(session, request)),
    ]


def loose_setting_actions(step: Step) -> list[Action]:
    """Those whose words may also occur in an answer or an article, and so are tried last."""
    session, screens = step.session, step.session.screens
    return [
        Action("classic", lambda request: _classic(session, request)),
        Action("encoding", lambda request: _encoding(session, request)),
        Action("stopwords", lambda request: choose_file(step, "stop_words", request)),
        Action("dictionary", lambda request: choose_file(step, "dictionary", request)),
        Action("template", lambda request: choose_file(step, "template", request)),
        *([Action("theme", lambda _: screens.switch_theme())] if screens else []),
    ]


def choose_file(step: Step, setting: str, request: Request) -> Step | None:
    def use(path: str | None) -> Step:
        if path:
            core.read_bytes(path, _LARGEST_FILE)  # so that a bad path is refused now, not at the next answer
        change_option(step.session, setting, path)
        return step

    if tidy(request.argument) in _RESET:
        return use(None)
    return AskPath(step, words(f"ask.{setting}"), use).answered_by(request)


def _language(request: Request) -> None:
    named = tidy(request.argument)
    switch_language("en" if named.startswith(("e", "英")) else "zh" if named else "")


def _classic(session: Session, request: Request) -> None:
    wanted = not _AGAINST.search(tidy(request.text)) if request.text else not session.options.classic
    change_option(session, "classic", wanted)


def _k(session: Session, request: Request) -> None:
    digits = re.search(r"(?<![-.\d])[1-9]\d{0,8}(?![.\d])", tidy(request.text))
    if not digits and tidy(request.argument) not in _RESET:
        raise InputError("k_needed")
    change_option(session, "k", int(digits[0]) if digits else None)


def _encoding(session: Session, request: Request) -> None:
    # Not None, so that it is a change for a recent table that came with its own encoding.
    name = "" if tidy(request.argument) in _RESET else request.argument
    if name or not request.argument:
        core.check_encoding(name)
    change_option(session, "encoding", name)


def change_option(session: Session, setting: str, value: Any) -> None:
    session.options = replace(session.options, **{setting: value})
    session.say(f"setting.{setting}" if value else f"setting.{setting}_off", value=value)
