import pytest

from campaigns.models import Campaign
from characters.actions import ledger
from characters.actions.editing import edit_sheet, set_pool, set_trait
from characters.actions.features import add_feature, edit_feature, remove_feature
from characters.actions.history import fingerprint
from characters.models import Character, Stage
from rules.explanation import Refused
from tests.factories import CharacterFactory
from tests.table import lay_table

HTMX = {"HX-Request": "true"}


def without_approval(table):
    Campaign.objects.filter(pk=table.campaign.pk).update(sheets_need_approval=False)


def mark(table, character, **event):
    ledger.record(table.campaign, character, event, by=table.st, cause="Marked")


def wounds(table, character):
    return {mark.key: count for mark, count in table.health(character).condition.tracks[0].wounds}


def test_a_player_edits_a_draft_and_leaves_no_history(table):
    draft = CharacterFactory(player=table.ann, stage=Stage.DRAFT)
    set_trait(table.ann, character=draft, key="brawl", value=3, seen=0)
    draft.refresh_from_db()
    assert (draft.traits["brawl"], draft.changes.count()) == (3, 0)


@pytest.mark.parametrize(
    "edit",
    [
        lambda t: set_trait(t.ann, character=t.vera, key="brawl", value=3),
        lambda t: edit_sheet(t.ann, character=t.vera, changes={"species": "mortal"}),
        lambda t: edit_sheet(t.ann, character=t.vera, changes={"flags": ["ambidextrous"]}),
        lambda t: add_feature(t.ann, character=t.vera, kind="merit", name="Allies", dots=2),
    ],
)
def test_traits_are_locked_by_approval_and_by_a_fight_and_free_otherwise(table, edit):
    with pytest.raises(Refused, match="spending experience"):
        edit(table)
    without_approval(table)
    ledger.hold(table.campaign, table.vera, "fight:1", cause="A fight", lapses_at=None)
    with pytest.raises(Refused, match="During a fight"):
        edit(table)
    ledger.release(table.campaign, table.vera, "fight:1")
    edit(table)
    assert table.vera.changes.get().by == table.ann


def test_armour_is_changed_without_experience_but_in_a_fight_only_by_a_storyteller(table):
    set_trait(table.ann, character=table.vera, key="armour", value=2)
    ledger.hold(table.campaign, table.vera, "fight:1", cause="A fight", lapses_at=None)
    with pytest.raises(Refused, match="During a fight"):
        set_trait(table.ann, character=table.vera, key="armour", value=5)
    set_trait(table.st, character=table.vera, key="armour", value=0)
    assert [(change.by, str(change)) for change in table.vera.changes.order_by("id")] == [
        (table.ann, "Armour: None → +2 to defence"),
        (table.st, "Armour: +2 to defence → None"),
    ]
    assert table.campaign.rulings.get().text == "Sam edits Vera's sheet. Armour: +2 to defence → None"


def test_a_narrator_edits_npcs_and_no_players_sheet(table):
    set_trait(table.narrator, character=table.thug, key="brawl", value=4)
    assert Character.objects.get(pk=table.thug.pk).traits["brawl"] == 4
    with pytest.raises(Refused, match="not yours"):
        set_trait(table.narrator, character=table.vera, key="brawl", value=4)
    with pytest.raises(Refused, match="Only a storyteller"):
        edit_sheet(table.narrator, character=table.thug, changes={"storyteller_notes": "Mine now"})


def test_the_dead_are_frozen_even_for_a_storyteller(table):
    feature = add_feature(table.st, character=table.vera, kind="equipment", name="A ring")
    Character.objects.filter(pk=table.vera.pk).update(died_at=table.vera.created_at)
    for edit in (
        lambda: set_trait(table.st, character=table.vera, key="brawl", value=3),
        lambda: set_pool(table.st, character=table.vera, key="blood", value=3),
        lambda: edit_sheet(table.st, character=table.vera, changes={"description": "Ash"}),
        lambda: remove_feature(table.st, feature=feature),
    ):
        with pytest.raises(Refused, match="frozen"):
            edit()


def test_a_maximum_that_drops_and_returns_leaves_the_same_wounds(v5_table):
    table, vera = v5_table, v5_table.vera
    set_trait(table.st, character=vera, key="stamina", value=4)
    mark(table, vera, do="mark", superficial=5, aggravated=2)
    set_trait(table.st, character=vera, key="stamina", value=3)
    assert table.health(vera).condition.tracks[0].size == 6
    set_trait(table.st, character=vera, key="stamina", value=4)
    assert wounds(table, vera) == {"aggravated": 2, "superficial": 5}


def test_a_change_of_species_does_not_heal_the_past_at_the_new_rate(table, wait):
    mark(table, table.milo, do="override", lethal=4)
    wait(hours=3)
    edit_sheet(table.st, character=table.milo, changes={"species": "werewolf"})
    assert wounds(table, table.milo) == {"lethal": 4}


@pytest.mark.parametrize("ruleset", ["crossover", "v5", "larp"])
def test_an_edit_that_leaves_no_health_fells_nobody_until_the_next_blow(db, ruleset):
    table = lay_table(ruleset)
    set_trait(table.st, character=table.milo, key="stamina", value=5)
    harm = {"crossover": {"lethal": 8}, "v5": {"aggravated": 6}, "larp": {"lethal": 3}}[ruleset]
    mark(table, table.milo, do="override", **harm)
    set_trait(table.st, character=table.milo, key="stamina", value=1)
    assert table.health(table.milo).condition.down is False
    blow = {"crossover": {"successes": 1, "type": "lethal"}, "v5": {"kind": "sharp", "attack": 1}}.get(
        ruleset, {"type": "lethal"}
    )
    mark(table, table.milo, do="hit", **blow)
    assert table.health(table.milo).condition.down is True


def test_a_pool_is_set_through_the_ledger(table):
    set_pool(table.ann, character=table.vera, key="blood", value=7, seen=10)
    assert [pool.value for pool in table.health(table.vera).condition.pools] == [7]
    assert table.vera.ledger.get().summary == "Blood set to 7"
    with pytest.raises(Refused, match="Blood has changed to 7"):
        set_pool(table.st, character=table.vera, key="blood", value=9, seen=10)


def test_two_edits_of_different_fields_both_stand_and_of_the_same_field_clash(table):
    seen = {"concept": fingerprint(""), "description": fingerprint("")}
    edit_sheet(table.st, character=table.vera, changes={"concept": "Fixer", "description": ""}, seen=seen)
    edit_sheet(table.ann, character=table.vera, changes={"concept": "", "description": "Tall"}, seen=seen)
    with pytest.raises(Refused, match="It now reads: “Fixer”"):
        edit_sheet(table.ann, character=table.vera, changes={"concept": "Nurse"}, seen=seen)
    assert Character.objects.values_list("concept", "description").get(pk=table.vera.pk) == ("Fixer", "Tall")


def test_an_approved_powers_notes_stay_the_players_own(table):
    power = add_feature(table.st, character=table.vera, kind="power", name="Dominate", dots=1)
    edit_feature(table.ann, feature=power, changes={"name": "Dominate", "dots": 1, "notes": "Needs eye contact"})
    with pytest.raises(Refused, match="spending experience"):
        edit_feature(table.ann, feature=power, changes={"dots": 2})
    assert table.vera.features.values_list("dots", "notes").get() == (1, "Needs eye contact")


def test_the_history_does_not_mention_the_storytellers_notes(table):
    edit_sheet(table.st, character=table.vera, changes={"storyteller_notes": "A traitor", "notes": "In debt"})
    assert [str(change) for change in table.vera.changes.all()] == ["Notes changed"]


def test_weapons_come_from_this_campaigns_list(table):
    foreign = lay_table(suffix="2").campaign.weapons.first()
    hazard = table.campaign.weapons.filter(hazard=True).first()
    for weapon in (foreign, hazard):
        with pytest.raises(Refused, match="list"):
            edit_sheet(table.ann, character=table.vera, changes={"weapons": [weapon.pk]})
    own = table.campaign.weapons.filter(hazard=False, innate=False).first()
    edit_sheet(table.ann, character=table.vera, changes={"weapons": [own.pk]})
    assert list(table.vera.weapons.all()) == [own]


@pytest.mark.parametrize(
    "bad",
    [
        {"value": 6},
        {"value": 0},
        {"value": "9" * 5000},
        {"value": "🦇"},
        {"key": "luck"},
        {"key": "\0"},
        {"sort": "pool"},
    ],
)
def test_a_bad_rating_is_refused_and_changes_nothing(table, visit, bad):
    data = {"sort": "trait", "key": "strength", "value": 3, "seen": 2} | bad
    response = visit(table.st).post(f"{table.vera.get_absolute_url()}rate/", data, headers=HTMX)
    assert (response.status_code, table.health(table.vera).character.traits["strength"]) == (409, 2)


def test_a_details_form_that_outlives_approval_is_refused_and_keeps_the_words(table, visit):
    draft = CharacterFactory(player=table.ann, name="Ilse", stage=Stage.DRAFT)
    client, url = visit(table.ann), f"{draft.get_absolute_url()}details/"
    data = {field.name: field.value() for field in client.get(url).context["form"]}
    Character.objects.filter(pk=draft.pk).update(stage=Stage.APPROVED)
    response = client.post(url, data | {"species": "mage", "description": "KEPT"}, headers=HTMX)
    assert (response.status_code, "KEPT" in response.text, "approved sheet" in response.text) == (422, True, True)
    assert Character.objects.values_list("species", "description").get(pk=draft.pk) == ("mortal", "")
