import pytest

from tests.server import Server


@pytest.fixture(scope="session")
def shared_server(django_db_setup):
    with Server() as server:
        yield server


@pytest.fixture
def site(shared_server, transactional_db):
    return shared_server
