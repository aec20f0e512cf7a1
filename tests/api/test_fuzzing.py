"""Schemathesis sends what the schema allows and what it forbids. FUZZ_EXAMPLES=100 searches deeper."""

import os
from collections import Counter
from random import Random

import hypothesis
import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from schemathesis.checks import not_a_server_error
from schemathesis.generation import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from pages import rates
from rules.registry import RULESETS
from tests.api import calling
from tests.api.busy import stir
from tests.table import lay_table

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 3))
CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


@pytest.fixture
def schema(db, settings):
    """Bound to the site, which runs on the test's own connection, as Django's test client has it."""
    settings.DEBUG_PROPAGATE_EXCEPTIONS = True
    loaded = schemathesis.openapi.from_dict(calling.schema())
    loaded.app = WSGIHandler()
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield loaded
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def seat(ruleset):
    """A bot for each role, with what the names in a request really are at its table."""
    table = lay_table(ruleset, suffix=ruleset)
    ids, rules = stir(table), table.campaign.rules
    people = [table.vera.pk, table.milo.pk, table.thug.pk]
    words = {
        "move": sorted({move.key for each in (table.vera, table.milo) for move in table.health(each).moves}),
        "traits": [["strength", "brawl"], ["wits"]],
        "injuries": [["muted"], ["disfigured", "one_eye"]],
        "injury": ["muted"],
        "ruleset": [rules.key],
        "character_ids": [people, people[1:]],
        "target_ids": [people],
        "recipient_ids": [[], [table.ann.pk]],
        "character_id": people,
        "attacker_id": people,
        "target_id": people,
    }
    real = {name: [pk] for name, pk in ids.items()} | words
    return [(calling.Bot(member), real) for member in (table.bob, table.st, table.ann)]


def make_real(values, real, chance):
    """Most ids and keys, so that a request gets past the 404s; never all, so that it still meets them."""
    for name in values if isinstance(values, dict) else ():
        if name in real and chance.random() < 0.9:
            values[name] = chance.choice(real[name])


def test_no_request_is_a_server_error_and_every_reply_fits_the_schema(schema):
    seats = [each for ruleset in RULESETS for each in seat(ruleset)]
    statuses = Counter()

    chance = Random(0)

    def search(operation, mode):
        @hypothesis.settings(max_examples=EXAMPLES, phases=[hypothesis.Phase.generate])
        @hypothesis.given(operation.as_strategy(generation_mode=mode))
        def send(case):
            bot, real = chance.choice(seats)
            for values in (case.path_parameters, case.query, case.body):
                make_real(values, real, chance)
            rates.counts.reset()
            with transaction.atomic():
                response = case.call(headers={"Authorization": f"Bearer {bot.token}", "Accept-Encoding": "identity"})
                transaction.set_rollback(True)
            statuses[response.status_code] += 1
            case.validate_response(response, checks=CHECKS)

        send()

    for found in schema.get_all_operations():
        search(found.ok(), GenerationMode.POSITIVE)
        if found.ok().body:
            search(found.ok(), GenerationMode.NEGATIVE)
    assert statuses[200] + statuses[409] > statuses.total() / 3, statuses
