"""Redraws the manual's pictures from the real app."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from textual.events import Paste

from jinlin.tui.app import JinlinApp
from jinlin.tui.screens.chat.screen import ChatScreen

# Name: the terminal's size, what is said, and the keys pressed after that.
PICTURES = {
    "chat": ((80, 24), ["1", "about 10%, and flies 64,000 km a year", "half a litre"], []),
    "what-if": ((100, 30), ["1", "10", "40000", "0.5"], ["f2", "down", "shift+left", "shift+left"]),
}


async def draw(size: tuple[int, int], texts: list[str], keys: list[str]) -> str:
    app = JinlinApp()
    async with app.run_test(size=size) as pilot:

        async def press(key: str) -> None:
            await pilot.press(key)
            while isinstance(app.screen, ChatScreen) and app.screen.turns_waiting:
                await pilot.pause()
            await pilot.pause(0.5)

        await pilot.pause(0.5)
        for text in texts:
            app.post_message(Paste(text))
            await pilot.pause()
            await press("enter")
        for key in keys:
            await press(key)
        # Without the web fonts, so that showing a picture asks nothing of another site.
        return re.sub(r"\s*@font-face \{.*?\}", "", app.export_screenshot(), flags=re.DOTALL)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["JINLIN_HOME"] = home
        for name, script in PICTURES.items():
            Path(__file__).with_name(f"{name}.svg").write_text(asyncio.run(draw(*script)), encoding="utf-8")
