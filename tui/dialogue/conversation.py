"""The conversation: it finds what a text asks for, and moves from step to step."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches

from jinlin.core import Cancelled, InputError
from jinlin.data.messages import t
from jinlin.tui.cards.parts import CAUTION, plain
from jinlin.tui.cards.talk import commands_card
from jinlin.tui.dialogue.menu import Menu, job_actions, open_paths
from jinlin.tui.dialogue.session import Session
from jinlin.tui.dialogue.settings import change_option, loose_setting_actions, setting_actions
from jinlin.tui.dialogue.step import Action, NotUnderstood, Request, Step
from jinlin.tui.dialogue.understanding.intents import COMMANDS, intents_of, read_command
from jinlin.tui.dialogue.understanding.names import named, position_in
from jinlin.tui.dialogue.understanding.paths import exists, is_plainly_paths, read_paths, without_paths

STEPS_REMEMBERED = 60
_ABOUT_A_RESULT = {"why", "goal", "whatif", "accuracy", "view", "export", "review"}


class Conversation:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.step = Menu(session).entered()
        self.ended = False
        self._trail: deque[Step] = deque(maxlen=STEPS_REMEMBERED)

    def hear(self, text: str) -> None:
        self.attempt(lambda: self._answer(text.strip()))

    def choose(self, action: Action) -> None:
        self.attempt(lambda: action.act(Request()))

    def attempt(self, work: Callable[[], Step | None]) -> None:
        """Whatever goes wrong, the conversation stays where it was, with its options."""
        session, options = self.session, self.session.options
        try:
            self.go_to(work() or self.step)
            return
        except NotUnderstood:
            session.say("chat.lost", CAUTION)
            session.say(self.step.hint)
        except InputError as error:
            session.warn([error.note])
        except Cancelled:
            session.say("chat.cancelled", CAUTION)
        except Exception as error:
            session.say("chat.fault", CAUTION, cause=repr(error))
        session.options = options

    def go_to(self, step: Step) -> None:
        current = self._entered(step)
        if step in self._trail:
            while self._trail.pop() is not step:
                pass
        elif step is not self.step:
            self._trail.append(self.step)
        if isinstance(current, Menu):
            self._trail.clear()
            current = Menu(self.session).entered()  # with the latest recent sources
        self.step = current

    def commands(self) -> list[str]:
        """The slash commands that work now."""
        offered = dict.fromkeys(action.intent for action in [*self._at_hand(), *self._elsewhere()])
        return [intent for intent in offered if intent in COMMANDS]

    def _entered(self, step: Step) -> Step:
        """An encoding chosen at a side question is given up if it would block the way back."""
        try:
            return step.entered()
        except InputError as error:
            earlier = step.state[0] if step.state and step is not self.step else self.session.options
            if earlier.encoding == self.session.options.encoding:
                raise
            self.session.warn([error.note])
            change_option(self.session, "encoding", earlier.encoding)
            return step.entered()

    def _answer(self, text: str) -> Step | None:
        step = self.step
        if step.claims(text):
            return step.hear(text)
        if (command := read_command(text)) and (command[0] in COMMANDS or not exists(text) or text == "/"):
            return self._command(*command)
        if is_plainly_paths(text):
            return self._open(read_paths(text))
        intents = intents_of(without_paths(text))
        if action := self._quick_reply(text):
            return action.act(Request())
        if action := _first(intents, self._at_hand()):
            return action.act(Request(text))
        try:
            return step.hear(text)
        except (NotUnderstood, InputError):
            # Loose words such as "compare" start another job only when the text is no answer to this one.
            if not step.wants_path and (action := _first(intents, self._elsewhere())):
                return action.act(Request(text))
            if step.numbered and not step.wants_path and (paths := read_paths(text)):
                return self._open(paths)
            if not step.wants_path and _ABOUT_A_RESULT.intersection(intents):
                raise InputError("result_needed") from None
            raise

    def _command(self, name: str, argument: str) -> Step | None:
        if action := _first([name or "help"], [*self._at_hand(), *self._elsewhere()]):
            return action.act(Request(argument, is_argument=True))
        if name in COMMANDS:
            raise InputError("command_elsewhere", name=name)
        near = get_close_matches(name, self.commands(), 1)
        raise InputError("command_near" if near else "command_unknown", name=name, near=near)

    def _quick_reply(self, text: str) -> Action | None:
        actions = [*self.step.rows, *self.step.replies]
        keys = {action.key: action for action in actions if action.key}
        labels = {action.label().rstrip("…?？"): action for action in self.step.replies if action.label}
        return keys.get(position_in(text)) or named(text.rstrip("….?？"), labels)

    def _open(self, paths: list[str]) -> Step | None:
        with suppress(NotUnderstood):
            return self.step.take_paths(paths)
        return open_paths(self.step, paths)

    def _at_hand(self) -> list[Action]:
        """Actions that are tried before a text is taken for an answer. Those `_elsewhere` come after."""
        return [
            *self.step.actions(),
            Action("back", lambda _: self._trail[-1] if self._trail else Menu(self.session)),
            Action("menu", lambda _: Menu(self.session)),
            Action("help", self._help),
            Action("quit", self._quit),
            *([Action("thanks", lambda _: self.session.say("chat.glad"))] if self.step.numbered else []),
            *setting_actions(self.session),
        ]

    def _elsewhere(self) -> list[Action]:
        return [
            *job_actions(self.step),
            *loose_setting_actions(self.step),
            Action("privacy", lambda _: self.session.say("chat.privacy")),
            Action("greeting", lambda _: self.session.say("chat.greeting")),
        ]

    def _help(self, request: Request) -> None:
        hint, commands = self.step.hint, self.commands()
        self.session.show(lambda: plain(f"{t('chat.about')}\n{t(hint)}"))
        if request.is_argument or not self.session.screens:
            self.session.show(lambda: commands_card(commands))

    def _quit(self, request: Request) -> None:
        self.ended = True


def _first(intents: list[str], actions: list[Action]) -> Action | None:
    return next((action for intent in intents for action in actions if action.intent == intent), None)
