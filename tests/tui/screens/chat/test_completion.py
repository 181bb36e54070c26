from jinlin.tui.screens.chat.completion import History, completions


def test_commands_and_their_paths_complete(write):
    write("稿 件.txt", "x")
    assert [each.text for each in completions("/com", ["compare", "copies"], False)] == ["/compare"]
    assert [each.text for each in completions("/compare 稿", [], False)] == ["/compare 稿 件.txt"]
    assert [each.text for each in completions("稿", [], True)] == ["稿 件.txt"]
    assert completions("稿", [], False) == []


def test_history_gives_back_the_draft():
    history = History()
    for text in ("one", "two"):
        history.add(text)
    assert [history.recall(by, "draft") for by in (1, 1, 1, -1, -1)] == ["two", "one", "one", "two", "draft"]
