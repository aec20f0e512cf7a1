import pytest
from django.test import override_settings

from tests.proofs.matrix.knocking import undone
from tests.proofs.matrix.world import build


@pytest.fixture(scope="module")
def built(django_db_setup, django_db_blocker):
    """Built once for a module, in a transaction that each test's own is nested in."""
    with override_settings(EMAIL_ENABLED=True), django_db_blocker.unblock(), undone():
        yield build()


@pytest.fixture
def world(built, db):
    return built.copy()
