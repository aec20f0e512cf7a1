import json
from pathlib import Path

import pytest

from rules.simulate import run
from rules.simulate.shapes import MOST_STEPS

CASES = [json.loads(line) for line in (Path(__file__).parent / "cases" / "rules.jsonl").read_text().splitlines()]


def scenario(ruleset="crossover", *steps, **character):
    return {"ruleset": ruleset, "character": {"species": "mortal"} | character, "steps": list(steps)}


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_a_rule_case(case):
    for step, state in zip(case["steps"], run(case)["states"], strict=True):
        wanted = {"refused": False} | step.get("expect", {})
        assert {field: state[field] for field in wanted} == wanted
        assert state["explanation"]


@pytest.mark.parametrize(
    ("invalid", "field"),
    [
        ([], "scenario"),
        ({"ruleset": ["v5"]}, "ruleset"),
        ({"ruleset": "v5", "steps": []}, "character"),
        (scenario(species="elf"), "character.species"),
        (scenario(stamna=3), "character.stamna"),
        (scenario(stamina=2.5), "character.stamina"),
        (scenario(stamina=True), "character.stamina"),
        (scenario("larp", stamina=6), "character.stamina"),
        (scenario("v5", hunger=6), "character.hunger"),
        (scenario() | {"house_rules": {"everyone_halves": True}}, "house_rules.everyone_halves"),
        (scenario("v5", {"do": "sleep"}, {"do": "fly"}), "steps[1].do"),
        (scenario("v5", {}), "steps[0].do"),
        (scenario("v5", {"do": "roll", "dice": [6, 11]}), "steps[0].dice[1]"),
        (scenario("crossover", {"do": "hit", "successes": -1, "type": "lethal"}), "steps[0].successes"),
        (scenario("crossover", {"do": "hit", "successes": 1}), "steps[0].type"),
        (scenario("crossover", {"do": "wait", "hours": float("inf")}), "steps[0].hours"),
        (scenario("larp", *[{"do": "end_game"}] * (MOST_STEPS + 1)), "steps"),
        ({"ruleset": "crossover", "object": {"material": "cheese"}, "steps": []}, "object.material"),
        ({"ruleset": "crossover", "object": {"material": "tin"}, "steps": [{"do": "strike"}]}, "steps[0].type"),
    ],
)
def test_an_error_names_the_field(invalid, field):
    assert run(invalid)["error"].partition(": ")[0] == field


@pytest.mark.parametrize(
    "asked",
    [
        scenario("crossover", {"do": "treat", "injury": "muted"}),
        scenario("crossover", {"do": "heal", "type": "lethal", "points": 1}),
        scenario("crossover", {"do": "give_glamour"}, species="changeling"),
        scenario("v5", {"do": "sleep"}),
        scenario("v5", {"do": "roll"}),
        scenario("v5", {"do": "unstake"}, species="vampire"),
        scenario("v5", {"do": "mend", "dice": [1]}, species="vampire"),
        scenario("v5", {"do": "nightfall"}, species="vampire"),
        scenario("v5", {"do": "feed_potent", "blood_potency": 5}, species="vampire"),
    ],
)
def test_a_step_with_nothing_to_act_on_is_refused_and_changes_nothing(asked):
    before, after = run(asked | {"steps": [{"do": "wait"}, *asked["steps"]]})["states"]
    assert {field for field in before if before[field] != after[field]} == {"refused", "explanation"}


def test_nightfall_wakes_a_vampire_and_allows_another_aggravated_point_to_mend():
    mend = {"do": "mend_aggravated", "dice": [6, 6, 6]}
    asked = scenario(
        "v5", {"do": "mark", "aggravated": 3}, mend, {"do": "nightfall", "dice": [1]}, mend, species="vampire"
    )
    assert [(state["aggravated"], state["hunger"]) for state in run(asked)["states"]] == [
        (3, 1),
        (2, 1),
        (2, 2),
        (1, 2),
    ]


def test_a_whole_number_may_be_written_with_a_point():
    (state,) = run(scenario("crossover", {"do": "hit", "successes": 3.0, "type": "bashing"}, stamina=5.0))["states"]
    assert json.dumps(state["health"]) == "7"
