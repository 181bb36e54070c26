import numpy as np
import pytest


@pytest.fixture
def seed():
    """Any seed should pass: a floor that needs this one is too tight."""
    return 0


@pytest.fixture
def rng(seed):
    return np.random.default_rng(seed)
