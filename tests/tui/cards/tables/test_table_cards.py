import io

import numpy as np
import pytest
from rich.cells import cell_len
from rich.console import Console
from sheets import opened_from, tiny, written

from jinlin.core import open_table
from jinlin.data.messages import set_language
from jinlin.tui.cards.tables.answer import accuracy_card, answer_card, batch_card, why_card
from jinlin.tui.cards.tables.reading import table_card


def shown(card, width=74):
    console = Console(file=io.StringIO(), width=width)
    console.print(card)
    return console.file.getvalue()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_dating_answer_fits_a_small_screen(language):
    set_language(language)
    opened = open_table(None)
    lines = shown(answer_card(opened, opened.predict((40_000.0, 8.0, 0.9))), 200).splitlines()
    assert len(lines) <= 12 and max(map(cell_len, lines)) <= 74


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_wide_table_with_hostile_names_stays_plain_text(tmp_path, language):
    set_language(language)
    cells = np.random.default_rng(0).normal(size=(40, 30)).round(3)
    header = [f"[/x]很长的列名\x1b[31m{number}" * 3 for number in range(30)]
    rows = [[*row, ["[bold]hi", "[/"][int(row[0] > 0)]] for row in cells.tolist()]
    opened = opened_from(tmp_path, [[*header, "label"], *rows])
    answer, evaluation, model = opened.predict(rows[0][:-1]), opened.evaluate(), opened.model()
    batch = opened.predict_all(written(tmp_path, [row[:-1] for row in rows] + [["x"] * 30], "cases.csv"))
    for card in (
        table_card(opened),
        answer_card(opened, answer),
        why_card(opened, model, answer),
        accuracy_card(opened, evaluation, model),
        batch_card(batch, 50),
    ):
        text = shown(card)
        assert "[bold]hi" in text and "[/x]" in text and "\x1b" not in text


def test_a_correction_is_shown_as_the_users_beside_the_vote(tmp_path):
    opened = tiny(tmp_path, "1:A 2:A 3:A 8:B 9:B").with_options(k=4)
    opened.correct((2.0,), "B")
    assert shown(answer_card(opened, opened.predict((2.0,)))).startswith(
        "label: ● B · your correction · the vote now gives ■ A"
    )


def test_skips_and_ties_are_said(tmp_path):
    opened = tiny(tmp_path, "1,1:A 9,9:B").with_options(classic=True, k=1)
    text = shown(answer_card(opened, opened.predict((5.0, None))))
    assert "1 of 2 answers" in text and "tied" in text


def test_the_table_card_accounts_for_rows_and_columns(tmp_path):
    text = shown(table_card(opened_from(tmp_path, "5,1,a\n5,2,b\n5,3,\n")))
    assert all(
        words in text for words in ("2 rows · 1 left out · no header", "Line 3 has no label", "never varies")
    )
