import tarfile
import tracemalloc
from importlib.resources import files
from itertools import combinations

import pytest
from planting import chinese, english, plant, write_folder

from jinlin.core import Cancelled, InputError, find_copies
from jinlin.core.articles.passages.pair import copied_passages


@pytest.fixture
def search(tmp_path):
    return lambda texts, **options: find_copies(write_folder(tmp_path / "in", texts), **options)


def paired(copies):
    return [(pair.a, pair.b) for pair in copies.pairs]


def share_found(planted, copies):
    found = set(map(frozenset, paired(copies)))
    return sum(frozenset(pair) in found for pair in planted) / len(planted)


@pytest.mark.parametrize("write", [chinese, english])
def test_planted_passages_of_sixty_characters_are_found_and_nothing_else(search, write):
    texts = {f"{number}.txt": write(600, number) for number in range(500)}
    planted = plant(texts, 200, 60)
    copies = search(texts)
    assert share_found(planted, copies) >= 0.99
    assert set(map(frozenset, paired(copies))) <= set(map(frozenset, planted))


def test_passages_planted_in_real_news_are_found_while_its_topics_are_not_paired(search, shared):
    with tarfile.open(shared / "articles" / "bbc.tar.xz") as archive:
        read = {archive.extractfile(one).read().decode("cp1252", "ignore") for one in archive if one.isfile()}
    texts = {f"{number}.txt": text for number, text in enumerate(sorted(read)[::4])}
    assert len(search(texts).pairs) < len(texts) / 10  # of 140,000 possible pairs, a fifth within one topic
    planted = plant(texts, 250, 60)
    assert share_found(planted, search(texts)) >= 0.99


def test_among_the_samples_only_the_reprint_is_paired():
    copies = find_copies(str(files("jinlin.data") / "articles"))
    assert paired(copies) == [("sport/marathon-reprint.txt", "sport/marathon.txt")]


def test_a_name_with_its_title_makes_no_pair(search):
    name = " the deputy director of public health, Mary Stone, "
    assert not search({f"{n}.txt": english(400, n) + name + english(400, -n - 5) for n in range(2)}).pairs


def test_a_short_passage_is_found_inside_a_long_article(search):
    long = chinese(150_000, 1)
    copies = search({"long.txt": long, "short.txt": chinese(300, 2) + long[98_270:98_330]})
    assert copies.pairs[0].copied == pytest.approx((60 / 150_000, 60 / 360), rel=0.05)


def test_pairs_and_shares_agree_with_comparing_every_two_files(search):
    parts = [chinese(60 + 10 * number, number) for number in range(6)]
    texts = {
        f"{one}{two}.txt": parts[one] + chinese(50 * two, f"{one}{two}") + parts[two]
        for one, two in combinations(range(6), 2)
    }
    every = {(a, b): copied_passages(texts[a], texts[b]).shares for a, b in combinations(texts, 2)}
    pairs = search(texts).pairs
    assert {(pair.a, pair.b): pair.copied for pair in pairs} == {
        key: of for key, of in every.items() if any(of)
    }
    most = [max(pair.copied) for pair in pairs]
    assert most == sorted(most, reverse=True)


def test_a_reprint_in_another_encoding_and_layout_is_wholly_copied(search):
    text = chinese(300, 1)
    wrapped = "\r\n".join(text[start : start + 30] for start in range(0, 300, 30)).replace("，", ", ")
    assert search({"a.txt": text, "b.txt": wrapped.encode("gbk")}).pairs[0].copied == (1, 1)


def test_identical_files_are_one_group_and_pair_once(search):
    text = chinese(200, 1)
    copies = search({"a.txt": text, "b.txt": text.encode("gbk"), "c.txt": text[:100] + chinese(100, 2)})
    assert copies.groups == (("a.txt", "b.txt"),)
    assert paired(copies) == [("a.txt", "c.txt")]


def test_a_thousand_identical_files_are_one_group(search):
    copies = search(dict.fromkeys((f"{number}.txt" for number in range(1000)), chinese(200, 1)))
    assert (list(map(len, copies.groups)), copies.pairs, copies.common) == ([1000], (), ())


@pytest.mark.parametrize(("count", "pairs", "common"), [(50, 50 * 49 // 2, 0), (51, 0, 1)])
def test_a_passage_in_more_than_fifty_files_is_common_text_and_not_pairs(search, count, pairs, common):
    footer = chinese(70, "footer")
    copies = search({f"{number}.txt": f"{chinese(200, number)}\n{footer}" for number in range(count)})
    assert len(copies.pairs) == pairs
    assert [(one.text, len(one.paths)) for one in copies.common] == [(footer, count)] * common


def test_a_real_copy_stands_out_among_files_with_common_text(search):
    texts = {f"{number}.txt": chinese(100, "heading") + chinese(200, number) for number in range(60)}
    texts["7.txt"] += texts["3.txt"][-80:]
    assert paired(search(texts)) == [("3.txt", "7.txt")]


def test_adjoining_common_passages_each_name_their_own_files(search):
    everyone, most = chinese(60, "everyone"), chinese(90, "most")
    texts = {f"{number}.txt": chinese(80, number) + everyone + most * (number < 70) for number in range(110)}
    first, second = search(texts).common
    assert (first.text, len(first.paths)) == (everyone, 110)
    assert second.text.endswith(most)
    assert set(second.paths) == {f"{number}.txt" for number in range(70)}


def test_reports_that_share_only_the_template_are_not_a_pair(search, tmp_path):
    one, two = chinese(100, "one"), chinese(100, "two")
    texts = {
        f"{number}.txt": one + chinese(90, number) + two + chinese(90, -number - 9) for number in range(3)
    }
    assert len(search(texts).pairs) == 3
    texts |= {"blank.txt": f"{one}\n{two}", "template.txt": f"{one}\n____\n{two}"}
    copies = search(texts, template=str(tmp_path / "in" / "template.txt"))
    assert (copies.pairs, copies.files) == ((), ("0.txt", "1.txt", "2.txt"))
    assert [(one.path, one.note.code) for one in copies.skipped] == [("blank.txt", "copies_only_template")]


def test_bad_files_are_listed_and_stop_nothing(search):
    text = chinese(100, 1)
    bad = {"empty.txt": "", "marks.txt": "。。。", "photo.png": b"\x89PNG", "cut.docx": b"PK\x03\x04"}
    copies = search({"a.txt": text, "b.TXT": text + "好", ".DS_Store": "x", **bad})
    assert paired(copies) == [("a.txt", "b.TXT")]
    assert [one.path for one in copies.skipped] == sorted(bad)


@pytest.mark.parametrize(
    ("texts", "code"), [({".hidden": "x"}, "no_articles"), ({"a.txt": ""}, "no_usable_articles")]
)
def test_a_folder_with_nothing_to_compare_is_refused(search, texts, code):
    with pytest.raises(InputError) as raised:
        search(texts)
    assert raised.value.note.code == code


def test_a_lone_file_is_remarked_on(search):
    assert [note.code for note in search({"a.txt": "some words"}).notes] == ["copies_one_file"]


@pytest.mark.parametrize(
    "texts_of",
    [
        lambda size: {f"{number}.txt": "啊" * 2500 * size + str(number) for number in range(2)},
        lambda size: {f"{number}.txt": f"{chinese(300, 0)}{number}" for number in range(size)},
    ],
    ids=["one character repeated", "nearly identical files"],
)
def test_memory_grows_in_step_with_repetitive_input(tmp_path, texts_of):
    peaks = []
    for size in (100, 400):
        folder = write_folder(tmp_path / str(size), texts_of(size))
        tracemalloc.start()
        copies = find_copies(folder)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert len(copies.pairs) + len(copies.common) == 1
    assert peaks[1] < 5 * peaks[0]


@pytest.mark.parametrize(
    "stage", ["reading_passages", "indexing_passages", "matching_passages", "common_passages"]
)
def test_every_stage_can_be_cancelled(search, stage):
    def progress(now, done, total):
        if now == stage:
            raise Cancelled

    with pytest.raises(Cancelled):
        search(
            {f"{number}.txt": chinese(60, "all") + chinese(20, number) for number in range(51)},
            progress=progress,
        )
