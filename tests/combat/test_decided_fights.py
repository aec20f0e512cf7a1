import pytest

from combat.actions.defeats import compromise, death, victory
from combat.actions.fights.hazards import apply_hazard
from combat.models import FightEnding
from scenes.actions.scenes import close_scene
from scenes.models import Stakes
from tests.combat.beating import fresh, offer, wound
from tests.combat.fighting import hide, hit, read, start, weapon

KNOCKOUT = {"do": "hit", "successes": 10, "type": "bashing"}
OVER = "The fight is over: nobody was left to fight."


def spare(table, defeat):
    victory.spare(table.ann, defeat=defeat)


def injure(table, defeat):
    compromise.pick_option(table.bob, defeat=defeat, offer_id=offer(table, defeat).pk, number=0)
    compromise.approve_compromise(table.st, defeat=defeat)


def kill(table, defeat):
    death.accept_death(table.bob, character=table.milo)
    death.attend(table.st, defeat=defeat)
    death.approve_death(table.st, defeat=defeat)


def beat_milo(table):
    wound(table, table.milo, KNOCKOUT, table.vera)
    return table.milo.defeats.get()


@pytest.mark.parametrize("settle", [spare, injure, kill])
def test_a_fight_of_two_ends_with_the_losers_defeat(table, settle):
    fight, defeat = start(table), beat_milo(table)
    assert fresh(fight).ending == ""
    settle(table, defeat)
    assert (fresh(fight).ending, table.health(table.vera).paused) == (FightEnding.DESERTED, False)
    close_scene(table.st, scene=table.scene)
    assert read(table, table.ann).count(OVER) == 1


def test_a_knockout_with_nothing_at_stake_ends_it_at_once(table):
    start(table, Stakes.HARMLESS)
    hit(table, table.vera, table.milo, 12)
    assert (table.milo.fighters.get().fight.attacks.get().result, read(table, table.ann).count(OVER)) == ("landed", 1)


@pytest.mark.parametrize("hidden", [False, True])
def test_it_goes_on_while_two_are_standing(table, hidden):
    fight = start(table, others=[table.thug])
    if hidden:
        hide(table.thug)
    spare(table, beat_milo(table))
    assert fresh(fight).ending == ""


def test_it_waits_for_the_last_open_defeat(table):
    fight = start(table, others=[table.thug])
    wound(table, table.thug, KNOCKOUT, table.vera)
    spare(table, beat_milo(table))
    assert fresh(fight).ending == ""
    spare(table, table.thug.defeats.get())
    assert fresh(fight).ending == FightEnding.DESERTED


def test_a_hazard_that_ends_the_fight_can_still_be_answered_by_the_next_that_it_reaches(table):
    fight = start(table, Stakes.HARMLESS, others=[table.thug])
    wound(table, table.milo, KNOCKOUT, table.vera)
    fall = {"hazard": weapon(table, "Fall"), "targets": [table.thug, table.vera], "amount": 10}
    _, on_vera = apply_hazard(table.st, scene=table.scene, **fall)
    assert (fresh(fight).ending, on_vera.fight, on_vera.result) == (FightEnding.DESERTED, None, "")
