import json

from click.testing import CliRunner

from nightledger.api.resources import simulate as resource
from nightledger.commands.simulate import simulate
from pages.rates import limit
from tests.api.calling import Bot


def test_a_read_only_token_gets_what_the_command_prints(table):
    printed = json.loads(CliRunner().invoke(simulate, input=json.dumps(resource.EXAMPLE)).output)
    assert len(printed["states"]) == 2
    assert Bot(table.ann, can_write=False).post("/simulate", **resource.EXAMPLE) == printed


def test_a_bad_or_too_long_scenario_names_its_field(ann):
    bad = ann.send("POST", "/simulate", resource.EXAMPLE | {"steps": [{"do": "wait", "hours": -1}]})
    long = ann.send("POST", "/simulate", resource.EXAMPLE | {"steps": [{"do": "wait"}] * (resource.MOST_STEPS + 1)})
    assert [(each.status_code, each.json()["field"]) for each in (bad, long)] == [
        (422, "steps[0].hours"),
        (422, "steps"),
    ]


def test_past_its_rate_it_says_how_long_to_wait(table, ann, wait):
    for _ in range(int(resource.RATE.partition("/")[0])):
        limit("simulating", table.ann.user_id, resource.RATE)
    response = ann.send("POST", "/simulate", resource.EXAMPLE)
    assert (response.status_code, response["Retry-After"]) == (429, "60")
