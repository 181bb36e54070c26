from difflib import SequenceMatcher

import pytest
from hypothesis import given, strategies as st
from planting import chinese, english

from jinlin.core.articles.passages.pair import copied_passages

SIMPLIFIED = "经济发展带动国际贸易增长，港口货物数量连续三年上升，银行贷款支持码头扩建，2024年GDP随之提高"
TRADITIONAL = (
    "經濟 發展帶動國際貿易增長; 港口貨物數量\n連續三年上升。銀行貸款支持碼頭擴建！２０２４年ｇｄｐ隨之提高"
)


def marked(a, b, template=None):
    spans = copied_passages(a, b, template).spans
    return [[text[start:end] for start, end in found] for text, found in zip((a, b), spans, strict=True)]


def letters(text):
    return sum(map(str.isalnum, text))


def test_only_the_shared_opening_is_marked():
    opening = chinese(80, "opening")
    a, b = f"{opening}。\n{chinese(200, 1)}", f"{opening}。\n{chinese(400, 2)}"
    assert marked(a, b) == [[opening], [opening]]
    assert copied_passages(a, b).shares == (letters(opening) / letters(a), letters(opening) / letters(b))


def test_spacing_punctuation_width_and_script_hide_nothing_and_each_text_keeps_its_own_form():
    a, b = f"{chinese(50, 1)}。{SIMPLIFIED}。", f"😀{chinese(90, 2)}“{TRADITIONAL}”"
    assert marked(a, b) == [[SIMPLIFIED], [TRADITIONAL]]


@pytest.mark.parametrize("write", [chinese, english])
def test_a_passage_runs_on_across_a_few_changed_words(write):
    one, two, three = (write(70, seed).strip(", ") for seed in range(3))
    a, b = f"{one} big {two} cat {three}", f"{one} small {two} {three}"
    assert marked(a, b) == [[a], [b]]


@pytest.mark.parametrize("text", ["好", "apple banana", chinese(70_000, 1)], ids=len)
def test_a_text_is_wholly_copied_from_itself(text):
    assert copied_passages(text, text).shares == (1, 1)


@pytest.mark.parametrize("other", ["", "。，！", "好", chinese(300, 2)], ids=len)
def test_nothing_in_common_gives_zero(other):
    found = copied_passages(chinese(300, 1), other)
    assert (found.spans, found.shares, found.links) == (([], []), (0, 0), [])


@pytest.mark.parametrize(
    "phrase", ["中华人民共和国教育部考试中心", "the shadow home secretary said on Monday"]
)
def test_a_stock_phrase_is_not_a_passage(phrase):
    assert marked(f"{chinese(99, 1)}{phrase}{chinese(99, 2)}", f"{chinese(99, 3)}{phrase}") == [[], []]


def test_moved_passages_are_linked_to_their_counterparts():
    one, two, three = (chinese(50, seed) for seed in range(3))
    a = one + chinese(40, "a") + two + chinese(40, "b") + three
    b = three + chinese(40, "c") + one + chinese(40, "d") + two
    assert marked(a, b) == [[one, two, three], [three, one, two]]
    assert copied_passages(a, b).links == [(0, 1), (1, 2), (2, 0)]


def test_a_passage_pasted_twice_is_marked_twice():
    passage = chinese(50, 0)
    assert copied_passages(passage + chinese(99, 1), passage + chinese(99, 2) + passage).links == [
        (0, 0),
        (0, 1),
    ]


def test_template_text_is_neither_marked_nor_counted():
    template, before, after = chinese(100, "template"), chinese(40, 1), chinese(40, 2)
    own = chinese(80, 3)
    a, b = before + template + after, own + before + template + after
    assert marked(a, b, template) == [[before, after], [before, after]]
    found = copied_passages(a, b, template)
    assert found.shares == (1, letters(before + after) / letters(own + before + after))
    assert found.links == [(0, 0), (1, 1)]
    assert marked(template + before, template + after, template) == [[], []]


def test_one_character_a_million_times_is_one_passage():
    found = copied_passages("啊" * 1_000_000, "啊" * 500_000)
    assert found.spans == ([(0, 1_000_000)], [(0, 500_000)])


@given(st.integers(0, 999), st.integers(0, 200), st.integers(0, 200), st.integers(30, 150))
def test_the_span_is_the_longest_common_substring(seed, place_a, place_b, size):
    passage, a, b = (
        chinese(n, f"{seed}{name}").replace("，", "") for n, name in ((size, "p"), (220, "a"), (220, "b"))
    )
    a, b = a[:place_a] + passage + a[place_a:], b[:place_b] + passage + b[place_b:]
    in_a, in_b, length = SequenceMatcher(None, a, b, autojunk=False).find_longest_match()
    assert copied_passages(a, b).spans == ([(in_a, in_a + length)], [(in_b, in_b + length)])


pieces = st.sampled_from([*(chinese(size, size) for size in (3, 12, 30, 60)), english(70, 0), " ", "啊" * 20])
texts = st.lists(pieces | st.text(max_size=5), max_size=8).map("".join)


@given(texts, texts, st.none() | texts)
def test_spans_are_ordered_linked_and_the_same_either_way_round(a, b, template):
    found = copied_passages(a, b, template)
    assert copied_passages(b, a, template).spans == found.spans[::-1]
    for side, text in enumerate((a, b)):
        edges = [edge for span in found.spans[side] for edge in span]
        assert edges == sorted(edges)
        assert all(0 <= start < end <= len(text) for start, end in found.spans[side])
        assert {link[side] for link in found.links} == set(range(len(found.spans[side])))
        assert 0 <= found.shares[side] <= 1
