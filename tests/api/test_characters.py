import pytest

from rules.registry import RULESETS
from tests.api.calling import Bot
from tests.table import lay_table


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_games_rules_sheet_and_wound_are_served(db, ruleset):
    table = lay_table(ruleset)
    bob, milo = Bot(table.bob), f"characters/{table.milo.pk}"
    rules, sheet = bob.get("rules"), bob.get(milo)["sheet"]
    assert [each["key"] for each in rules["traits"]] == list(RULESETS[ruleset].traits)
    assert [each["name"] for each in bob.get("weapons")["items"]] == [each.name for each in RULESETS[ruleset].weapons]
    assert sheet["player"] == {"id": table.bob.pk, "name": "Bob"}
    assert {each["name"] for each in sheet["attacks_with"]} == {w.name for w in RULESETS[ruleset].weapons if w.innate}

    wounding = next(move.key for move in table.health(table.milo).moves if move.wounds)
    assert wounding in [move["key"] for move in bob.get(f"{milo}/moves")["items"]]
    change = bob.post(f"{milo}/moves", move=wounding, reason="Tripped")
    assert change["rough"] == table.health(table.milo).rough != "unhurt"
    assert bob.get(f"{milo}/ledger")["items"][0] == change["entry"]


def test_a_wound_heals_by_the_clock(table, bob, wait):
    milo = f"characters/{table.milo.pk}"
    condition = bob.post(f"{milo}/moves", move="hit", inputs={"successes": 2, "type": "bashing"})["condition"]
    assert condition["tracks"][0]["wounds"] == {"bashing": 2}
    wait(seconds=condition["timers"][0]["seconds"])
    assert bob.get(f"{milo}/health")["condition"]["tracks"][0]["wounds"] == {"bashing": 1}


def test_a_move_is_checked_by_the_rules_and_only_its_player_makes_it(table, ann, bob):
    moves = f"characters/{table.milo.pk}/moves"
    assert bob.refused(moves, move="hit", inputs={"type": "tickling"})["field"] == "type"
    assert ann.refused(moves, move="hit")["message"] == "Milo is not yours to play."
    assert table.health(table.milo).rough == "unhurt"


def test_the_roster_narrows_to_mine_or_to_a_name(ann):
    def names(query):
        return [each["name"] for each in ann.get(f"characters{query}")["items"]]

    assert [names(query) for query in ("", "?mine=true", "?q=mil")] == [["Milo", "Thug", "Vera"], ["Vera"], ["Milo"]]


def test_a_campaigns_own_injuries_follow_the_rules_own(table, ann, st):
    table.campaign.injuries.create(key="branded", name="Branded", tags=["social"], penalty=1)
    keys = [each["key"] for each in ann.get("injuries")["items"]]
    assert (keys[0], keys[-1]) == ("disfigured", "branded")
    moves = {move["key"]: move for move in st.get(f"characters/{table.milo.pk}/moves")["items"]}
    assert moves["injure"]["inputs"][0]["choices"][-1] == ["branded", "Branded"]
