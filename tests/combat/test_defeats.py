import pytest

from accounts.models import Kind
from combat.actions.defeats import compromise, victory
from combat.actions.defeats.sweep import settle_defeats
from combat.models import Ending, Turn
from rules.explanation import Refused
from scenes.actions.seats import take_seat
from scenes.models import Stakes
from tests.combat.beating import fell, fresh, offer, wound


@pytest.mark.parametrize("stakes", [None, Stakes.HARMLESS])
def test_with_nothing_lasting_at_stake_the_loser_is_spared_at_once(table, stakes):
    assert fell(table, stakes=stakes).ending == Ending.SPARED
    assert table.health(table.milo).condition.status == "knocked_out"


def test_stakes_that_the_player_never_agreed_to_do_not_bind(table):
    defeat = fell(table, agreed=False)
    assert (defeat.stakes, defeat.ending) == (None, Ending.SPARED)


def test_facing_death_keeps_a_harmless_defeat_open_for_a_storyteller(table):
    table.milo.species = "chimera"
    table.milo.save()
    wound(table, table.milo, {"do": "hit", "successes": 10, "type": "chimerical"})
    defeat = table.milo.defeats.get()
    assert (defeat.ending, defeat.turn, table.health(table.milo).kept_down) == ("", Turn.DEATH, True)
    assert table.milo.died_at is None


def test_a_later_blow_opens_no_second_defeat(table):
    defeat = fell(table)
    assert fell(table) == defeat


@pytest.mark.parametrize("who", ["ann", "st"])
def test_the_victor_or_a_storyteller_spares_and_it_heals_nothing(table, who):
    defeat = fell(table)
    victory.spare(getattr(table, who), defeat=defeat)
    assert (defeat.ending, table.health(table.milo).rough, table.milo.defeated) == (Ending.SPARED, "down", False)


@pytest.mark.parametrize("who", ["bob", "narrator"])
def test_nobody_else_spares(table, who):
    with pytest.raises(Refused, match="Only the victor or a storyteller"):
        victory.spare(getattr(table, who), defeat=fell(table))


def test_getting_up_before_the_victor_acts_spares(table, wait):
    defeat = fell(table)
    wait(hours=1, seconds=2)
    with pytest.raises(Refused, match="already ended: spared"):
        offer(table, defeat)
    settle_defeats()
    assert fresh(defeat).ending == Ending.SPARED


def test_once_the_victor_acts_the_loser_stays_down_and_unhealed(table, wait):
    offer(table, fell(table))
    wait(hours=48)
    health = table.health(table.milo)
    assert (health.condition.tracks[0].left, health.rough) == (0, "down")


def test_a_silent_victor_spares_and_healing_resumes_from_the_deadline_with_no_sweep(table, wait):
    defeat = fell(table)
    made = offer(table, defeat)
    compromise.decline_offer(table.bob, defeat=defeat, offer_id=made.pk, knowing_it_may_kill=True)
    wait(hours=75, seconds=5)
    assert table.health(table.milo).condition.tracks[0].left == 3
    settle_defeats()
    assert (fresh(defeat).ending, table.health(table.milo).condition.tracks[0].left) == (Ending.SPARED, 3)


def test_a_near_deadline_is_announced_once(table, wait):
    offer(table, fell(table))
    wait(hours=61)
    settle_defeats()
    settle_defeats()
    assert table.bob.user.notices.filter(kind=Kind.DEADLINE).count() == 1


def test_a_victory_is_claimed_and_the_loser_confirms(table):
    defeat = fell(table, victor=None)
    victory.claim_victory(table.ann, defeat=defeat, claimant=table.vera)
    with pytest.raises(Refused, match="Only the loser"):
        victory.answer_claim(table.ann, defeat=defeat, confirmed=True)
    with pytest.raises(Refused, match="Only the victor"):
        offer(table, defeat)
    victory.answer_claim(table.bob, defeat=defeat, confirmed=True)
    assert (defeat.victor, defeat.claimant) == (table.vera, None)


def test_a_call_reaches_the_storytellers_and_waits_until_one_is_present(table, wait):
    defeat = fell(table)
    victory.call_storyteller(table.ann, defeat=defeat)
    assert [notice.kind for notice in table.st.user.notices.all()] == [Kind.CALL]
    wait(days=5)
    settle_defeats()
    assert (fresh(defeat).turn, defeat.ending) == (Turn.CALLED, "")
    take_seat(table.st, scene=table.scene)
    settle_defeats()
    assert fresh(defeat).turn == Turn.VICTOR


def test_losing_to_a_claimant_who_risked_nothing_spares_at_once(table):
    defeat = fell(table, victor=None)
    table.vera.parts.update(agreed_stakes=None)
    victory.claim_victory(table.ann, defeat=defeat, claimant=table.vera)
    victory.answer_claim(table.bob, defeat=defeat, confirmed=True)
    assert (defeat.stakes, defeat.ending) == (Stakes.HARMLESS, Ending.SPARED)
