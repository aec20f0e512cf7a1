from decimal import Decimal
from fractions import Fraction

import pytest

from rules.condition import Timer
from rules.durations import DAY, HOUR
from rules.explanation import Refused
from rules.objects import Thing
from rules.registry import RULESETS
from rules.situation import Sheet
from tests.rules.subjects import Subject

OBJECTS = RULESETS["crossover"].objects


def test_a_hit_shows_its_arithmetic():
    outcome = Subject("crossover", "vampire").do("hit", successes=4, type="bashing")
    assert (outcome.summary, outcome.dealt) == ("3 bashing", 3)
    assert [step.text for step in outcome.steps] == [
        "4 successes, bashing",
        "-1, their kind resists bashing",
        "3 bashing, leaving 4 health",
    ]


def test_a_wyrded_cantrip_may_name_its_type():
    mortal = Subject("crossover", "mortal")
    mortal.do("hit", successes=2, type="chimerical", wyrded=True, cantrip="aggravated")
    assert mortal.wounds() == {"aggravated": 3}


def test_a_storytellers_figure_takes_no_modifier_or_cap():
    mortal = Subject("crossover", "mortal", bonus_health=10)
    mortal.take(mortal.game.exact_blow(mortal.weapon("Blade"), 12))
    assert mortal.wounds() == {"lethal": 12}


def test_healing_by_spell_leaves_the_clock_running_and_wakes_the_fallen():
    mortal = Subject("crossover", "mortal")
    mortal.do("hit", successes=6, type="lethal")
    mortal.wait(20 * HOUR)
    mortal.do("heal", type="lethal", points=2)
    assert (mortal.condition.status, mortal.wounds()) == ("active", {"lethal": 5})
    assert mortal.condition.timers == (Timer("Next lethal heals", 4 * HOUR),)


def test_editing_a_sheet_neither_heals_nor_loses_a_wound():
    mortal = Subject("crossover", "mortal", stamina=5)
    mortal.do("hit", successes=7, type="lethal")
    mortal.wait(3 * HOUR)
    mortal.edit("werewolf", stamina=1)
    assert mortal.wounds() == {"lethal": 6}
    mortal.edit(stamina=5)
    assert mortal.wounds() == {"lethal": 8}


def test_a_harrowing_outlasts_the_wounds_until_it_is_ended():
    wraith = Subject("crossover", "wraith")
    wraith.do("hit", successes=10, type="lethal")
    wraith.do("hit", successes=10, type="lethal")
    wraith.wait(DAY)
    assert (wraith.condition.status, wraith.moves["end_harrowing"].storyteller_only) == ("harrowing", True)
    wraith.do("end_harrowing")
    assert wraith.condition.status == "active"


def test_glamour_at_no_health_leaves_a_changeling_knocked_out():
    changeling = Subject("crossover", "changeling")
    changeling.do("hit", successes=9, type="chimerical")
    changeling.do("give_glamour")
    assert changeling.condition.status == "knocked_out"


@pytest.mark.parametrize(("source", "final"), [("cold_iron", True), ("silver", False)])
def test_a_death_after_cold_iron_would_be_final(source, final):
    changeling = Subject("crossover", "changeling")
    changeling.do("hit", successes=9, type="lethal", source=source)
    assert ("no rebirth" in changeling.condition.death_note) == final


@pytest.mark.parametrize(("lasting", "derangements"), [(True, 1), (False, 0)])
def test_flaying_deranges_only_where_the_stakes_allow_lasting_harm(lasting, derangements):
    mage = Subject("crossover", "mage")
    for _ in range(3):
        mage.take(mage.game.blow(mage.weapon("Soul attack"), 4, 2, lasting=lasting))
    assert (mage.wounds(), len(mage.condition.derangements)) == ({"bashing": 2}, derangements)


def test_mental_defence_falls_with_the_pools_to_a_flat_one():
    mage = Subject("crossover", "mage", armour=5)
    request = mage.game.defence_request(mage.weapon("Mental attack"))
    scores = []
    for successes in (0, 3, 1):
        mage.do("mental_hit", successes=successes)
        scores.append(mage.answer(request, [10]).score)
    assert scores == [14, 11, 1]


@pytest.mark.parametrize(("face", "successes"), [(7, 0), (8, 1), (11, 4)])
def test_meeting_a_difficulty_is_one_success_and_each_point_over_another(face, successes):
    roll = Subject("crossover", "mortal", strength=3, craft=2).roll([face], "strength", "craft", bonus=1, difficulty=14)
    assert roll.score == successes


@pytest.mark.parametrize(
    ("injury", "total"),
    [("muted", 21), ("one_eye", 10), ("both_eyes", 12), ("one_leg", 19), ("both_arms", 2), ("disabled", 13)],
)
def test_injuries_bear_on_a_defence_by_themselves(injury, total):
    mortal = Subject("crossover", "mortal", dexterity=3, athletics=2, armour=4)
    mortal.do("injure", injury=injury)
    assert mortal.answer(mortal.game.defence_request(mortal.weapon("Blade")), [12]).score == total


def test_an_override_lets_the_wounds_decide_the_status():
    vampire = Subject("crossover", "vampire")
    vampire.do("override", lethal=7)
    assert vampire.condition.status == "torpor"
    vampire.do("override", lethal=2)
    assert (vampire.condition.status, vampire.wounds()) == ("active", {"lethal": 2})
    vampire.do("override", status="knocked_out")
    vampire.wait(60)
    assert vampire.condition.status == "knocked_out"


def test_an_objects_health_is_exact_before_it_rounds_up():
    sizes = (Decimal("1.2"), Decimal("1.21"))
    assert [OBJECTS.faced(Thing("graphene", size)).health for size in sizes] == [6, 7]


def test_striking_a_bane_touches_it_even_without_a_mark():
    struck = OBJECTS.strike(Thing("silver", 3), {"type": "lethal"}, 9, "werewolf")
    assert (struck.thing.damage, struck.touch) == (0, {"do": "touch", "source": "silver"})
    werewolf = Subject("crossover", "werewolf")
    assert (werewolf.take(struck.touch).prompts, werewolf.pools["gnosis"]) == (("breed_form",), 2)


@pytest.mark.parametrize(("building", "offers"), [(False, "ask_owner"), (True, "")])
def test_only_an_owner_can_be_asked_to_allow_destruction(building, offers):
    with pytest.raises(Refused) as refusal:
        OBJECTS.strike(Thing("glass", building=building, owner="absent"), {"type": "bashing"}, 1, "mortal")
    assert refusal.value.offers == offers


def test_the_broken_can_be_repaired_but_not_the_destroyed():
    assert OBJECTS.repair(Thing("wood", damage=Fraction(2, 3))) == Thing("wood")
    with pytest.raises(Refused, match="cannot be repaired"):
        OBJECTS.repair(Thing("wood", damage=Fraction(1)))


def test_magical_metals_have_few_owners():
    sheets = (Sheet("mage"), Sheet("demon"), Sheet("mortal", flags=frozenset({"earthbound_thrall"})), Sheet("vampire"))
    assert [OBJECTS.may_own("syir", sheet) for sheet in sheets] == [True, True, True, False]
