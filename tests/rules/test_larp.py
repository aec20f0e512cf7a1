import pytest

from rules.condition import Timer
from rules.explanation import Refused
from tests.rules.subjects import Subject


def test_any_defence_is_a_miss():
    mage = Subject("larp", "mage")
    dealt = [mage.take(mage.game.blow(mage.weapon("Club"), 1, defence)).dealt for defence in (1, 0)]
    assert dealt == [0, 1]


def test_only_a_storytellers_magic_does_more_than_one_level():
    mage = Subject("larp", "mage", stamina=5)
    with pytest.raises(Refused, match="Only a storyteller"):
        mage.take(mage.game.exposure(mage.weapon("Forces, lethal"), 2))
    working = mage.weapon("Great working of Forces")
    mage.take(mage.game.exposure(working, 2))
    assert (mage.game.storyteller_only(working), mage.wounds(track=1)) == (True, {"lethal": 2})


def test_the_unconscious_see_their_hour_and_are_safe_from_a_coup_de_grace():
    mage = Subject("larp", "mage", stamina=0)
    mage.do("hit", type="bashing")
    mage.wait(600)
    condition = mage.condition
    assert (condition.down, condition.helpless, condition.timers) == (True, False, (Timer("Wakes", 3000),))


def test_a_killing_blow_is_refused_with_the_offer_of_a_coup_de_grace():
    mage = Subject("larp", "mage", stamina=0)
    mage.do("heavy_hit", type="lethal", levels=3, source="sphere")
    assert (mage.condition.helpless, mage.condition.faces_death) == (True, False)
    with pytest.raises(Refused) as refusal:
        mage.do("hit", type="lethal")
    assert refusal.value.offers == "coup_de_grace"


def test_the_end_of_a_game_leaves_lethal_wounds_for_magic():
    mage = Subject("larp", "mage", stamina=5, armour=3)
    for column in ("bashing", "bashing", "lethal", "lethal", "lethal"):
        mage.do("hit", type=column)
    mage.do("end_game")
    assert [track.left for track in mage.condition.tracks] == [6, 2, 1, 1]
    mage.do("heal", type="lethal", levels=9)
    assert mage.condition.rough == "unhurt"
