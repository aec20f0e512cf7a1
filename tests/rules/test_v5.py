import pytest

from rules.durations import WEEK
from rules.explanation import Refused
from tests.rules.subjects import Subject


def vampire_at(hunger, **traits):
    vampire = Subject("v5", "vampire", **traits)
    vampire.do("set_pool", pool="hunger", value=hunger)
    return vampire


def test_a_full_health_track_costs_physical_pools_two_dice_and_says_so():
    vampire = Subject("v5", "vampire", strength=3, brawl=2, wits=3, awareness=2)
    vampire.do("mark", superficial=5)
    assert (vampire.pool("strength", "brawl"), vampire.pool("wits", "awareness")) == (3, 5)
    assert vampire.pool("wits", "awareness", tags=frozenset({"weakened"})) == 3
    steps = vampire.roll([6, 6, 6], "strength", "brawl").steps
    assert "Impaired: -2 dice on physical pools" in [step.text for step in steps]


def test_a_full_willpower_track_costs_social_and_mental_pools_two_dice():
    mortal = Subject("v5", "mortal", strength=4, wits=4, charisma=4)
    mortal.do("mark", willpower_superficial=3, willpower_aggravated=1)
    assert [mortal.pool(trait) for trait in ("strength", "wits", "charisma")] == [4, 2, 2]


def test_editing_a_sheet_neither_heals_nor_loses_a_wound():
    vampire = Subject("v5", "vampire", stamina=4)
    vampire.do("mark", superficial=5, aggravated=2)
    vampire.edit(stamina=3)
    assert vampire.wounds() == {"aggravated": 2, "superficial": 4}
    vampire.edit(stamina=4)
    assert vampire.wounds() == {"aggravated": 2, "superficial": 5}


def test_hunger_dice_never_enlarge_a_pool():
    vampire = vampire_at(4)
    assert vampire.pool("wits") == 2
    assert [die.kind for die in vampire.roll([3, 9], "wits").dice] == ["hunger", "hunger"]


def test_a_reroll_changes_the_chosen_dice_once_and_never_hunger_dice():
    vampire = vampire_at(1, wits=5)
    roll = vampire.roll([1, 2, 3, 4, 10], "wits", difficulty=3)
    again = vampire.game.reroll(roll, {0: 10, 2: 6})
    assert ([die.face for die in again.dice], again.score, again.outcome) == ([10, 2, 6, 4, 10], 5, "messy")
    for before, faces, why in [
        (roll, {0: 6, 1: 6, 2: 6, 3: 6}, "1 to 3"),
        (roll, {4: 6}, "Hunger dice"),
        (roll, {9: 6}, "1 to 3"),
        (again, {1: 6}, "only once"),
    ]:
        with pytest.raises(Refused, match=why):
            vampire.game.reroll(before, faces)


def test_willpower_can_be_spent_until_every_box_is_aggravated():
    mortal = Subject("v5", "mortal", composure=1, resolve=1)
    for _ in range(4):
        mortal.take(mortal.game.reroll_cost)
    assert mortal.wounds(track=1) == {"aggravated": 2}
    with pytest.raises(Refused, match="no Willpower left"):
        mortal.take(mortal.game.reroll_cost)


def test_blood_surge_adds_dice_for_a_rouse_check_until_hunger_five():
    vampire = vampire_at(4, blood_potency=3)
    (surge,) = vampire.game.boosts(vampire.state, vampire.situation)
    assert vampire.pool("strength", boosts=frozenset({surge.key})) == 5
    vampire.take({**surge.cost, "dice": [5]})
    assert (vampire.pools, vampire.game.boosts(vampire.state, vampire.situation)) == ({"hunger": 5}, ())


@pytest.mark.parametrize(("two_sided", "wounds"), [(True, {"aggravated": 3}), (False, {})])
def test_a_tie_hurts_only_when_both_attack(two_sided, wounds):
    mortal = Subject("v5", "mortal")
    mortal.take(mortal.game.blow(mortal.weapon("Knife"), 3, 3, two_sided=two_sided))
    assert mortal.wounds() == wounds


def test_a_storytellers_figure_is_not_halved_or_added_to():
    vampire = Subject("v5", "vampire")
    vampire.take(vampire.game.exact_blow(vampire.weapon("Shotgun"), 3))
    assert vampire.wounds() == {"superficial": 3}


@pytest.mark.parametrize(
    ("species", "hazard", "wounds"),
    [
        ("vampire", "Direct sun (in turns)", {"aggravated": 6}),
        ("vampire", "Obscured sun (in turns)", {"aggravated": 2}),
        ("thin_blood", "Direct sun (in turns)", {"superficial": 3}),
        ("ghoul", "Direct sun (in turns)", {}),
    ],
)
def test_three_turns_of_sun_burn_the_same_together_or_one_by_one(species, hazard, wounds):
    for exposures in ([3], [1, 1, 1]):
        subject = Subject("v5", species, stamina=5)
        for turns in exposures:
            subject.take(subject.game.exposure(subject.weapon(hazard), turns))
        assert subject.wounds() == wounds


def test_the_staked_keep_only_their_minds_and_tiny_movements():
    vampire = Subject("v5", "vampire")
    vampire.take(vampire.game.blow(vampire.weapon("Stake"), 7, 0))
    vampire.do("twitch")
    assert (vampire.condition.down, vampire.pool("wits"), vampire.wounds(track=1)) == (True, 2, {"superficial": 1})
    with pytest.raises(Refused, match="paralysed"):
        vampire.pool("strength")


def test_nobody_rolls_in_torpor():
    vampire = Subject("v5", "vampire")
    vampire.do("mark", aggravated=5)
    with pytest.raises(Refused, match="In torpor"):
        vampire.pool("wits")


def test_a_vampire_who_is_up_checks_only_when_woken_and_once_a_night():
    vampire = vampire_at(1)
    vampire.wait(nights=30)
    vampire.do("nightfall", dice=[1])
    assert (vampire.game.minds_nightfall(vampire.state, vampire.situation), vampire.pools) == (False, {"hunger": 1})
    vampire.do("wake", dice=[1])
    assert (vampire.pools, "wake" in vampire.moves) == ({"hunger": 2}, False)
    with pytest.raises(Refused, match="already woken"):
        vampire.do("wake", dice=[1])


def test_mending_an_aggravated_point_past_hunger_five_heals_and_then_fells():
    vampire = vampire_at(4)
    vampire.do("mark", aggravated=2)
    vampire.do("mend_aggravated", dice=[1, 9, 1])
    assert (vampire.wounds(), vampire.condition.status, vampire.condition.down) == ({"aggravated": 1}, "torpor", False)


def test_hunger_torpor_ends_by_its_term_a_test_and_feeding():
    vampire = vampire_at(5, humanity=8)
    vampire.do("wake", dice=[2])
    vampire.do("mark", aggravated=5)
    vampire.wait(WEEK - 1, nights=6)
    vampire.do("nightfall", dice=[6])
    assert vampire.wounds() == {"aggravated": 5}
    with pytest.raises(Refused, match="1 week is not over"):
        vampire.do("waking_test", dice=[6, 6])
    vampire.wait(1)
    assert vampire.do("waking_test", dice=[6, 5]).prompts == ()
    with pytest.raises(Refused, match="In torpor"):
        vampire.do("feed", amount=1)
    assert vampire.do("waking_test", dice=[6, 6]).prompts == ("hunger_frenzy",)
    vampire.do("feed", amount=1)
    assert (vampire.condition.status, vampire.wounds(), vampire.pools) == ("active", {}, {"hunger": 4})


def test_a_frenzy_test_is_clear_willpower_and_a_third_of_humanity():
    vampire = Subject("v5", "vampire", humanity=8)
    vampire.do("spend_willpower")
    assert vampire.game.dice_for(vampire.state, {"do": "frenzy_test"}, vampire.situation) == (10,) * 5
    assert vampire.do("frenzy_test", difficulty=2, dice=[6, 6, 1, 1, 1]).prompts == ()
    assert vampire.do("frenzy_test", difficulty=3, dice=[6, 6, 1, 1, 1]).prompts == ("frenzy",)


def test_stored_dice_that_no_longer_fit_are_trimmed_or_refused():
    vampire = vampire_at(1)
    vampire.do("rouse", dice=[1, 1, 1])
    assert vampire.pools == {"hunger": 2}
    with pytest.raises(Refused, match="needs 1 d10"):
        vampire.do("rouse", dice=[])


def test_a_week_in_hospital_ends_a_coma():
    mortal = Subject("v5", "mortal")
    mortal.do("harm", damage=9, kind="bullet")
    mortal.do("hospital")
    mortal.wait(WEEK - 1)
    assert (mortal.condition.status, mortal.condition.faces_death) == ("comatose", True)
    mortal.wait(1)
    assert (mortal.condition.status, mortal.condition.faces_death, mortal.wounds()) == (
        "active",
        False,
        {"aggravated": 4},
    )


def test_only_the_impaired_can_be_incapacitated_and_rest_ends_it():
    ghoul = Subject("v5", "ghoul", resolve=3)
    with pytest.raises(Refused, match="impaired"):
        ghoul.do("incapacitate")
    ghoul.do("mark", superficial=5, willpower_superficial=4)
    ghoul.do("incapacitate")
    assert ghoul.condition.down
    ghoul.do("new_session")
    assert (ghoul.condition.down, ghoul.wounds(), ghoul.wounds(track=1)) == (
        False,
        {"superficial": 1},
        {"superficial": 1},
    )


def test_decapitation_only_faces_death_and_an_override_can_take_it_back():
    vampire = Subject("v5", "vampire")
    vampire.do("destroy", how="decapitation")
    assert (vampire.condition.status, vampire.condition.faces_death) == ("torpor", True)
    vampire.do("override", aggravated=0)
    assert (vampire.condition.status, vampire.condition.faces_death) == ("active", False)


def test_experience_costs_are_the_usual_ones():
    kinds = ("attribute", "skill", "specialty", "power", "merit", "blood_potency", "humanity")
    game = Subject("v5", "vampire").game
    assert [game.experience_cost(kind, 3) for kind in kinds] == [15, 9, 3, 15, 3, 30, None]
