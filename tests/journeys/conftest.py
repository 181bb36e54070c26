import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events

from jinlin.tui.app import JinlinApp


class User:
    """Drives the real app by its keys, and reads its screen."""

    def __init__(self, pilot):
        self.pilot, self.app, self.chat = pilot, pilot.app, pilot.app.screen_stack[0]

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def settle(self):
        """Until the conversation has answered, or waits on another screen."""
        await self.pilot.pause()
        async with asyncio.timeout(120):
            while self.chat.turns_waiting and self.app.screen is self.chat and self.app.is_running:
                await self.pilot.pause()
        await self.pilot.pause()
        return self.screen

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()
        return self.screen

    async def paste(self, text):
        await self.settle()  # a paste goes to the focused box, and at first there is none
        self.app.post_message(events.Paste(text))
        return await self.settle()

    async def say(self, *texts):
        for text in texts:
            await self.paste(str(text))
            await self.press("enter")
        return self.screen


@pytest.fixture
def user():
    """Makes a User of a pilot."""
    return User


@pytest.fixture
def start():
    @asynccontextmanager
    async def started(size=(80, 24)):
        async with JinlinApp().run_test(size=size) as pilot:
            yield User(pilot)

    return started
