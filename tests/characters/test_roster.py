import pytest

from characters.actions import ledger
from characters.models import Character, Stage
from tests.factories import CharacterFactory


@pytest.fixture
def table(table):
    """Vera is in torpor, Milo has lost an eye and is bruised, and Otto applies."""
    CharacterFactory(campaign=table.campaign, name="Watcher", species="wraith", hidden=True)
    CharacterFactory(player=table.bob, name="Otto", stage=Stage.SUBMITTED)
    Character.objects.filter(pk=table.vera.pk).update(concept="Leech")
    for character, event in (
        (table.vera, {"do": "hit", "successes": 9, "type": "lethal"}),
        (table.milo, {"do": "hit", "successes": 1, "type": "bashing"}),
        (table.milo, {"do": "injure", "injury": "one_eye"}),
    ):
        ledger.record(table.campaign, character, event, by=table.st, cause="A fight")
    return table


def names(client, table, **query):
    return [row.name for row in client.get(table.url("characters/"), query).context["rows"]]


def test_a_storytellers_filters(table, visit):
    client = visit(table.st)
    expected = {
        "hurt": ["Milo", "Vera"],
        "down": ["Vera"],
        "torpor": ["Vera"],
        "knocked_out": [],
        "injured": ["Milo"],
        "npcs": ["Thug", "Watcher"],
        "applications": ["Otto"],
    }
    assert {show: names(client, table, show=show) for show in expected} == expected
    assert [names(client, table, q=q) for q in ("vampire", "leech", "bob")] == [["Vera"], ["Vera"], ["Milo", "Otto"]]


def test_a_wound_that_has_healed_by_the_clock_is_not_listed(table, visit, wait):
    wait(minutes=61)
    assert names(visit(table.st), table, show="hurt") == ["Vera"]


def test_nothing_that_a_player_asks_reveals_a_species_or_a_hidden_npc(table, visit):
    client = visit(table.bob)
    everyone = ["Milo", "Otto", "Thug", "Vera"]
    assert [names(client, table, show=show) for show in ("", "torpor", "npcs")] == [everyone] * 3
    assert [names(client, table, q=q) for q in ("vampire", "leech", "watcher")] == [[]] * 3
    text = client.get(table.url("characters/")).text.lower()
    assert [word for word in ("vampire", "torpor", "leech", "watcher", ">down<") if word in text] == [">down<"]


def test_search_ignores_case_beyond_ascii_and_takes_patterns_as_text(table, visit):
    CharacterFactory(player=table.ann, name="Élodie (the elder)")
    client = visit(table.bob)
    assert [names(client, table, q=q) for q in ("élodie (", "%", "é.*")] == [["Élodie (the elder)"], [], []]


def test_a_large_roster_is_paged_in_the_same_few_queries(table, visit, django_assert_num_queries):
    Character.objects.bulk_create(CharacterFactory.build(player=table.ann, name=f"Extra {n:02}") for n in range(30))
    client = visit(table.st)
    with django_assert_num_queries(4):
        first = client.get(table.url("characters/")).context
    with django_assert_num_queries(4):
        second = client.get(first["page"].next_url).context
    assert [row.name for row in first["rows"] + second["rows"]] == sorted(each.name for each in Character.objects.all())
