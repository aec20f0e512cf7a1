import random
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from hypothesis import HealthCheck, settings

from pages import rates
from tests.table import lay_table

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_rates_carried_over():
    rates.counts.reset()


@pytest.fixture(autouse=True)
def _the_same_dice_on_every_run(request, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", random.Random(request.node.name).randrange)


@pytest.fixture
def table(db):
    return lay_table("crossover")


@pytest.fixture
def v5_table(db):
    return lay_table("v5")


@pytest.fixture
def larp_table(db):
    return lay_table("larp")


@pytest.fixture
def visit():
    """`visit(member)` is a client signed in as them. It takes a user too."""

    def signed_in(who):
        client = Client()
        client.force_login(getattr(who, "user", who))
        return client

    return signed_in


@pytest.fixture
def wait(time_machine):
    """Stops the clocks. `wait(hours=2)` then moves them on."""
    time_machine.move_to(timezone.now() + timedelta(seconds=1), tick=False)
    return lambda **span: time_machine.shift(timedelta(**span))


@pytest.fixture(scope="session")
def django_db_modify_db_settings_xdist_suffix():
    """Each process already has a database of its own, under the name that its servers look for."""
