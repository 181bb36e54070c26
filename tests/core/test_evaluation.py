import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, recall_score

from jinlin.core import Target
from jinlin.core.evaluation import assign_folds, cross_validate, evaluation_of, fit_temperature, softmax


def test_the_report_agrees_with_scikit_learn():
    truth, answered = np.random.default_rng(0).integers(3, size=(2, 200))
    tested, training = (Target("label", tuple("abc"), codes) for codes in (truth, np.array([1, 1, 2])))
    report = evaluation_of("test", tested, answered, training, np.arange(200))
    assert (report.confusion == confusion_matrix(truth, answered)).all()
    assert list(report.recall.values()) == pytest.approx(recall_score(truth, answered, average=None))
    assert report.baseline == np.mean(truth == 1)


def test_no_group_is_on_both_sides_of_a_fold():
    groups = np.random.default_rng(0).integers(40, size=200)

    def answer(training, tested):
        assert not set(groups[training]) & set(groups[tested])
        return groups[tested]

    assert (cross_validate(assign_folds(groups % 3, groups), answer) == groups).all()


def test_the_fitted_temperature_is_the_one_that_drew_the_classes():
    chance = np.random.default_rng(0)
    scores = chance.normal(size=(5000, 3))
    truth = np.array([chance.choice(3, p=odds) for odds in softmax(scores, 1 / 2.5)])
    assert 1 / fit_temperature(scores, truth) == pytest.approx(2.5, rel=0.08)
