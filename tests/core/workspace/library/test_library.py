import shutil

import pytest

from jinlin.core import Article, Cancelled, InputError, open_library, undo_correction
from jinlin.core.sources import corpus, folder as folders

FILES = {
    "navy/1.txt": "海军舰队在南海举行军事演习，导弹命中目标。",
    "navy/2.txt": "潜艇和舰队完成演习，海军士兵返回基地。",
    "navy/3.txt": "军舰发射导弹，海军司令观看演习。",
    "bank/1.txt": "银行下调贷款利率，股票市场上涨。",
    "bank/2.txt": "央行公布存款利率，银行股票下跌。",
    "bank/3.txt": "基金买入股票，贷款需求带动银行利润。",
}
ASKED = Article.from_text("舰队的导弹演习", "asked")


@pytest.fixture
def root(write, tmp_path):
    for name, text in FILES.items():
        write(f"library/{name}", text, "gbk" if "2" in name else "utf-8")
    return tmp_path / "library"


def opened(root, **options):
    return open_library(root, corrections=True, **options)


def ranking(library, article=ASKED):
    return [(match.path, match.similarity) for match in library.similar(article, 10)]


def refusal(work):
    with pytest.raises(InputError) as raised:
        work()
    return raised.value.note.code


def test_categories_come_with_sizes_and_telling_words(root):
    library = opened(root)
    assert library.target.sizes == {"bank": 3, "navy": 3}
    assert [words[0] for words in library.keywords.values()] == ["银行", "海军"]


def test_every_file_is_read_ignored_or_listed(root, write):
    for name in (".DS_Store", "navy/~$x.docx", "navy/4.TXT", "loose.txt", "navy/picture.png"):
        write(f"library/{name}", "海军 港口")
    write("library/bank/stop.txt", "的了。")
    write("library/bank/empty.txt", "")
    (root / "navy/loop").symlink_to(root)
    (root / "navy/gone.txt").symlink_to(root / "nowhere")
    library = opened(root)
    assert {one.path: one.note.code for one in library.skipped} == {
        "bank/empty.txt": "empty_article",
        "bank/stop.txt": "no_words",
        "navy/gone.txt": "entry_unreadable",
        "navy/loop": "link_loop",
        "navy/picture.png": "not_an_article",
    }
    assert (len(library), library.target.sizes) == (8, {"bank": 3, "navy": 4})
    asked = Article.from_text("海军 港口", "asked")
    assert "loose.txt" in dict(ranking(library, asked))
    assert "loose.txt" not in [voter.name for voter in library.classify(asked).neighbours]


def test_a_wrapper_folder_is_entered(root):
    library = opened(root.parent)
    assert (library.root, [note.code for note in library.notes]) == (root, ["inner_folder"])


def test_folders_that_cannot_serve_are_refused(root, monkeypatch):
    (root / "nothing").mkdir()
    assert refusal(lambda: opened(root / "absent")) == "library_missing"
    assert refusal(lambda: opened(root / "navy/1.txt")) == "library_is_file"
    assert refusal(lambda: opened(root / "nothing")) == "no_articles"
    assert refusal(lambda: opened(root / "navy").classify(ASKED)) == "needs_categories"
    monkeypatch.setattr(folders, "FILE_LIMIT", 5)
    assert refusal(lambda: opened(root)) == "library_too_large"


@pytest.mark.parametrize("classic", [False, True])
def test_three_examples_a_category_are_enough(root, classic):
    library = opened(root, classic=classic)
    verdict = library.classify(ASKED)
    assert (verdict.label, verdict.unsure) == ("navy", False)
    assert set(verdict.evidence.deciding) <= {"舰队", "导弹", "演习"}
    assert library.classify(Article.from_text("医生建议散步", "other")).unsure


def test_an_article_neither_matches_nor_votes_for_itself(root):
    library, own = opened(root), root / "navy/1.txt"
    assert dict(ranking(library, own)).keys() == {"navy/2.txt", "navy/3.txt"}
    assert {voter.name for voter in library.classify(own).neighbours} == {"navy/2.txt", "navy/3.txt"}


def test_the_next_answer_reflects_each_change(root, write, home):
    library = opened(root)
    for change in (
        lambda: write("library/bank/1.txt", "舰队的导弹演习"),
        lambda: write("library/bank/4.txt", "导弹"),
        (root / "navy/1.txt").unlink,
    ):
        before = ranking(library)
        change()
        cached, library = ranking(opened(root)), library.with_options()
        shutil.rmtree(home / "cache")
        assert before != cached == ranking(library) == ranking(opened(root))
    stop_words = str(write("stop.txt", "的"))
    assert "bank/4.txt" in dict(ranking(opened(root, stop_words=stop_words)))
    write("stop.txt", "的 导弹")
    assert "bank/4.txt" not in dict(ranking(opened(root, stop_words=stop_words)))


def test_only_changed_files_are_read_again(root, write, monkeypatch):
    opened(root)
    read, real = [], corpus.read_article
    monkeypatch.setattr(corpus, "read_article", lambda *given: read.append(given[0]) or real(*given))
    changed = write("library/bank/1.txt", "银行")
    opened(root)
    assert read == [str(changed)]


def test_a_damaged_or_unwritable_cache_changes_no_answer(root, home):
    def answers():
        library = opened(root)
        return ranking(library), list(library.classify(ASKED).shares.items())

    first = answers()
    for path in home.rglob("*.npz"):
        data = path.read_bytes()
        path.write_bytes(data[: len(data) // 2] + b"\xff" * 8 + data[len(data) // 2 + 8 :])
    assert answers() == first
    shutil.rmtree(home / "cache")
    (home / "cache").touch()
    assert answers() == first


def test_a_cancelled_opening_leaves_no_part_of_a_library(root):
    def cancel(stage, done, total):
        if done > 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        open_library(root, progress=cancel)
    assert len(opened(root)) == len(FILES)


def test_a_correction_counts_until_it_is_undone_but_not_in_classic_or_tests(root):
    library = opened(root)
    library.correct(ASKED, "drill")
    verdict = opened(root).classify(ASKED)
    assert (verdict.label, verdict.corrected, verdict.voted) == ("drill", True, "navy")
    assert opened(root, classic=True).classify(ASKED).label == "navy"
    assert library.evaluate().target.classes == ("bank", "navy")
    undo_correction(library.source)
    assert library.classify(ASKED).label == "navy"


def test_copies_never_train_the_model_that_is_tested_on_them(write, tmp_path):
    # The labels are arbitrary, so only a leaked copy could tell them.
    for number in range(40):
        text = " ".join(f"w{number}x{word}" for word in range(30))
        for place, copy in (
            ("both/%s/%d.txt", ""),
            ("both/%s/%d-copy.txt", " reprint"),
            ("test/%s/%d.txt", ""),
        ):
            if number < 20 or "test" not in place:
                write(place % ("ab"[number % 2], number), text + copy)
    library = opened(tmp_path / "both")
    assert library.evaluate().accuracy <= 0.7
    assert library.evaluate(tmp_path / "test").accuracy <= 0.7


def test_a_library_without_categories_has_no_keywords(root):
    assert open_library(root / "navy").keywords == {}


def test_a_batch_names_downloads_by_their_whole_address(root, server):
    server.pages = {f"/{name}": (200, {}, FILES[name].encode()) for name in ("navy/1.txt", "bank/1.txt")}
    addresses = list(map(server.url, server.pages))
    assert [result.name for result in opened(root).classify_all(addresses)] == addresses
