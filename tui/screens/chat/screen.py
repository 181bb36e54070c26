"""The chat: the log, the current question with its replies, and the box to type in."""

import time
from collections.abc import Callable

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.widgets import Static

from jinlin.core import Options
from jinlin.data.messages import t
from jinlin.tui.cards.parts import plain
from jinlin.tui.cards.talk import bulleted, commands_card, progress_card, title_card, welcome_card
from jinlin.tui.dialogue.conversation import Conversation
from jinlin.tui.dialogue.session import Words
from jinlin.tui.dialogue.settings import options_text
from jinlin.tui.dialogue.step import Action, Opening
from jinlin.tui.dialogue.understanding.intents import COMMANDS
from jinlin.tui.screens.chat.composer import Composer
from jinlin.tui.screens.chat.log import Log
from jinlin.tui.screens.chat.thread import ChatThread, Said, TurnEnded, Visit
from jinlin.tui.widgets.keyed import HELP, LANGUAGE, Key, KeyBar, KeyedScreen

QUIET_SECONDS = 0.2  # quicker work shows no progress line


class ChatScreen(KeyedScreen[None]):
    DEFAULT_CSS = """
    ChatScreen { overflow: hidden; }
    ChatScreen #question { padding: 1 1 0 1; max-height: 6; }
    """
    HELP_TEXT = "help.chat"
    KEYS = (
        HELP,
        Key("f2", "command('whatif')", "key.chat_whatif"),
        LANGUAGE,
        Key("ctrl+o", "command('open')", "key.chat_open"),
        Key("escape", "back", "key.chat_back"),
        Key("pageup", "page(1)", "key.chat_scroll", "PgUp PgDn", shown=False),
        Key("pagedown", "page(-1)", ""),
        Key("f4", "app.theme", "key.chat_theme", shown=False),
        Key("ctrl+c", "interrupt", "key.chat_interrupt", shown=False, priority=True),
        Key("ctrl+q", "app.quit", "key.chat_quit"),
    )

    def __init__(self, options: Options, opening: Opening | None) -> None:
        super().__init__()
        self.thread = ChatThread(self, options)
        self.conversation: Conversation = self.thread.conversation
        self.opening = opening
        self.turns_waiting = 0
        self._busy_since = 0.0
        self.title_bar, self.question = Static(classes="title"), Static(id="question")
        self.chat_log, self.composer = Log(), Composer(self._typed, self._chosen)

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self.chat_log, self.question, self.composer, KeyBar())

    def on_mount(self) -> None:
        self._ticker = self.set_interval(0.1, self._show_progress, pause=True)
        self.composer.ask(self.conversation.step, self.conversation.commands())
        self.reword()
        if opening := self.opening:
            self._take_turn(lambda: self.conversation.attempt(lambda: opening(self.conversation.step)))
        else:
            self.chat_log.add(welcome_card, "welcome")

    def on_unmount(self) -> None:
        self.thread.close()

    def reword(self) -> None:
        step = self.composer.step
        self.title_bar.update(title_card([step.title(), *options_text(self.conversation.session.options)]))
        self.question.update(bulleted(step.prompt()))
        self.composer.reword()
        self.chat_log.refresh()
        self.query_one(KeyBar).refresh()

    def help_cards(self) -> list[RenderableType]:
        return [plain(t("help.commands"), "bold"), commands_card(COMMANDS)]

    def help_keys(self) -> list[tuple[str, str]]:
        return [*Composer.KEYS_EXPLAINED, *super().help_keys()]

    def footer_keys(self) -> list[Key]:
        can_explore = "whatif" in self.composer.commands
        return [key for key in super().footer_keys() if key.keys != "f2" or can_explore]

    def on_said(self, said: Said) -> None:
        self.chat_log.add(said.card, said.speaker)

    def on_visit(self, visit: Visit) -> None:
        self._ticker.pause()
        self.app.push_screen(visit.screen(), visit.result.set_result)

    def on_screen_resume(self) -> None:
        if self.turns_waiting:
            self._busy_since = time.monotonic()
            self._ticker.resume()

    def on_turn_ended(self, turn: TurnEnded) -> None:
        self.turns_waiting -= 1
        if turn.ended:
            self.app.exit()
        elif not self.turns_waiting:
            self._ticker.pause()
            self.composer.ask(turn.step, turn.commands)
            self.reword()

    def action_command(self, name: str) -> None:
        if not self.turns_waiting:
            self._take_turn(lambda: self.conversation.hear(f"/{name}"))

    def action_back(self) -> None:
        if not self._stop():
            self._take_turn(lambda: self.conversation.hear("/back"))

    def action_interrupt(self) -> None:
        if not self._stop():
            self.app.exit()

    def action_page(self, direction: int) -> None:
        self.chat_log.move(direction * max(self.chat_log.size.height - 2, 1))

    def _stop(self) -> bool:
        """Cancels the work under way, or else clears what was typed."""
        if self.turns_waiting:
            self.turns_waiting -= self.thread.cancel()
            return True
        return self.composer.clear()

    def _typed(self, text: str, echo: Words) -> None:
        self._take_turn(lambda: self.conversation.hear(text), echo)

    def _chosen(self, action: Action) -> None:
        if not self.turns_waiting:
            self._take_turn(lambda: self.conversation.choose(action), action.label)

    def _take_turn(self, work: Callable[[], None], echo: Words | None = None) -> None:
        if not self.turns_waiting:
            self._busy_since = time.monotonic()
            self._ticker.resume()
        self.turns_waiting += 1
        self.thread.take_turn(work, echo)

    def _show_progress(self) -> None:
        if self.turns_waiting and time.monotonic() - self._busy_since > QUIET_SECONDS:
            line = progress_card(*self.thread.stage).append(f"  {t('chat.esc_cancels')}", "dim")
            self.question.update(bulleted(line))
            self.composer.replies.display = False
