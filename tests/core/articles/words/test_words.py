import textwrap
from collections import Counter

import jieba
import pytest
from hypothesis import given, strategies as st

from jinlin.core.articles.words.counting import count_words
from jinlin.core.articles.words.folding import fold
from jinlin.core.articles.words.lists import built_in_stop_words, parse_dictionary, parse_stop_words
from jinlin.core.articles.words.tokenizer import Tokenizer

NAVY = "海军舰队在南海举行军事演习，导弹命中目标。演习结束后，舰队返回港口。"
TEXTS = st.text("海军舰队演習港口的了 \n，.-'aBcé１5𠀀", max_size=60)


def words(text, dictionary=(), stop_words=None):
    tokenizer = Tokenizer(built_in_stop_words() if stop_words is None else stop_words, dictionary)
    return count_words([text], tokenizer).by_word()


def test_chinese_words_are_jiebas(tmp_path):
    oracle = jieba.Tokenizer()
    oracle.tmp_dir = tmp_path
    assert words(NAVY, stop_words=frozenset()) == Counter(word for word in oracle.cut(NAVY) if word.isalpha())


@pytest.mark.parametrize("word", ["café", "don't", "covid-19"])
def test_a_spelled_word_is_kept_whole(word):
    assert words(f"({word.upper()})", stop_words=frozenset()) == {word: 1}


def test_numbers_punctuation_and_stop_words_are_dropped():
    assert words("the computer, 1 5 2006 的了。 3.14 ——") == {"computer": 1}


def test_width_case_and_script_are_folded():
    assert words("ＧＤＰ增長２０２４，國際貿易") == words("gdp增长2024,国际贸易")


def test_wrapped_lines_are_joined_even_inside_a_latin_word():
    text = (NAVY + "新的WiFi网络覆盖港口，") * 12
    assert words("\n".join(textwrap.wrap(text, 30))) == words(text)


@pytest.mark.parametrize("joint", [" \n", "\n  ", " \n\u3000\u3000"])
def test_padded_lines_are_joined_too(joint):
    assert words(joint.join(textwrap.wrap(NAVY, 7))) == words(NAVY)


@pytest.mark.parametrize("entry", ["云原生", "c++", "5g网络", "machine learning"])
def test_a_dictionary_entry_is_kept_whole_and_only_for_its_user(entry):
    text = f"我们研究{entry.upper()}技术"
    assert entry in words(text, (entry,))
    assert entry not in words(text)


def test_lists_are_read_as_people_write_them():
    assert parse_stop_words("今年，结束\n\n the, a、b") == {"今年", "结束", "the", "a", "b"}
    assert parse_dictionary("云原生 3 n\n\nmachine learning\n区块链 nz") == (
        "machine learning",
        "云原生",
        "区块链",
    )


@given(TEXTS)
def test_folding_keeps_positions(text):
    assert len(fold(text)) == len(text)


@given(st.lists(TEXTS, min_size=1, max_size=5), st.booleans())
def test_a_text_is_counted_alike_alone_and_among_others(texts, classic):
    tokenizer = Tokenizer(built_in_stop_words(), classic=classic)
    together = count_words(texts, tokenizer)
    for row, text in enumerate(texts):
        assert together.rows([row]).by_word() == count_words([text], tokenizer).by_word()
