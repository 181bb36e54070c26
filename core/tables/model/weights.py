"""Column weights by neighbourhood component analysis: make each row's neighbours share its label."""

import numpy as np

from jinlin.core.progress import Progress
from jinlin.core.tables.model.duplicates import row_keys
from jinlin.core.tables.model.metric import Metric

STEPS = 50
ANCHORS = 128  # rows whose loss is taken in one step
REFERENCES = 500  # rows that they choose their neighbours from
LEARNING_RATE = 0.35
LABEL_NOISE = 0.02  # caps the gradient of a row whose label is this unlikely, since it may be mislabelled
EVENNESS = 0.7  # penalty on uneven weights, against overfitting small tables
SMALLNESS = 0.05  # penalty on large weights


def learn_weights(
    metric: Metric, cells: np.ndarray, labels: np.ndarray, anchor_rows: int, copies: bool, progress: Progress
) -> np.ndarray:
    """Adam steps on the log weights. `cells` (rows, columns) is a shuffled sample. Returns (columns,).

    Anchors are drawn from the first `anchor_rows` rows. With `copies`, no row picks its own duplicate.
    """
    rows, columns = cells.shape
    column_of = metric.column_of
    points = np.ascontiguousarray(metric.points(cells).T, np.float32)
    answered = ~np.isnan(cells).T[column_of]
    groups = row_keys(cells, range(columns)) if copies else np.arange(rows)

    logs = np.full(columns, np.log(6 / np.sqrt(columns)))
    mean, square = np.zeros(columns), np.zeros(columns)
    for step in range(STEPS):
        progress("learning", step, STEPS)
        anchors, references = _mini_batch(step, ANCHORS, anchor_rows), _mini_batch(step, REFERENCES, rows)
        gaps = points.take(anchors, axis=1)[:, :, None] - points.take(references, axis=1)[:, None, :]
        np.abs(gaps, out=gaps)
        gaps[~answered[:, anchors]] = 0
        weights = np.exp(logs)
        same, excluded = (each[anchors, None] == each[references] for each in (labels, groups))
        loss_gradient = _gradient(gaps, weights[column_of].astype(np.float32), same, excluded)
        penalty = EVENNESS * (logs - logs.mean()) + SMALLNESS * weights**2
        gradient = np.bincount(column_of, loss_gradient) * weights + penalty / anchor_rows
        mean += 0.2 * (gradient - mean)
        # Half of the step size is shared by all columns, so that a faint signal takes small steps.
        square += 0.05 * ((gradient**2 + np.mean(gradient**2)) / 2 - square)
        size = np.sqrt(square / (1 - 0.95 ** (step + 1))) + 1e-8
        logs -= LEARNING_RATE * (1 - step / STEPS) * mean / (1 - 0.8 ** (step + 1)) / size
    return np.exp(logs)


def _mini_batch(step: int, size: int, rows: int) -> np.ndarray:
    return (np.arange(min(size, rows)) + step * size) % rows


def _gradient(gaps: np.ndarray, weights: np.ndarray, same: np.ndarray, excluded: np.ndarray) -> np.ndarray:
    """Of -log(chance that an anchor picks a reference with its label), by each dimension's weight.

    gaps is (dimensions, anchors, references); same and excluded are (anchors, references).
    """
    # einsum and not a matrix product, whose threads cost more than they save at this size.
    distances = np.einsum("d,dar->ar", weights, gaps)
    distances[excluded] = 1e9
    chances = np.exp(np.maximum(distances.min(axis=1, keepdims=True) - distances, -50))
    chances /= chances.sum(axis=1, keepdims=True)
    right = (chances * same).sum(axis=1, keepdims=True)
    residuals = chances * (same - right) / (right + LABEL_NOISE)
    return np.einsum("dar,ar->d", gaps, residuals) / len(same)
