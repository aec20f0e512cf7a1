import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.actions import ledger
from characters.queries.replay import replay
from combat.actions.defeats.victory import spare
from combat.actions.moves import make_move
from combat.actions.sessions import end_session, start_session, wake_for_the_night
from rules.explanation import Refused
from scenes.models import Stakes
from tests.factories import CharacterFactory


def bruise(table, character, boxes=3):
    event = {"do": "mark", "superficial": boxes}
    ledger.record(table.campaign, character, event, by=table.st, cause="Bruised")


def test_a_new_session_rests_the_hurt_and_leaves_other_ledgers_alone(v5_table):
    table = v5_table
    bruise(table, table.milo)
    bruise(table, table.vera)
    assert start_session(table.st) == 1
    assert table.health(table.milo).condition.tracks[0].left == 4
    assert [each.ledger.count() for each in (table.milo, table.vera, table.thug)] == [2, 1, 0]
    assert replay(table.campaign, table.milo).snapshot.state == table.health(table.milo).state


def test_sessions_take_turns_and_need_a_storyteller(table):
    with pytest.raises(Refused, match="Only a storyteller"):
        start_session(table.narrator)
    with pytest.raises(Refused, match="No game session"):
        end_session(table.st)
    start_session(table.st)
    with pytest.raises(Refused, match="already running"):
        start_session(table.st)
    end_session(table.st)
    assert table.campaign.game_sessions.get().ended_by == table.st
    assert [ruling.kind for ruling in table.campaign.rulings.all()] == ["session", "session"]


def test_a_session_costs_the_same_queries_however_many_rest(v5_table):
    table, counts = v5_table, []
    for _ in range(3):
        for character in CharacterFactory.create_batch(4, campaign=table.campaign):
            bruise(table, character, 5)
        with CaptureQueriesContext(connection) as queries:
            start_session(table.st)
        counts.append(len(queries))
        end_session(table.st)
    assert counts[1] == counts[2]


def test_the_end_of_a_game_gets_up_the_fallen_and_so_spares_them(larp_table):
    table = larp_table
    table.scene.standing_stakes = Stakes.INJURY
    table.scene.save(update_fields=["standing_stakes"])
    start_session(table.st)
    for _ in range(2):
        make_move(table.st, character=table.thug, move="hit", inputs={"type": "lethal"})
    assert table.thug.defeats.get().ending == ""
    assert end_session(table.st) == 1
    assert table.health(table.thug).condition.status == "active"
    assert table.thug.defeats.get().ending == "spared"


def test_someone_kept_down_recovers_only_once_the_defeat_is_settled(larp_table):
    table = larp_table
    start_session(table.st)
    make_move(table.st, character=table.milo, move="heavy_hit", inputs={"levels": 9}, reason="A bomb")
    assert end_session(table.st) == 0
    assert table.health(table.milo).condition.status == "incapacitated"
    spare(table.st, defeat=table.milo.defeats.get())
    assert start_session(table.st) == 1
    assert table.health(table.milo).condition.status == "active"


def test_a_storyteller_wakes_each_vampire_once_a_night(v5_table, visit, wait):
    table, st = v5_table, visit(v5_table.st)
    wait(days=1)
    page = st.get(table.url("sessions/wake/")).text
    assert ("Vera" in page, "Milo" in page) == (True, False)
    assert "Vera. Waking: Hunger" in st.post(table.url("sessions/wake/"), {"characters": [table.vera.pk]}).text
    assert len(table.vera.ledger.get().event["dice"]) == 1
    with pytest.raises(Refused, match="not something that Vera can do now"):
        wake_for_the_night(table.st, characters=[table.vera])
