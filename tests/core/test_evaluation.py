import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, recall_score

from jinlin.core.evaluation import assign_folds, calibrated, cross_validate, evaluation_of, fit_sharpness


def test_the_report_agrees_with_scikit_learn():
    truth, answered = np.random.default_rng(0).integers(3, size=(2, 200))
    report = evaluation_of("test", "abc", truth, answered, np.array([1, 1, 2]), np.arange(200))
    assert (report.confusion == confusion_matrix(truth, answered)).all()
    assert list(report.recall.values()) == pytest.approx(recall_score(truth, answered, average=None))
    assert report.baseline == np.mean(truth == 1)


def test_no_group_is_on_both_sides_of_a_fold():
    groups = np.random.default_rng(0).integers(40, size=200)

    def answer(training, tested):
        assert not set(groups[training]) & set(groups[tested])
        return groups[tested]

    assert (cross_validate(assign_folds(groups % 3, groups), answer) == groups).all()


def test_the_fitted_sharpness_is_the_one_that_drew_the_classes():
    chance = np.random.default_rng(0)
    scores = chance.normal(size=(5000, 3))
    truth = np.array([chance.choice(3, p=odds) for odds in calibrated(scores, 2.5)])
    assert fit_sharpness(scores, truth) == pytest.approx(2.5, rel=0.08)
