import pytest
from django.utils import timezone

from characters.models import Character
from rules.explanation import Refused
from scenes.actions import rolls
from tests.factories import CharacterFactory
from tests.scenes.talk import HTMX, befall, body, every_view, say, texts, where


@pytest.fixture
def v5(v5_table):
    v5_table.vera.traits |= {"strength": 3, "brawl": 2, "wits": 2, "awareness": 0}
    v5_table.vera.save(update_fields=["traits"])
    return v5_table


def roll(table, asked):
    return say(table, table.ann, f"/roll {asked}", table.vera)


def kinds(entry):
    return [die["kind"] for die in entry.detail["dice"]]


def steps(entry):
    return " | ".join(text for text, _ in entry.detail["steps"])


def willpower(table):
    return table.health(table.vera).condition.tracks[1].left


def test_a_full_health_track_takes_two_dice_from_physical_pools_and_says_so(v5):
    befall(v5, v5.vera, do="mark", superficial=5)
    physical, mental = roll(v5, "strength + brawl"), roll(v5, "wits + awareness")
    assert (len(kinds(physical)), "Impaired" in steps(physical)) == (3, True)
    assert (len(kinds(mental)), "Impaired" in steps(mental)) == (2, False)


def test_a_pool_of_two_at_hunger_four_is_two_hunger_dice(v5):
    befall(v5, v5.vera, do="set_pool", pool="hunger", value=4)
    assert kinds(roll(v5, "wits + awareness")) == ["hunger", "hunger"]


def test_an_injury_applies_by_itself_to_a_roll_that_depends_on_it(table, visit):
    befall(table, table.vera, do="injure", injury="deafened")
    chosen = {"first": "wits", "second": "awareness", "tags": ["hearing"], "purpose": "footsteps"}
    visit(table.ann).post(table.scene.get_absolute_url() + "roll/", chosen, headers=HTMX)
    heard, seen = table.scene.entries.latest("seq"), roll(table, "wits + awareness")
    assert [each.detail["score"] - each.detail["dice"][0]["face"] for each in (heard, seen)] == [-1, 2]
    assert "Deafened" in steps(heard)
    assert heard.text == f"Vera rolls Wits + Awareness for “footsteps”: {heard.detail['summary']}."


def test_a_blood_surge_adds_dice_for_a_rouse_check_that_others_cannot_see(v5, visit):
    entry = roll(v5, "strength + brawl with blood surge")
    assert (len(kinds(entry)), [each.event["do"] for each in v5.vera.ledger.all()]) == (7, ["rouse"])
    assert "Rouse" in steps(entry)
    own, others = every_view(visit(v5.ann), v5.scene), every_view(visit(v5.bob), v5.scene)
    for word in ("Surge", "Hunger"):
        assert (where(word, own), where(word, others)) == (set(own) - {"../"}, set())
    with pytest.raises(Refused, match="no option"):
        say(v5, v5.bob, "/roll strength with blood surge", v5.milo)


def test_a_reroll_costs_one_willpower_and_is_a_new_entry(v5, visit):
    first, before = roll(v5, "strength + brawl"), willpower(v5)
    fell = (first.text, first.html, first.detailed_html)
    url = f"{v5.scene.get_absolute_url()}entries/{first.pk}/reroll/"
    assert visit(v5.ann).post(url, {"dice": [0, 1]}, headers=HTMX).status_code == 204
    first.refresh_from_db()
    second = v5.scene.entries.latest("seq")
    assert (first.text, first.html, first.detailed_html) == fell
    assert second.detail["dice"][2:] == first.detail["dice"][2:]
    assert (second.text, willpower(v5)) == (f"Vera re-rolls: {second.detail['summary']}.", before - 1)


def test_a_reroll_of_four_dice_of_a_hunger_die_or_a_second_time_is_refused_at_no_cost(v5):
    first, before = roll(v5, "strength + brawl"), willpower(v5)
    refusals = {(0, 1, 2, 3): "1 to 3", (kinds(first).index("hunger"),): "Hunger dice", (): "Choose", (-1,): "Choose"}
    for positions, reason in refusals.items():
        with pytest.raises(Refused, match=reason):
            rolls.reroll(v5.ann, entry=first, positions=positions)
    with pytest.raises(Refused, match="not yours"):
        rolls.reroll(v5.bob, entry=first, positions=[0])
    assert willpower(v5) == before
    second = rolls.reroll(v5.ann, entry=first, positions=[0])
    for entry in (first, second):
        with pytest.raises(Refused, match="once"):
            rolls.reroll(v5.ann, entry=entry, positions=[1])
    assert willpower(v5) == before - 1


def test_a_roll_stands_once_another_follows_it(v5):
    first, _ = roll(v5, "strength"), roll(v5, "wits")
    with pytest.raises(Refused, match="has rolled since"):
        rolls.reroll(v5.ann, entry=first, positions=[0])


def test_the_torpid_and_the_dead_cannot_roll(v5):
    befall(v5, v5.vera, do="mark", aggravated=5)
    for asked in ("wits", "2d6"):
        with pytest.raises(Refused, match=r"(?i)torpor"):
            roll(v5, asked)
    Character.objects.filter(pk=v5.vera.pk).update(died_at=timezone.now())
    with pytest.raises(Refused, match="Vera is dead"):
        rolls.type_in_result(v5.ann, scene=v5.scene, character=v5.vera, purpose="", successes=1)
    assert v5.scene.entries.filter(kind="roll").count() == 0


def test_secret_rolls_and_hidden_npcs_are_absent_for_players_even_once_revealed(v5, visit):
    ghost = CharacterFactory(campaign=v5.campaign, name="GHOST", hidden=True)
    v5.scene.parts.create(character=ghost)
    say(v5, v5.st, "LURKING\n/secret wits: AMBUSH", ghost)
    secret = say(v5, v5.st, "/secret strength + 3: AMBUSH", v5.thug)
    assert rolls.reroll(v5.st, entry=secret, positions=[0]).audience == "chosen"
    words = ("GHOST", "LURKING", "AMBUSH", "re-rolls")

    def seen_by(member):
        views = every_view(visit(member), v5.scene)
        return [word for word in words if where(word, views)]

    assert [seen_by(each) for each in (v5.st, v5.narrator, v5.ann)] == [list(words), ["GHOST", "LURKING"], []]
    Character.objects.update(hidden=False)
    assert seen_by(v5.ann) == ["GHOST"]


def test_a_typed_in_result_is_marked(table, visit):
    url = table.scene.get_absolute_url()
    visit(table.ann).post(url + "roll/typed/", {"purpose": "the lock", "successes": 3}, headers=HTMX)
    assert texts(table.scene) == ["Vera rolls for “the lock”: 3 successes."]
    assert '<span class="badge">typed in</span>' in body(visit(table.bob).get(url))


def test_a_live_game_rolls_nothing_from_the_sheet(larp_table, visit):
    with pytest.raises(Refused, match="rolls nothing"):
        roll(larp_table, "stamina")
    assert ">Roll</a>" not in body(visit(larp_table.ann).get(larp_table.scene.get_absolute_url()))


def test_a_staked_vampire_rolls_mental_pools_but_no_physical_one(v5):
    befall(v5, v5.vera, do="override", staked=True)
    assert len(kinds(roll(v5, "wits + awareness"))) == 2
    with pytest.raises(Refused, match="paralysed"):
        roll(v5, "strength + brawl")
