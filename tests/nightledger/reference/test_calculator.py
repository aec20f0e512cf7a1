import json
from random import Random

import pytest

from nightledger.reference.calculator.forms import CALCULATORS
from nightledger.reference.calculator.results import work_out
from rules.simulate import run
from tests.rules.lives import answer


def result_of(client, **query):
    return client.get("/calculator/", query).context["result"]


def timeline(result):
    return [(stage.when, stage.tracks[0].left, stage.status) for stage in result.timeline]


def test_a_result_links_its_steps_and_equals_its_own_scenario(client):
    response = client.get("/calculator/", {"species": "werewolf", "successes": 2, "source": "silver"})
    result = response.context["result"]
    assert "<h2>3 aggravated</h2>" in response.text
    assert '<a href="/rules/crossover/#banes">Silver is their bane, so it is aggravated</a>' in response.text
    assert result.prompts == ["Your bane forces you back into your breed form."]
    assert run(json.loads(result.scenario))["states"] == [result.state]


@pytest.mark.parametrize(
    ("query", "stages"),
    [
        ({"species": "mortal", "type": "lethal", "successes": 1}, [("After 1 day", 6, ""), ("After 2 days", 7, "")]),
        (
            {"target": "v5", "blood_potency": 2},
            [("Mend, for a Rouse check", 4, ""), ("Mend, for a Rouse check", 5, "")],
        ),
        (
            {"target": "v5", "kind": "fire", "attack": 4, "weapon": 0},
            [("Night 1, for three Rouse checks", 4, ""), ("Night 2, for three Rouse checks", 5, "")],
        ),
        (
            {"target": "v5", "species": "mortal", "armour": 2, "attack": 3},
            [("New session 1", 4, ""), ("Into hospital", 4, ""), ("After 7 days", 5, "")],
        ),
        ({"target": "larp", "stamina": 0}, [("After 1 h", 1, "Up")]),
    ],
)
def test_the_timeline_runs_until_the_wounds_are_gone(client, query, stages):
    assert timeline(result_of(client, **query)) == stages


def test_the_odds_follow_the_damage_rules(client):
    """Two dice: a pair of 10s (1 in 100) is four successes, and a vampire halves them."""
    chart = result_of(client, target="v5", kind="blunt", weapon=0, attack_pool=2, defence_pool=0).chart
    assert chart.rows == [(0, "25.0%", "100.0%"), (1, "74.0%", "75.0%"), (2, "1.0%", "1.0%")]
    assert [(bar.amount, bar.height) for bar in chart.bars] == [(0, 34), (1, 100), (2, 1)]


def test_an_objects_odds_use_the_difficulty_that_this_attacker_faces(client):
    query = {"target": "object", "material": "silver", "type": "aggravated", "attack_bonus": 0}
    assert [result_of(client, species=who, **query).chart.any_damage for who in ("mortal", "werewolf")] == [
        "30.0%",
        "15.0%",
    ]


def test_a_refused_blow_says_why(client):
    page = client.get("/calculator/", {"target": "larp", "levels": 2}).text
    assert ("<h2>Not allowed</h2>" in page, "A weapon does exactly one level." in page) == (True, True)


@pytest.mark.parametrize("typed", ["", "-1", "1e999", "nan", "9" * 5000, "🦇", "<script>"])
@pytest.mark.parametrize(("target", "field"), [("v5", "attack_pool"), ("object", "size"), ("crossover", "species")])
def test_bad_input_gets_a_message_at_its_field(client, target, field, typed):
    response = client.get("/calculator/", {"target": target, field: typed})
    assert (list(response.context["form"].errors), response.context["result"]) == ([field], None)
    assert (f'id="id_{field}_error"' in response.text, "<script>" in response.text) == (True, False)


@pytest.mark.parametrize("calculator", CALCULATORS.values())
def test_whatever_the_form_accepts_ends_fully_healed(calculator):
    chance = Random(0)
    for _ in range(60):
        form = calculator({spec.key: answer(spec, chance) for spec in calculator.inputs()})
        assert form.errors == {}
        stages = work_out(form).timeline
        if stages and form.cleaned_data["stamina"]:
            assert [track.wounds for track in stages[-1].tracks if track.wounds] == []
