import pytest

from characters.queries.replay import replay
from combat.actions.defeats import compromise, death
from combat.actions.undo import undo_entry
from combat.models import Ending
from rules import history
from rules.explanation import Refused
from scenes.models import Stakes
from tests.combat.beating import fell, fresh, offer, set_stakes, wound


def hit(successes, kind="lethal", **more):
    return {"do": "hit", "successes": successes, "type": kind, **more}


def test_undoing_the_hit_that_caused_torpor_leaves_wounds_and_timers_as_if_it_never_landed(table, wait):
    set_stakes(table, Stakes.KILL)
    wound(table, table.vera, hit(3))
    blow = wound(table, table.vera, hit(9), victor=table.milo)
    defeat = table.vera.defeats.get()
    offer(table, defeat, by=table.bob)
    wait(minutes=90)
    assert table.health(table.vera).condition.status == "torpor"

    undo_entry(table.st, entry=blow, reason="Wrong target")

    health = table.health(table.vera)
    assert (health.condition.status, health.condition.tracks[0].left, health.paused) == ("active", 5, False)
    assert [timer.seconds for timer in health.condition.timers] == [30 * 60]
    assert (fresh(defeat).ending, fresh(blow).struck, blow.log_entries.get().struck) == (Ending.VOID, True, True)
    assert table.vera.snapshot == history.dump(health.rules, replay(table.campaign, table.vera).snapshot)


def test_undo_gives_back_what_a_bane_cost(table):
    table.milo.species = "werewolf"
    table.milo.save()
    wound(table, table.milo, {"do": "set_pool", "pool": "gnosis", "value": 4})
    undo_entry(table.st, entry=wound(table, table.milo, hit(2, source="silver")), reason="It was steel")
    assert {pool.key: pool.value for pool in table.health(table.milo).condition.pools}["gnosis"] == 4


def test_undoing_the_blow_takes_back_its_compromise(table):
    defeat = fell(table)
    compromise.pick_option(table.bob, defeat=defeat, offer_id=offer(table, defeat, by=table.st).pk, number=0)
    undo_entry(table.st, entry=defeat.blow, reason="A mistake")
    assert (fresh(defeat).ending, table.health(table.milo).condition.injuries) == (Ending.VOID, ())


def test_undoing_an_earlier_wound_voids_a_defeat_that_depended_on_it(table):
    set_stakes(table, Stakes.KILL)
    first = wound(table, table.milo, hit(4, "bashing"))
    wound(table, table.milo, hit(3, "bashing"), victor=table.vera)
    undo_entry(table.st, entry=first, reason="A mistake")
    assert (table.milo.defeats.get().ending, table.health(table.milo).condition.tracks[0].left) == (Ending.VOID, 4)


def test_an_undo_can_be_undone(table):
    blow = wound(table, table.milo, hit(2))
    undo_entry(table.st, entry=undo_entry(table.st, entry=blow, reason="Oops"), reason="It did land")
    assert (fresh(blow).struck, table.health(table.milo).condition.tracks[0].left) == (False, 4)


def test_a_changed_house_rule_does_not_rewrite_the_past_on_replay(table):
    wound(table, table.vera, hit(3, source="bullet"))
    table.campaign.house_rules = ["bullets_bruise_the_tough"]
    table.campaign.save()
    undo_entry(table.st, entry=wound(table, table.vera, hit(1)), reason="A mistake")
    assert table.health(table.vera).condition.tracks[0].left == 4


def test_undo_is_for_storytellers_once_and_with_a_reason(table):
    blow = wound(table, table.milo, hit(2))
    with pytest.raises(Refused, match="Only a storyteller"):
        undo_entry(table.narrator, entry=blow, reason="Oops")
    with pytest.raises(Refused, match="reason"):
        undo_entry(table.st, entry=blow, reason=" ")
    undo_entry(table.st, entry=blow, reason="Oops")
    with pytest.raises(Refused, match="already been undone"):
        undo_entry(table.st, entry=blow, reason="Oops")


def test_undo_is_no_way_round_a_death(table):
    defeat = fell(table, table.thug)
    death.kill_npc(table.st, defeat=defeat, reason="Bled out")
    with pytest.raises(Refused, match="Reverse the death first"):
        undo_entry(table.st, entry=defeat.blow, reason="Oops")


def test_an_undo_says_beforehand_and_afterwards_which_later_entries_change(table, visit):
    first = wound(table, table.milo, hit(7, "bashing"))
    wound(table, table.milo, hit(2))
    change = "A blow: “No damage” becomes “3 lethal”"
    assert change in visit(table.st).get(table.url(f"ledger/{first.pk}/undo/")).text
    assert undo_entry(table.st, entry=first, reason="A mistake").steps == [[change, ""]]
    assert change in visit(table.bob).get(table.milo.get_absolute_url()).text
