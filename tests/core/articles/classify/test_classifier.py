import numpy as np
import pytest
from scipy.optimize import minimize

from jinlin.core import Target, silent
from jinlin.core.articles.classify.classifier import Examples, fit
from jinlin.core.articles.classify.confidence import calibrate, confidences
from jinlin.core.articles.classify.near_copies import near_copy_groups
from jinlin.core.articles.words.counting import count_words
from jinlin.core.articles.words.tokenizer import Tokenizer

TOKENIZER = Tokenizer(frozenset())


def drawn(count, seed, length=12):
    """Articles in three categories, each of which leans a little towards words of its own."""
    random = np.random.default_rng(seed)
    labels = np.arange(count) % 3
    odds = 1 + 2 * (np.arange(300) % 3 == np.arange(3)[:, None])
    texts = [
        " ".join(f"w{word}" for word in random.choice(300, length, p=odds[label] / 500)) for label in labels
    ]
    return Examples(count_words(texts, TOKENIZER), Target("category", ("a", "b", "c"), labels))


def cosines(classifier, queries):
    return np.array([classifier.space.terms(queries.rows([row])).cosines for row in range(len(queries))])


@pytest.mark.parametrize("length", [3, 12, 200])
def test_the_votes_minimise_the_documented_loss(length):
    known = drawn(45, 1, length)
    classifier = fit(known, False, silent)
    similarities, member = cosines(classifier, known.counts), known.target.codes == 0

    def loss(votes):
        scores = similarities @ votes
        return (np.where(member, 1 - scores, scores).clip(0) ** 2).sum() + votes @ scores / 4

    assert loss(classifier.votes[:, 0]) == pytest.approx(minimize(loss, np.zeros(45)).fun, rel=0.02)


@pytest.mark.parametrize("classic", [False, True])
def test_the_evidence_adds_up_to_the_score(classic):
    classifier, asked = fit(drawn(60, 1), classic, silent), drawn(1, 2).counts
    _, by_article, by_word = classifier.contributions(asked, 1)
    score = classifier.scores(asked, silent)[0, 1]
    assert [by_article.sum(), by_word.sum()] == pytest.approx([score, score], abs=1e-5)


@pytest.mark.parametrize("copies", [1, 3])
def test_confidence_matches_how_often_it_is_right(copies):
    known, asked = drawn(900, 1), drawn(1500, 2)
    known = known.rows(np.arange(900) // copies)
    shares, _ = confidences(fit(known, False, silent).scores(asked.counts, silent), calibrate(known, silent))
    assert shares.max(axis=1).mean() == pytest.approx(
        (shares.argmax(axis=1) == asked.target.codes).mean(), abs=0.05
    )


def test_near_copies_form_a_group_and_one_topic_does_not():
    text = " ".join(f"w{word}" for word in range(100))
    groups = near_copy_groups(count_words([text, f"{text} by the editor", text[: len(text) // 2]], TOKENIZER))
    assert groups[0] == groups[1] != groups[2]
