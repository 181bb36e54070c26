import pytest
from hypothesis import given, strategies as st

from jinlin.core import Article, InputError, compare

NAVY = "海军舰队在南海举行军事演习，导弹命中目标。演习结束后，舰队返回港口。"
PORT = "港口今年货物吞吐量增长，银行贷款支持港口扩建，海军代表参观了码头。"
PROSE = st.lists(st.sampled_from(["海军", "港口", "银行", "apple", "grape", "time"]), min_size=1).map(
    " ".join
)


def compared(a, b, **options):
    return compare(Article.from_text(a, "a"), Article.from_text(b, "b"), **options)


def test_classic_gives_the_textbooks_scores(write):
    classic = {"classic": True, "stop_words": str(write("stop.txt", "今年\n结束\n"))}
    assert compared(NAVY, PORT, **classic).similarity == pytest.approx(0.358569, abs=1e-6)
    assert compared(PORT, NAVY, **classic).similarity == pytest.approx(0.566947, abs=1e-6)


@given(PROSE, PROSE)
def test_the_score_is_symmetric_and_is_the_sum_of_its_words(a, b):
    comparison = compared(a, b)
    assert 0 <= comparison.similarity == compared(b, a).similarity <= 1
    assert {shared.word for shared in comparison.shared} == set(a.split()) & set(b.split())
    assert sum(shared.share for shared in comparison.shared) == pytest.approx(int(comparison.similarity > 0))
    assert compared(a, a).similarity == 1
    assert compared(a, a).passages.shares == (1, 1)


def test_each_text_keeps_its_own_script():
    comparison = compared("经济发展带动国际贸易增长", "經濟發展帶動國際貿易增長")
    assert comparison.similarity == 1
    assert ("增长", "增長") in [shared.forms for shared in comparison.shared]
    ((start, end),) = comparison.word_spans[1]["增长"]
    assert comparison.b.text[start:end] == "增長"


def test_english_words_have_weight_and_numbers_have_none():
    assert compared("apple banana cherry", "apple banana grape").similarity == pytest.approx(2 / 3)
    assert compared("1 5 2006 海军", "1 5 2006 银行").similarity == 0


def test_different_languages_are_named():
    assert [note.code for note in compared(NAVY, "The fleet returned to port.").notes] == [
        "different_languages"
    ]
    assert not compared(NAVY, PORT).notes


def test_a_text_of_stop_words_is_refused():
    with pytest.raises(InputError) as raised:
        compared(NAVY, "的了。")
    assert raised.value.note.code == "no_words"


def test_a_shared_opening_is_copied_and_the_whole_text_is_scored():
    comparison = compared(f"{NAVY}\n{PORT}", f"{NAVY}\n医生建议老人每天散步，少吃盐和糖，按时接种流感疫苗。")
    ((start, end),) = comparison.passages.spans[0]
    assert comparison.a.text[start:end] == NAVY.rstrip("。")
    assert 0.3 < comparison.similarity < 0.8
