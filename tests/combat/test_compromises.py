import pytest

from campaigns.models import Role
from combat.actions.defeats import compromise, death, victory
from combat.actions.defeats.sweep import settle_defeats
from combat.models import Ending, Turn
from rules.explanation import Refused
from scenes.actions.seats import take_seat
from scenes.models import Stakes
from tests.combat.beating import declined, fell, fresh, offer, options


def injuries(table):
    return [injury.key for injury in table.health(table.milo).condition.injuries]


def pick(table, defeat, made, number=0):
    compromise.pick_option(table.bob, defeat=defeat, offer_id=made.pk, number=number)


def test_injuries_begin_only_when_a_storyteller_approves(table):
    defeat = fell(table)
    pick(table, defeat, offer(table, defeat), 1)
    assert (defeat.turn, defeat.death_barred, injuries(table)) == (Turn.APPROVAL, True, [])
    with pytest.raises(Refused, match="Only a storyteller"):
        compromise.approve_compromise(table.narrator, defeat=defeat)
    compromise.approve_compromise(table.st, defeat=defeat)
    assert (defeat.ending, injuries(table), table.health(table.milo).paused) == (Ending.COMPROMISE, ["one_arm"], False)


@pytest.mark.parametrize("who", ["ann", "st", "narrator"])
def test_only_the_loser_picks(table, who):
    defeat = fell(table)
    with pytest.raises(Refused, match="Only the loser"):
        compromise.pick_option(getattr(table, who), defeat=defeat, offer_id=offer(table, defeat).pk, number=0)


def test_an_offer_is_answered_once(table):
    defeat = fell(table)
    made = offer(table, defeat)
    pick(table, defeat, made)
    with pytest.raises(Refused, match="no longer waiting"):
        pick(table, defeat, made, 1)


def test_sending_back_keeps_death_barred(table):
    defeat = fell(table)
    take_seat(table.st, scene=table.scene)
    pick(table, defeat, offer(table, defeat))
    with pytest.raises(Refused, match="Give a reason"):
        compromise.send_back(table.st, defeat=defeat, reason=" ")
    compromise.send_back(table.st, defeat=defeat, reason="Too mild")
    assert defeat.turn == Turn.VICTOR
    with pytest.raises(Refused, match="barred"):
        victory.declare_coup_de_grace(table.ann, defeat=defeat)
    with pytest.raises(Refused, match="barred"):
        death.declare_extreme_circumstance(table.st, character=table.milo, scene=table.scene, reason="A bomb")


def test_the_offer_of_a_storyteller_with_no_stake_needs_no_second_approval(table):
    defeat = fell(table)
    pick(table, defeat, offer(table, defeat, by=table.st))
    assert (defeat.ending, injuries(table)) == (Ending.COMPROMISE, ["muted"])


def test_a_storyteller_with_a_stake_needs_another_to_approve(table):
    table.ann.role = Role.STORYTELLER
    table.ann.save()
    defeat = fell(table)
    pick(table, defeat, offer(table, defeat))
    with pytest.raises(Refused, match="another storyteller"):
        compromise.approve_compromise(table.ann, defeat=defeat)


def test_the_house_rule_turns_approval_off(table):
    table.campaign.house_rules = []
    table.campaign.save()
    defeat = fell(table)
    pick(table, defeat, offer(table, defeat))
    assert injuries(table) == ["muted"]


def test_an_injury_that_is_no_punishment_cannot_be_picked(table):
    table.milo.flags = ["ambidextrous"]
    table.milo.save()
    defeat = fell(table)
    with pytest.raises(Refused, match="Ambidextrous"):
        pick(table, defeat, offer(table, defeat), 1)


def test_one_counter_which_does_not_restart_the_answer_time(table, wait):
    defeat = fell(table)
    offer(table, defeat)
    deadline = defeat.answer_by
    wait(hours=10)
    compromise.counter_offer(table.bob, defeat=defeat, option=options("deafened")[0])
    compromise.answer_counter(table.ann, defeat=defeat, accepted=False)
    assert (defeat.turn, defeat.answer_by) == (Turn.LOSER, deadline)
    with pytest.raises(Refused, match="only once"):
        compromise.counter_offer(table.bob, defeat=defeat, option=options("one_leg")[0])


def test_an_accepted_counter_with_terms_and_a_derangement_takes_effect(table):
    defeat = fell(table)
    offer(table, defeat)
    option = {"injuries": ["disfigured"], "derangement": "Fear of mirrors", "terms": "Exile"}
    compromise.counter_offer(table.bob, defeat=defeat, option=option)
    with pytest.raises(Refused, match="Only the victor"):
        compromise.answer_counter(table.bob, defeat=defeat, accepted=True)
    compromise.answer_counter(table.ann, defeat=defeat, accepted=True)
    compromise.approve_compromise(table.st, defeat=defeat)
    assert (injuries(table), table.health(table.milo).condition.derangements) == (["disfigured"], ("Fear of mirrors",))
    assert table.milo.ledger.filter(reason="Exile").count() == 1


def test_after_silence_a_storyteller_picks_among_the_offered_injuries(table, wait):
    defeat = fell(table)
    offer(table, defeat)
    with pytest.raises(Refused, match="cannot be picked"):
        compromise.impose_injury(table.st, defeat=defeat, injury="muted")
    wait(hours=73)
    settle_defeats()
    assert fresh(defeat).turn == Turn.STALLED
    with pytest.raises(Refused, match="cannot be picked"):
        compromise.impose_injury(table.st, defeat=defeat, injury="disabled")
    compromise.impose_injury(table.st, defeat=defeat, injury="muted")
    assert injuries(table) == ["muted"]


def test_declining_at_injury_stakes_goes_to_a_storyteller(table):
    defeat = fell(table, stakes=Stakes.INJURY)
    declined(table, defeat)
    assert defeat.turn == Turn.STALLED


def test_declining_at_kill_stakes_needs_the_warning_accepted(table):
    defeat = fell(table)
    with pytest.raises(Refused, match="may kill Milo"):
        compromise.decline_offer(table.bob, defeat=defeat, offer_id=offer(table, defeat).pk, knowing_it_may_kill=False)


def test_a_campaigns_own_injury_can_be_offered(table):
    table.campaign.injuries.create(key="branded", name="Branded", tags=["social"], penalty=-1)
    defeat = fell(table)
    pick(table, defeat, offer(table, defeat, "branded", by=table.st))
    assert [injury.name for injury in table.health(table.milo).condition.injuries] == ["Branded"]


@pytest.mark.parametrize(
    "bad",
    [
        [],
        options("no_such"),
        options("muted") * 13,
        [{"injuries": ["muted"], "derangement": "Mania", "terms": ""}],
        [{"injuries": ["disfigured"], "derangement": "x" * 101, "terms": ""}],
        [{"injuries": [], "derangement": "", "terms": "x" * 1001}],
    ],
)
def test_a_malformed_offer_is_refused(table, bad):
    defeat = fell(table)
    with pytest.raises(Refused):
        compromise.offer_compromise(table.ann, defeat=defeat, options=bad)
    assert not defeat.offers.exists()


def test_a_storyteller_settles_an_npc_in_one_step(table):
    compromise.impose_injury(table.st, defeat=fell(table, table.thug), injury="one_leg")
    assert [injury.key for injury in table.health(table.thug).condition.injuries] == ["one_leg"]
