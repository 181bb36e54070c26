"""A library's accuracy. Neither a tested article nor a copy of it trains the model that answers it."""

import numpy as np

from jinlin.core.articles.classify.classifier import Examples, fit
from jinlin.core.articles.classify.near_copies import near_copy_groups
from jinlin.core.articles.words.counts import Indices, stacked
from jinlin.core.errors import InputError, note
from jinlin.core.evaluation import Evaluation, assign_folds, cross_validate, evaluation_of
from jinlin.core.progress import Progress
from jinlin.core.workspace.library.training import TrainingSet


def cross_validated(library: TrainingSet, progress: Progress) -> Evaluation:
    library.check()
    examples = library.examples
    progress("testing", 0, 0)
    groups = near_copy_groups(examples.counts)
    folds = assign_folds(examples.target.codes, groups)

    def answer(training: Indices, tested: Indices) -> Indices:
        def still_testing(stage: str, done: int, total: int) -> None:
            progress("testing", int(folds[tested[0]]), int(folds.max()) + 1)

        return _answers(examples, training, tested, library.classic, still_testing)

    answered = cross_validate(folds, answer)
    copies = len(groups) - len(np.unique(groups))
    notes = [note("copies_kept_together", count=copies)] if copies else []
    return evaluation_of("folds", examples.target, answered, examples.target, library.names, notes)


def tested_on(library: TrainingSet, test: TrainingSet, progress: Progress) -> Evaluation:
    library.check()
    if not test.names:
        raise InputError("test_needs_categories", name=str(test.corpus.root))
    progress("testing", 0, 0)
    labels = [test.examples.target.label_at(row) for row in range(len(test.names))]
    target = library.examples.target.extended(labels)
    both = Examples(stacked([library.examples.counts, test.examples.counts]), target)
    known = len(library.names)
    groups = near_copy_groups(both.counts)
    training, tested = np.flatnonzero(~np.isin(groups[:known], groups[known:])), np.arange(known, len(target))
    if not len(training):
        raise InputError("test_is_library", name=str(test.corpus.root))

    notes = [note("copies_not_trained", count=known - len(training))] if len(training) < known else []
    if unknown := sorted(set(labels) - set(library.examples.target.classes)):
        notes.append(note("test_categories_unknown", names=unknown))
    answered = _answers(both, training, tested, library.classic, progress)
    return evaluation_of("test", target.take(tested), answered, target.take(training), test.names, notes)


def _answers(
    examples: Examples, training: Indices, tested: Indices, classic: bool, progress: Progress
) -> Indices:
    scores = fit(examples.rows(training), classic, progress).scores(examples.counts.rows(tested), progress)
    trained = np.unique(examples.target.codes[training])  # a category with no example must not win by default
    return trained[scores[:, trained].argmax(axis=1)]
