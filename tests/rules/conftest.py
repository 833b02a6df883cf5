"""A and G, the two fighters of the worked exchanges."""

import pytest

from tests.rules.contesting import asha, goblin


@pytest.fixture
def a():
    return asha()


@pytest.fixture
def g():
    return goblin()
