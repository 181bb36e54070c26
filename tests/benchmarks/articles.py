"""Articles: comparing two, opening and searching a library, and the accuracy of classifying."""

import json
import random
import re
import shutil
import statistics
import tempfile
import time
from contextlib import suppress
from functools import cache

from harness import JINLIN, SHARED, Figure, faster, median, memory, peer, side_by_side, timed, unpacked

from jinlin.core import Article, InputError, compare, open_library
from jinlin.core.sources.article import read_article

STOP_WORDS = SHARED / "stopwords" / "hit_stopwords.txt"
CORPORA = {"Sogou": "sogou-reduced", "Fudan": "fudan-small-utf8", "BBC": "bbc"}


def run(scratch):
    sogou = unpacked("sogou-reduced", scratch)
    files = sorted(sogou.glob("*/*.txt"))
    yield from _compare(*files[1:3])
    yield from _library(sogou, files, scratch)
    yield from _accuracy(scratch)
    yield from _scores(files)


def _compare(a, b):
    script = peer("compare_jieba.py", STOP_WORDS, a, b)
    timed(script)  # jieba builds its own cache on its first run
    ours, theirs = side_by_side(lambda: timed([*JINLIN, "compare", a, b]), lambda: timed(script), runs=9)
    yield faster("Compare two articles, against a jieba + NumPy script", ours.seconds, theirs.seconds, 2)
    yield memory("Compare two articles", ours, 200)


def _library(sogou, files, scratch):
    def ours(folder):
        command = [*JINLIN, "similar", files[1], "--in", folder, "--json"]
        return timed(command, tempfile.mkdtemp(dir=scratch))

    def theirs(tokenizer):
        return timed(peer("similar_sklearn.py", tokenizer, STOP_WORDS, files[1], sogou))

    first, rust = side_by_side(lambda: ours(sogou), lambda: theirs("rjieba"), runs=3)
    work = f"First opening of Sogou ({len(files):,} files)"
    yield faster(f"{work}, against jieba + scikit-learn", first.seconds, theirs("jieba").seconds, 10)
    yield faster(f"{work}, against rjieba + scikit-learn", first.seconds, rust.seconds, 2)
    yield memory(work, first, 1024)

    library = open_library(sogou)
    again = median([timed([*JINLIN, "similar", files[1], "--in", sogou, "--json"]) for _ in range(5)])
    yield faster("`similar` on Sogou again, against its first opening", again.seconds, first.seconds, 5)
    skipped = {sogou / one.path for one in library.skipped}
    queries = [read_article(path) for path in files[::90] if path not in skipped]
    times = [_milliseconds(library.similar, query, 10) for query in queries]
    middle, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    measured = f"median {middle:.1f} ms; 95th percentile {high:.1f} ms"
    yield Figure("A query once Sogou is open", measured, "20 ms", middle <= 20)

    tenth = median([ours(_copied(files[::10], scratch / "sogou-tenth")) for _ in range(3)])
    slower, larger = first.seconds / tenth.seconds, first.megabytes / tenth.megabytes
    measured = f"{slower:.1f}× the time, {larger:.1f}× the memory"
    yield Figure("Ten times the articles, from 1,791", measured, "at most 10×", max(slower, larger) <= 10)


def _accuracy(scratch):
    """Exact copies are dropped, and every fifth file in the order of their paths is tested."""
    gaps = []
    for title, name in CORPORA.items():
        first_with = {}
        for path in sorted(unpacked(name, scratch).glob("*/*")):
            first_with.setdefault(path.read_bytes(), path)
        files = [path for path in first_with.values() if _words(path)]
        tested = files[::5]
        trained = [path for place, path in enumerate(files) if place % 5]
        folders = _copied(trained, scratch / f"{name}-train"), _copied(tested, scratch / f"{name}-test")
        report = json.loads(timed([*JINLIN, "evaluate", folders[0], "--test", folders[1], "--json"]).output)
        ours = 100 * (report["tested"] - report["errors"]) / len(tested)  # a skipped file counts as wrong
        theirs = 100 * _linear_svc(trained, tested)
        gaps.append(ours - theirs)
        measured = f"{ours:.1f}% against {theirs:.1f}%"
        yield Figure(
            f"Accuracy on {title}, against TF-IDF + LinearSVC", measured, "at most 0.5 lower", gaps[-1] > -0.5
        )
    mean = statistics.mean(gaps)
    yield Figure("Accuracy, mean of the three", f"{mean:+.2f} points", "higher", mean > 0)
    _words.cache_clear()


def _linear_svc(trained, tested):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    model = make_pipeline(TfidfVectorizer(analyzer=_words, sublinear_tf=True), LinearSVC(random_state=0))
    model.fit(trained, [path.parent.name for path in trained])
    return model.score(tested, [path.parent.name for path in tested])


@cache
def _words(path):
    """The peer's words, from the same decoded text as ours."""
    import rjieba

    try:
        text = read_article(path).text.lower()
    except InputError:
        return []
    return [word for word in rjieba.cut(text) if word not in _stop_words() and re.search(r"\w", word)]


@cache
def _stop_words():
    return set(STOP_WORDS.read_text(encoding="utf-8").split())


def _copied(files, folder):
    if not folder.exists():
        for path in files:
            (folder / path.parent.name).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / path.parent.name / path.name)
    return folder


def _milliseconds(function, *arguments):
    started = time.perf_counter()
    function(*arguments)
    return 1000 * (time.perf_counter() - started)


def _scores(files):
    """What `compare` gives for kinds of pair, which the wording of a score rests on."""

    def spread(kind, pairs):
        scores = []
        for pair in pairs:
            with suppress(InputError):
                scores.append(compare(*pair).similarity)
        measured = "{:.3f}, {:.3f}, {:.3f}".format(*statistics.quantiles(scores))
        return Figure(f"Similarity of {len(scores):,} pairs, {kind}", f"quartiles {measured}", "", True)

    chance, same, different = random.Random(0), [], []
    while len(same) < 300:
        a, b = chance.sample(files, 2)
        (same if a.parent == b.parent else different).append((a, b))
    for kind, pairs in ("two Sogou categories", different[:300]), ("one Sogou category", same):
        yield spread(kind, [[read_article(path) for path in pair] for pair in pairs])
    lines = (SHARED / "pairs" / "sohu-dd-test.jsonl").read_text(encoding="utf-8").splitlines()
    labelled = list(map(json.loads, lines))
    for label in sorted({pair["label"] for pair in labelled}):
        texts = [(pair["sentence1"], pair["sentence2"]) for pair in labelled if pair["label"] == label]
        yield spread(
            f"Sohu label {label}", [[Article.from_text(text) for text in pair] for pair in texts[:300]]
        )
