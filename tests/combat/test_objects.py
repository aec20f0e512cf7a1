from decimal import Decimal

import pytest

from accounts.models import Notice
from combat.actions.objects.keeping import (
    answer_for_object,
    ask_owner,
    place_object,
    remove_object,
    repair_object,
    rule_on_object,
)
from combat.actions.objects.striking import strike_object
from combat.forms.objects import MOST_OWNERS
from rules.explanation import Refused
from tests.factories import CharacterFactory, MemberFactory

HTMX = {"HX-Request": "true"}


def place(table, material="wood", actor=None, **more):
    return place_object(actor or table.st, scene=table.scene, name="Door", material=material, size=Decimal(3), **more)


def strike(table, thing, successes, attacker=None, weapon="Fists and feet"):
    attacker, weapon = attacker or table.milo, table.campaign.weapons.get(name=weapon)
    attacker.weapons.add(weapon)
    return strike_object(attacker.player, thing=thing, attacker=attacker, weapon=weapon, successes=successes)


def newcomer(table, species, *, present=True):
    character = CharacterFactory(player=MemberFactory(campaign=table.campaign), name="Grey", species=species)
    if present:
        table.scene.parts.create(character=character)
    return character


def notices(character):
    return [notice.text for notice in Notice.objects.filter(user=character.player.user).order_by("id")]


def test_damage_adds_up_until_it_is_past_repair(table):
    door, seen = place(table), []
    for successes in (0, 2, 1):
        strike(table, door, successes)
        seen.append(door.condition)
    assert seen == ["intact", "damaged", "broken"]
    repair_object(table.ann, thing=door)
    assert door.condition == "intact"
    strike(table, door, 6)
    with pytest.raises(Refused, match="cannot be repaired"):
        repair_object(table.ann, thing=door)


def test_the_site_rolls_against_the_difficulty_that_the_attacker_faces(table):
    cage = place(table, "silver")
    human, werewolf = strike(table, cage, None), strike(table, cage, None, newcomer(table, "werewolf"))
    assert (human.detail["difficulty"], werewolf.detail["difficulty"]) == (15, 18)


def test_striking_a_bane_touches_it_and_shows_onlookers_nothing(table):
    cage, grey = place(table, "silver"), newcomer(table, "werewolf")
    lines = table.scene.entries.count()
    entry = strike(table, cage, 5, grey, "Supernatural attack")
    assert cage.damage == "5/18"
    assert {pool.key: pool.value for pool in table.health(grey).condition.pools}["gnosis"] == 2
    assert len(entry.detail["prompts"]) == 1
    assert entry.text == "Grey strikes “Door”, by a roll typed in from elsewhere. It is damaged."
    assert table.scene.entries.count() == lines + 1
    after = strike(table, cage, 1, weapon="Blade")
    assert (cage.damage, "18" in str(after.detail)) == ("7/18", False)


def test_an_absent_owner_hears_of_damage_and_must_allow_destruction(table):
    grey = newcomer(table, "mortal", present=False)
    door = place(table, owner=grey)
    strike(table, door, 3)
    with pytest.raises(Refused) as refused:
        strike(table, door, 3)
    assert (refused.value.offers, door.damage) == ("ask_owner", "1/2")
    ask_owner(table.bob, thing=door)
    assert notices(grey) == [
        "Your “Door” has been struck, and is broken.",
        "Bob asks your permission to destroy “Door”.",
    ]
    with pytest.raises(Refused, match="Only its owner"):
        answer_for_object(table.bob, thing=door, permitted=True)
    answer_for_object(grey.player, thing=door, permitted=True)
    assert notices(table.milo) == ["The owner of “Door” gives permission to destroy it."]
    strike(table, door, 3)
    assert door.condition == "destroyed"


def test_a_present_owners_object_can_be_destroyed_but_never_a_building(table):
    door = place(table, owner=table.vera)
    strike(table, door, 6)
    assert door.condition == "destroyed"
    with pytest.raises(Refused, match="building"):
        strike(table, place(table, building=True), 6)


def test_an_owner_answers_from_outside_a_private_scene(table, visit):
    grey = newcomer(table, "mortal", present=False)
    url = table.url(f"objects/{place(table, owner=grey).pk}/")
    table.scene.private = True
    table.scene.save(update_fields=["private"])
    page = visit(grey.player).get(url).text
    assert ("Allow it" in page, "The Docks" in page) == (True, False)
    assert visit(MemberFactory(campaign=table.campaign)).get(url).status_code == 404


def test_magical_materials_do_not_betray_a_species(table, visit):
    mage, refusals = newcomer(table, "mage"), set()
    for owner in (mage, table.vera, None):
        with pytest.raises(Refused) as refused:
            place(table, "primium", table.bob, owner=owner)
        refusals.add(refused.value.message)
    assert refusals == {"Primium can only be placed for a character of your own."}
    with pytest.raises(Refused, match="Milo is not of a kind"):
        place(table, "primium", table.bob, owner=table.milo)

    url = table.url(f"objects/{place(table, 'primium', mage.player, owner=mage).pk}/")
    assert "owned by Grey" in visit(mage.player).get(url).text
    assert "owned by someone" in visit(table.bob).get(url).text
    line = table.scene.entries.get()
    assert (line.text, line.author, line.character) == ("“Door” is now in the scene: primium, 3 m.", None, None)


def test_placing_an_object_gives_no_right_to_remove_somebody_elses(table):
    theirs = place(table, actor=table.bob, owner=table.vera)
    with pytest.raises(Refused, match="Only its owner"):
        remove_object(table.bob, thing=theirs)
    remove_object(table.ann, thing=theirs)
    assert not table.scene.things.exists()


def test_an_attacker_needs_the_weapon_and_the_character(table):
    door, blade = place(table), table.campaign.weapons.get(name="Blade")
    with pytest.raises(Refused) as refused:
        strike_object(table.bob, thing=door, attacker=table.milo, weapon=blade, successes=1)
    assert refused.value.field == "weapon"
    with pytest.raises(Refused, match="not yours"):
        strike_object(table.bob, thing=door, attacker=table.vera, weapon=blade, successes=1)


def test_a_storyteller_rules_on_an_object(table):
    door = place(table)
    with pytest.raises(Refused, match="Only a storyteller"):
        rule_on_object(table.narrator, thing=door, condition="destroyed", reason="A spell")
    rule_on_object(table.st, thing=door, condition="destroyed", reason="A spell")
    assert (door.condition, table.campaign.rulings.get().reason) == ("destroyed", "A spell")


@pytest.mark.parametrize("size", ["", "0", "-1", "1e400", "NaN", "0.001"])
def test_a_bad_size_is_refused_at_its_field(table, visit, size):
    url = table.url(f"scenes/{table.scene.pk}/objects/new/")
    answer = visit(table.ann).post(url, {"name": "Gate", "material": "wood", "size": size}, headers=HTMX)
    assert (answer.status_code, list(answer.context["form"].errors)) == (422, ["size"])
    assert 'value="Gate"' in answer.text


def test_other_games_have_no_objects(v5_table):
    with pytest.raises(Refused, match="no objects"):
        place(v5_table)


def test_notices_about_a_removed_object_still_lead_somewhere(table, visit):
    owner = newcomer(table, "mortal", present=False)
    door = place(table, owner=owner)
    ask_owner(table.bob, thing=door)
    remove_object(table.st, thing=door)
    url = Notice.objects.get(user=owner.player.user).url
    assert (url, "The Docks" in visit(owner.player).get(url).text) == (table.url("scenes/"), True)


def test_in_a_large_campaign_an_owner_is_found_by_name(table, visit):
    for number in range(MOST_OWNERS):
        CharacterFactory(campaign=table.campaign, name=f"Extra {number}")
    zed = CharacterFactory(campaign=table.campaign, name="Zed")
    ann, url = visit(table.ann), table.url(f"scenes/{table.scene.pk}/objects/new/")
    listed = ann.get(url).text
    assert ("Vera" in listed, "Zed" in listed, "Find by name" in listed) == (True, False, True)
    assert f'<option value="{zed.pk}" selected>Zed' in ann.get(url, {"find": "ze"}).text
    ann.post(url, {"name": "Gate", "material": "wood", "size": 1, "owner": zed.pk})
    assert table.scene.things.get().owner == zed
