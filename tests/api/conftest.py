import pytest

from tests.api.calling import Bot


@pytest.fixture
def ann(table):
    return Bot(table.ann)


@pytest.fixture
def bob(table):
    return Bot(table.bob)


@pytest.fixture
def st(table):
    return Bot(table.st)
