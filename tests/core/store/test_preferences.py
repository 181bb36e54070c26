from jinlin.core import Options, preference, recent_sources, remember_source, save_preference


def test_recent_sources_are_few_and_newest_first():
    for source in "abcdb":
        remember_source(source, Options(label=source))
    assert list(recent_sources()) == ["b", "d", "c"]


def test_damaged_settings_give_the_defaults(home):
    (home / "settings.json").write_text("{oops")
    assert preference("language", "") == ""
    save_preference("language", "zh")
    assert preference("language", "") == "zh"
