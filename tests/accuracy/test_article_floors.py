"""Each generated library has one difficulty, which one part of the method is there to meet.

An article is an array of word numbers. Jinlin gets it spelt out, and scikit-learn gets the numbers.
"""

import re
from functools import cache
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

WORDS = 3000
CATEGORIES = 4
TOPIC_WORDS = 200  # for each category
GENERAL_WORDS = WORDS - CATEGORIES * TOPIC_WORDS


@cache
def english():
    syllables = ["".join(letters) for letters in product("bdgkmptvz", "aeiou", "lr")]
    return ["".join(pair) + "x " for pair in product(syllables, repeat=2)][:WORDS]


@cache
def chinese():
    """Common nouns of two characters. They run together, so they have to be cut apart."""
    dictionary = Path(find_spec("jieba").origin).with_name("dict.txt").read_text("utf-8")
    return re.findall(r"^(\w\w) \d{3,} n$", dictionary, re.MULTILINE)[:WORDS]


in_both_languages = pytest.mark.parametrize("language", [english, chinese])


@pytest.fixture
def language():
    return english


@pytest.fixture
def library(write, language):
    def written(name, articles, labels):
        words = language()
        for number, (article, label) in enumerate(zip(articles, labels, strict=True)):
            path = write(f"{name}/topic{label}/{number}.txt", "".join(words[word] for word in article))
        return path.parents[1]

    return written


@pytest.fixture
def accuracy(cli, library):
    def measured(known, test):
        report = cli("evaluate", library("known", *known), "--test", library("test", *test), "--json").json
        return report["accuracy"]

    return measured


def tfidf():
    return TfidfVectorizer(analyzer=list, sublinear_tf=True)


def svm_accuracy(known, test):
    return make_pipeline(tfidf(), LinearSVC(random_state=0)).fit(*known).score(*test)


def zipf(rng, words, size):
    chances = 1 / np.arange(1, words + 1)
    return rng.choice(words, size, p=chances / chances.sum())


def topical(label, words):
    return GENERAL_WORDS + label * TOPIC_WORDS + words


def corpus(size, article):
    labels = np.arange(size) % CATEGORIES
    return [article(label) for label in labels], labels


def news(rng, size):
    """A few words on the topic and fewer on other topics, among many general ones."""

    def article(label):
        topics = np.append([label] * 8, rng.integers(CATEGORIES, size=6))
        return np.append(zipf(rng, GENERAL_WORDS, 80), topical(topics, zipf(rng, TOPIC_WORDS, len(topics))))

    return corpus(size, article)


def unrelated(rng, size):
    """The words ignore the labels, so only a leak can beat one in four."""
    return corpus(size, lambda _: rng.choice(WORDS, 80))


def reprints(rng, articles, labels):
    """Each article with two of its words changed."""
    return [np.append(article[2:], rng.choice(WORDS, 2)) for article in articles], labels


@in_both_languages
def test_news_is_classified_about_as_well_as_by_a_linear_svm(accuracy, rng):
    known, test = news(rng, 160), news(rng, 200)
    assert accuracy(known, test) > svm_accuracy(known, test) - 0.05


@in_both_languages
def test_words_that_every_article_holds_do_not_drown_the_rare_ones(accuracy, rng):
    def article(label):
        everyday = np.arange(40).repeat(rng.choice([1, 20], 40, p=[0.7, 0.3]))
        return np.append(everyday, topical(label, rng.choice(60, 4, replace=False)))

    assert accuracy(corpus(100, article), corpus(200, article)) > 0.9


@in_both_languages
def test_words_that_keep_to_a_category_outweigh_rarer_ones_that_do_not(accuracy, rng):
    def article(label):
        return np.append(rng.choice(300, 60), topical(label, rng.choice(3, 1)))

    known, test = corpus(100, article), corpus(200, article)
    assert accuracy(known, test) > svm_accuracy(known, test) + 0.2


def test_a_word_said_over_and_over_does_not_outweigh_several_others(accuracy, rng):
    def article(label):
        return np.append(zipf(rng, GENERAL_WORDS, 30), topical(label, rng.choice(15, 10, replace=False)))

    def digressing(label):
        return np.append(article(label), [topical((label + 1) % CATEGORIES, rng.integers(15))] * 30)

    assert accuracy(corpus(60, article), corpus(60, digressing)) > 0.9


def test_small_categories_are_not_swamped_by_a_large_one(accuracy, rng):
    articles, labels = news(rng, 400)
    kept = np.flatnonzero((labels == 0) | (np.arange(400) < 120))
    known, test = ([articles[number] for number in kept], labels[kept]), news(rng, 200)
    assert accuracy(known, test) > svm_accuracy(known, test) - 0.05


@pytest.mark.parametrize("source", [news, unrelated])
def test_confidence_is_how_often_answers_are_right(cli, library, rng, source):
    known, test = library("known", *source(rng, 160)), library("test", *source(rng, 300))
    found = cli("classify", test, "--in", known, "--json").json["results"]
    right = np.mean([answer["label"] == Path(answer["path"]).parent.name for answer in found])
    assert abs(np.mean([answer["confidence"] for answer in found]) - right) < 0.15


@in_both_languages
def test_similarity_is_the_tfidf_cosine(cli, library, write, language, rng):
    articles, labels = news(rng, 40)
    # The peer drops words that the library lacks, so the query has none.
    query = np.append(articles[0][::2], articles[1][::2])
    asked = write("query.txt", "".join(language()[word] for word in query))
    folder = library("known", articles, labels)
    found = cli("similar", asked, "--in", folder, "--top", 40, "--json").json["results"]
    peer = tfidf().fit(articles)
    cosines = (peer.transform(articles) @ peer.transform([query]).T).toarray().ravel()
    scores = np.zeros(len(articles))
    scores[[int(Path(match["path"]).stem) for match in found]] = [match["similarity"] for match in found]
    # Not exact, since a few Chinese words are cut otherwise than they were joined.
    assert np.abs(scores - cosines).max() < 0.08


@in_both_languages
def test_near_copies_do_not_inflate_a_cross_validation(cli, library, rng):
    articles, labels = unrelated(rng, 80)
    copies, _ = reprints(rng, articles, labels)
    folder = library("known", articles + copies, np.tile(labels, 2))
    assert cli("evaluate", folder, "--json").json["accuracy"] < 0.5


@in_both_languages
def test_near_copies_do_not_inflate_a_separate_test(accuracy, rng):
    articles, labels = unrelated(rng, 120)
    assert accuracy((articles, labels), reprints(rng, articles[:60], labels[:60])) < 0.5
