"""A library's accuracy. Neither a tested article nor a copy of it trains the model that answers it."""

import numpy as np

from jinlin.core.articles.classify.classifier import Examples, fit
from jinlin.core.articles.classify.near_copies import near_copy_groups
from jinlin.core.articles.words.counts import Indices, stacked
from jinlin.core.errors import InputError, note
from jinlin.core.evaluation import Evaluation, assign_folds, cross_validate, evaluation_of
from jinlin.core.progress import Progress
from jinlin.core.workspace.library.training import Voters, check_categories, examples_of


def cross_validated(voters: Voters, progress: Progress) -> Evaluation:
    check_categories(voters)
    examples = voters.examples
    progress("testing", 0, 0)
    groups = near_copy_groups(examples.counts)
    folds = assign_folds(examples.labels, groups)

    def answer(training: Indices, tested: Indices) -> Indices:
        def still_testing(stage: str, done: int, total: int) -> None:
            progress("testing", int(folds[tested[0]]), int(folds.max()) + 1)

        return _answers(examples, training, tested, voters.classic, still_testing)

    answered = cross_validate(folds, answer, progress)
    copies = len(groups) - len(np.unique(groups))
    notes = [note("copies_kept_together", count=copies)] if copies else []
    return evaluation_of(
        "folds", examples.classes, examples.labels, answered, examples.labels, voters.names, notes
    )


def tested_on(voters: Voters, test: Voters, progress: Progress) -> Evaluation:
    check_categories(voters)
    if not test.names:
        raise InputError("test_needs_categories", name=str(test.root))
    progress("testing", 0, 0)
    sides = (voters.examples, test.examples)
    labels = [side.classes[label] for side in sides for label in side.labels.tolist()]
    both = examples_of(stacked(side.counts for side in sides), labels)
    known = len(voters.names)
    groups = near_copy_groups(both.counts)
    training, tested = np.flatnonzero(~np.isin(groups[:known], groups[known:])), np.arange(known, len(labels))
    if not len(training):
        raise InputError("test_is_library", name=str(test.root))

    notes = [note("copies_not_trained", count=known - len(training))] if len(training) < known else []
    if unknown := sorted(set(test.examples.classes) - set(voters.examples.classes)):
        notes.append(note("test_categories_unknown", names=unknown))
    answered = _answers(both, training, tested, voters.classic, progress)
    truth, trained = both.labels[tested], both.labels[training]
    return evaluation_of("test", both.classes, truth, answered, trained, test.names, notes)


def _answers(
    examples: Examples, training: Indices, tested: Indices, classic: bool, progress: Progress
) -> Indices:
    scores = fit(examples.rows(training), classic, progress).scores(examples.counts.rows(tested), progress)
    trained = np.unique(examples.labels[training])  # a category with no example must not win by default
    return trained[scores[:, trained].argmax(axis=1)]
