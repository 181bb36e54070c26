import pytest

from jinlin.data.messages import set_language
from jinlin.tui.app import JinlinApp


@pytest.mark.parametrize(
    ("code", "texts"),
    [("en", []), ("en", ["1", "flies 40k miles, games 10%, no ice cream"]), ("zh", ["2", "示例"])],
    ids=["menu", "answer", "comparison"],
)
def test_the_chat_keeps_its_look(snap_compare, user, code, texts):
    set_language(code)
    assert snap_compare(JinlinApp(), terminal_size=(80, 24), run_before=lambda pilot: user(pilot).say(*texts))
