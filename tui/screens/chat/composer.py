"""Where a reply is made: quick replies, completions, history and the box to type in."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from jinlin.data.messages import t
from jinlin.tui.dialogue.session import Words
from jinlin.tui.dialogue.step import Action, Step
from jinlin.tui.screens.chat.completion import Completion, History, completions
from jinlin.tui.widgets.prompt import Prompt
from jinlin.tui.widgets.replies import Item, Replies


class Composer(Widget):
    DEFAULT_CSS = "Composer { height: auto; }"
    KEYS_EXPLAINED = (
        ("Enter", "key.chat_enter"),
        ("← →", "key.chat_replies"),
        ("↑ ↓", "key.chat_history"),
        ("Tab", "key.chat_complete"),
    )
    step: Step

    def __init__(self, typed: Callable[[str, Words], None], chosen: Callable[[Action], None]) -> None:
        super().__init__()
        self.typed, self.chosen = typed, chosen
        self.commands: Sequence[str] = ()
        self.prompt = Prompt(self._take_key, lambda text: typed(text, lambda: text))
        self.replies = Replies(lambda: self.screen.size.height // 3)
        self._history = History()
        self._completions: list[Completion] = []
        self._completed = ""  # the text that they belong to

    def compose(self) -> ComposeResult:
        yield from (self.replies, self.prompt)

    def ask(self, step: Step, commands: Sequence[str]) -> None:
        is_same_list = step is getattr(self, "step", None) and step.rows
        selected = self.replies.selected
        self.step, self.commands = step, commands
        self.replies.display = True
        self._offer()
        if is_same_list and not self.prompt.value:
            self.replies.selected = selected

    def reword(self) -> None:
        self.prompt.placeholder = t("chat.press_key" if self.step.instant else "chat.placeholder")
        self.replies.refresh(layout=True)

    def clear(self) -> bool:
        text, self.prompt.value = self.prompt.value, ""
        return bool(text)

    def on_replies_clicked(self) -> None:
        self._enter()

    def on_input_changed(self) -> None:
        if self.prompt.value != self._completed:
            self._offer()

    def _offer(self) -> None:
        step, text = self.step, self.prompt.value
        self._completed = text
        self._completions = [] if self._history.is_open else completions(text, self.commands, step.wants_path)
        if self._completions:
            self.replies.offer([Item(each.shown.__str__) for each in self._completions])
        else:
            rows = [Item(each.label or str, each.key) for each in step.rows]
            chips = [Item(each.label or str, each.key) for each in step.replies]
            self.replies.offer(rows, chips, 0 if step.numbered and not text else None)

    def _take_key(self, event: events.Key) -> bool:
        key, text = event.key, self.prompt.value
        if key in ("enter", "tab", "up", "down"):
            self.on_input_changed()  # the message itself may still be on its way
        if key == "enter":
            self._enter()
        elif key == "tab":
            self._complete()
        elif key in ("up", "down"):
            self._move(1 if key == "down" else -1)
        elif key in ("left", "right") and not text:
            self.replies.step_chips(1 if key == "right" else -1)
        elif self.step.instant and not text and event.is_printable and event.character != "/":
            self._press((event.character or "").lower())
        else:
            self._history.close()
            return False
        return True

    def _press(self, key: str) -> None:
        if action := next((action for action in self.step.replies if action.key == key), None):
            self.typed(key, action.label or str)

    def _enter(self) -> None:
        selected = self.replies.selected
        if self._completions and selected is not None:
            completion = self._completions[selected]
            self.prompt.fill(completion.text)
            if not completion.is_final:
                return
        if text := self.prompt.value.strip():
            self._history.add(text)
            self.prompt.value = ""
            self.typed(text, lambda: text)
        elif selected is not None:
            self.chosen([*self.step.rows, *self.step.replies][selected])

    def _complete(self) -> None:
        """As far as the completions agree; from there on, through them one by one."""
        selected, texts = self.replies.selected, [each.text for each in self._completions]
        agreed = takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
        shared = "".join(letters[0] for letters in agreed)
        if texts and selected is None and (len(texts) == 1 or len(shared) > len(self.prompt.value)):
            self.prompt.fill(shared)
        else:
            self.replies.step(1)

    def _move(self, by: int) -> None:
        in_list = self._completions or (self.step.rows and not self.prompt.value)
        among_chips = not self.prompt.value and (by > 0 or self.replies.selected)
        if in_list or (among_chips and not self._history.is_open):
            self.replies.step(by)
        else:
            self.prompt.fill(self._history.recall(-by, self.prompt.value))
