import re
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[3] / "docs" / "tables.md"
PUMPS = "flow,technician,fault\n" + "".join(f"{n * 10},{'ab'[n % 2]},{int(n > 4)}\n" for n in range(10))


def test_the_manuals_description_words_the_interview(chat, write):
    write("pumps.toml", re.search(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1])
    assert "How much does it pump a day?" in chat(write("pumps.csv", PUMPS))
    assert "cannot be -1" in chat("-1")
    assert re.search(r"flow 7\.57 L .*healthy · ", chat("2 gallons"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('titel = "x"', "titel has no meaning"),
        ('unit = "L"', "unit has no meaning"),
        ('[[columns]]\nper = "hour"', "day, week, month or year"),
        ("title = x", "line 1"),
        ('[[columns]]\nmin = "low"', "low"),
    ],
)
def test_a_fault_is_named_with_its_file(cli, write, text, cause):
    write("pumps.toml", text)
    run = cli("predict", write("pumps.csv", PUMPS), "--case", "1,a")
    assert run.status == 2
    assert "pumps.toml" in run.err
    assert cause in run.err
