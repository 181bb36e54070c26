"""The category of each article, with the known articles and the words that decided it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np

from jinlin.core.articles.classify.classifier import Classifier, fit
from jinlin.core.articles.classify.confidence import confidences, mostly_unknown
from jinlin.core.articles.words.counts import Counts, Floats, Indices
from jinlin.core.errors import InputError, Note
from jinlin.core.evaluation import assign_folds
from jinlin.core.progress import Progress
from jinlin.core.sources.folder import Skipped
from jinlin.core.workspace.library.training import Voters, check_categories

_KEPT = 20  # categories, articles and words of each verdict


@dataclass(frozen=True)
class Voter:
    path: str  # in the library; for a correction, the article's name
    category: str
    similarity: float  # with words weighted as for classifying
    vote: float  # its share of all that was cast for the winner
    corrected: bool


@dataclass(frozen=True)
class Evidence:
    articles: tuple[Voter, ...]
    words: tuple[tuple[str, float], ...]  # each with its share of all that words added to the winner


@dataclass(frozen=True, eq=False)
class Verdict:
    name: str
    source: str | None
    label: str
    confidence: float
    unsure: bool
    corrected: bool  # the label is the user's own
    votes: tuple[tuple[str, float], ...]  # the model's confidences, best first; in classic, cosines
    related: bool  # False when nothing spoke for any category, so that the model's label means nothing
    explain: Callable[[], Evidence] = field(repr=False)

    @property
    def voted(self) -> str:
        return self.votes[0][0]

    @property
    def has_label(self) -> bool:
        return self.related or self.corrected

    @cached_property
    def evidence(self) -> Evidence:
        return self.explain()


@dataclass(frozen=True)
class Verdicts:
    results: tuple[Verdict, ...]
    skipped: tuple[Skipped, ...]
    notes: tuple[Note, ...]


def verdicts_for(
    voters: Voters, queries: Counts, names: Sequence[str], sources: Sequence[str | None], progress: Progress
) -> tuple[Verdict, ...]:
    check_categories(voters)
    calibration, classes = voters.calibration(progress), voters.examples.classes
    verdicts: dict[int, Verdict] = {}
    for asked, voting, classifier in _sittings(voters, queries, sources, progress):
        judged = queries.rows(asked)
        scores = classifier.scores(judged, progress)
        shares, unsure = confidences(scores, calibration)
        unsure |= mostly_unknown(judged, classifier.examples.counts)
        for place, row in enumerate(asked.tolist()):
            ranked = np.argsort(-scores[place], kind="stable")[:_KEPT].tolist()
            votes = tuple((classes[label], float(shares[place, label])) for label in ranked)
            given = voters.corrected.get(int(queries.fingerprints[row]))
            related = bool(scores[place, ranked[0]] > 0)
            label, confidence = (votes[0][0], votes[0][1] * related) if given is None else (given, 1.0)
            verdicts[row] = Verdict(
                name=names[row],
                source=sources[row],
                label=label,
                confidence=confidence,
                unsure=given is None and bool(unsure[place]),
                corrected=given is not None,
                votes=votes,
                related=related,
                explain=partial(_evidence, voters, voting, classifier, queries, row, ranked[0]),
            )
    return tuple(verdicts[row] for row in range(len(queries)))


def _sittings(
    voters: Voters, queries: Counts, sources: Sequence[str | None], progress: Progress
) -> Iterator[tuple[Indices, Indices, Classifier]]:
    """Queries, the voters who judge them, and their classifier.

    Queries that are voters too are judged without themselves and their copies, a fifth of them at a time.
    """
    inside = voters.among(queries, sources)
    known = voters.examples.counts.fingerprints
    if not inside.all():
        yield np.flatnonzero(~inside), np.arange(len(known)), voters.classifier(progress)
    rows = np.flatnonzero(inside)
    texts = queries.fingerprints[rows]
    label_of = dict(zip(known.tolist(), voters.examples.labels.tolist(), strict=True))
    folds = assign_folds(np.array([label_of.get(text, 0) for text in texts.tolist()], int), texts)
    for fold in np.unique(folds):
        voting = np.flatnonzero(~np.isin(known, texts[folds == fold]))
        if not len(voting):
            raise InputError("only_copies", name=str(voters.root))
        yield rows[folds == fold], voting, fit(voters.examples.rows(voting), voters.classic, progress)


def _evidence(
    voters: Voters, voting: Indices, classifier: Classifier, queries: Counts, row: int, label: int
) -> Evidence:
    cosines, by_article, by_word = classifier.contributions(queries.rows([row]), label)
    examples = classifier.examples
    articles = tuple(
        Voter(
            path=voters.names[voting[place]],
            category=examples.classes[examples.labels[place]],
            similarity=float(cosines[place]),
            vote=share,
            corrected=bool(voting[place] >= voters.files),
        )
        for place, share in _largest(by_article)
    )
    return Evidence(
        articles, tuple((examples.counts.words[place], share) for place, share in _largest(by_word))
    )


def _largest(parts: Floats) -> list[tuple[int, float]]:
    """The places of the largest positive parts, each with its share of all the positive ones."""
    places = np.flatnonzero(parts > 0)
    total = parts[places].sum()
    ranked = places[np.argsort(-parts[places], kind="stable")[:_KEPT]]
    return [(int(place), float(parts[place] / total)) for place in ranked]
