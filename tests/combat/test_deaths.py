import re
from pathlib import Path

import pytest

from campaigns.models import DeathPolicy, Role
from characters.actions.approval import hand_over
from characters.models import Stage
from combat.actions.defeats import compromise, death, review, victory
from combat.models import Ending, Grounds, Turn
from rules.explanation import Refused
from scenes.actions.safety import pause_scene
from scenes.actions.scenes import close_scene
from scenes.actions.seats import leave_seat, take_seat
from scenes.models import Stakes
from tests.combat.beating import declined, doom, fell, fresh, offer, wound
from tests.factories import CharacterFactory, MemberFactory


@pytest.fixture
def doomed(table):
    return doom(table)


def refused(actor, defeat, why):
    with pytest.raises(Refused, match=why):
        death.approve_death(actor, defeat=defeat)
    assert fresh(defeat.loser).died_at is None


def promote(member):
    member.role = Role.STORYTELLER
    member.save()


def test_an_approved_death_is_recorded_and_freezes_the_sheet(table, doomed):
    record = death.approve_death(table.st, defeat=doomed)
    assert (record.grounds, record.approver, doomed.ending) == (Grounds.COUP_DE_GRACE, table.st, Ending.DEATH)
    assert set(record.witnesses.all()) == {table.vera, table.thug}
    assert table.health(table.milo).cannot_act == "Milo is dead."
    with pytest.raises(Refused, match="frozen"):
        wound(table, table.milo, {"do": "heal", "type": "bashing", "points": 1})
    with pytest.raises(Refused, match="already ended"):
        death.approve_death(table.st, defeat=doomed)


def test_no_coup_de_grace_without_a_storyteller(table):
    with pytest.raises(Refused, match="needs a storyteller present"):
        victory.declare_coup_de_grace(table.ann, defeat=fell(table))


def test_no_coup_de_grace_below_kill_stakes(table):
    take_seat(table.st, scene=table.scene)
    with pytest.raises(Refused, match="needs kill stakes"):
        victory.declare_coup_de_grace(table.ann, defeat=fell(table, stakes=Stakes.INJURY))


def test_a_storyteller_who_left_cannot_approve(table, doomed):
    leave_seat(table.st, scene=table.scene)
    refused(table.st, doomed, "not present")


def test_an_idle_storyteller_must_say_still_here(table, doomed, wait):
    wait(minutes=16)
    refused(table.st, doomed, "not present")
    take_seat(table.st, scene=table.scene)
    assert death.approve_death(table.st, defeat=doomed).approver == table.st


def test_another_storytellers_presence_does_not_count(table, doomed):
    refused(MemberFactory(campaign=table.campaign, role=Role.STORYTELLER), doomed, "not present")


def test_a_narrator_cannot_approve(table, doomed):
    refused(table.narrator, doomed, "Only a storyteller")


def test_the_victors_player_approves_only_when_no_storyteller_is_without_a_stake(table, doomed):
    promote(table.ann)
    take_seat(table.ann, scene=table.scene)
    refused(table.ann, doomed, "another storyteller")
    table.st.role = Role.PLAYER
    table.st.save()
    assert death.approve_death(table.ann, defeat=doomed).approver_had_stake is True


def test_options_that_the_loser_could_not_pick_do_not_count(table):
    table.milo.flags = ["ambidextrous"]
    table.milo.save()
    defeat = fell(table)
    declined(table, defeat, "muted", "one_arm", "both_arms")
    take_seat(table.st, scene=table.scene)
    victory.declare_coup_de_grace(table.ann, defeat=defeat)
    refused(table.st, defeat, "two different injuries")


def test_a_new_player_is_not_bound_by_the_last_ones_consent(table, doomed):
    table.milo.player = MemberFactory(campaign=table.campaign)
    table.milo.save(update_fields=["player"])
    refused(table.st, doomed, "never agreed")


def test_the_storyteller_policy_binds_once_accepted_but_never_on_silence(table, wait):
    table.campaign.death_policy = DeathPolicy.STORYTELLER
    table.campaign.save()
    defeat = death.declare_extreme_circumstance(table.st, character=table.milo, scene=table.scene, reason="A bomb")
    take_seat(table.st, scene=table.scene)
    refused(table.st, defeat, "never agreed")
    table.bob.accepted_policy = DeathPolicy.STORYTELLER
    table.bob.save()
    offer(table, defeat, by=table.st)
    wait(days=30)
    take_seat(table.st, scene=table.scene)
    refused(table.st, defeat, "silence never leads to death")


def test_a_player_asks_for_a_death_outside_any_scene(table):
    with pytest.raises(Refused, match="own player"):
        death.accept_death(table.st, character=table.milo)
    defeat = death.accept_death(table.bob, character=table.milo)
    refused(table.st, defeat, "not present")
    death.attend(table.st, defeat=defeat)
    assert death.approve_death(table.st, defeat=defeat).grounds == Grounds.ASKED


def test_taking_the_request_back_frees_the_character(table):
    defeat = death.accept_death(table.bob, character=table.milo)
    death.take_back_acceptance(table.bob, defeat=defeat)
    assert (defeat.ending, table.health(table.milo).cannot_act) == (Ending.SPARED, "")


def test_a_refused_death_stays_barred_and_the_defeat_goes_on(table, doomed):
    death.refuse_death(table.st, defeat=doomed, reason="Not tonight")
    assert (doomed.ending, doomed.turn) == ("", Turn.STALLED)
    refused(table.st, doomed, "barred")


def test_an_npc_dies_in_one_step_unless_it_was_taken_from_a_player(table):
    table.thug.former_player = table.bob
    table.thug.save()
    defeat = fell(table, table.thug)
    with pytest.raises(Refused, match="protected"):
        death.kill_npc(table.st, defeat=defeat, reason="Bled out")
    table.thug.former_player = None
    table.thug.save(update_fields=["former_player"])
    assert death.kill_npc(table.st, defeat=defeat, reason="Bled out").character == table.thug


def test_one_appeal_heard_by_another_storyteller(table, doomed):
    other = MemberFactory(campaign=table.campaign, role=Role.STORYTELLER)
    record = death.approve_death(table.st, defeat=doomed)
    review.appeal_death(table.bob, death=record, reason="I was confused")
    with pytest.raises(Refused, match="another storyteller"):
        review.uphold_death(table.st, death=record, reason="It stands")
    review.uphold_death(other, death=record, reason="It stands")
    with pytest.raises(Refused, match="only once"):
        review.appeal_death(table.bob, death=record, reason="Please")


def test_a_reversal_restores_the_character_as_they_fell_and_keeps_both_entries(table, doomed, wait):
    record = death.approve_death(table.st, defeat=doomed)
    wait(days=3)
    review.reverse_death(table.st, death=record, reason="Wrong stakes")
    assert (table.health(table.milo).condition.tracks[0].left, table.milo.died_at) == (0, None)
    wait(hours=1, seconds=2)
    assert table.health(table.milo).cannot_act == ""
    assert [entry.text for entry in table.scene.entries.order_by("seq")][-2:] == [
        "Sam approves the death of Milo.",
        "Sam reverses the death of Milo: Wrong stakes",
    ]


def test_only_the_approval_and_the_reversal_write_a_time_of_death():
    root = Path(death.__file__).parents[3]
    writes = re.compile(r"\.died_at(, [\w.]+)? = |(update|create)\([^)]*died_at=")
    apps = ("nightledger", "combat", "scenes", "characters", "campaigns", "accounts")
    found = {path.name for app in apps for path in (root / app).rglob("*.py") if writes.search(path.read_text())}
    assert found == {"death.py", "review.py"}


def test_a_scene_closes_after_a_death_in_it(table, doomed):
    death.approve_death(table.st, defeat=doomed)
    close_scene(table.st, scene=table.scene)
    assert table.scene.closed_at is not None


def test_a_storyteller_cannot_shed_a_stake_by_giving_the_victor_away(table, doomed):
    promote(table.ann)
    with pytest.raises(Refused, match="has beaten somebody"):
        hand_over(table.ann, character=table.vera, to=None)


def test_no_death_is_approved_while_the_scene_is_paused(table, doomed):
    pause_scene(table.bob, scene=table.scene)
    refused(table.st, doomed, "paused")


def test_asking_for_death_before_the_blow_is_no_way_out_of_the_stakes(table):
    death.accept_death(table.bob, character=table.milo)
    defeat = fell(table, stakes=Stakes.INJURY)
    death.take_back_acceptance(table.bob, defeat=defeat)
    assert (defeat.ending, defeat.turn) == ("", Turn.VICTOR)
    assert (defeat.victor, defeat.stakes, defeat.scene) == (table.vera, Stakes.INJURY, table.scene)


def test_accepting_death_and_taking_it_back_leaves_the_offer_and_its_deadline(table, wait):
    defeat = fell(table, stakes=Stakes.INJURY)
    offer(table, defeat)
    wait(hours=71)
    assert death.accept_death(table.bob, character=table.milo).turn == Turn.DEATH
    death.take_back_acceptance(table.bob, defeat=defeat)
    wait(hours=2)
    compromise.impose_injury(table.st, defeat=defeat, injury="muted")
    assert defeat.ending == Ending.COMPROMISE


def test_a_draft_cannot_die(table):
    draft = CharacterFactory(player=table.bob, stage=Stage.DRAFT)
    with pytest.raises(Refused, match="never been in play"):
        death.accept_death(table.bob, character=draft)
    with pytest.raises(Refused, match="never been in play"):
        death.declare_extreme_circumstance(table.st, character=draft, scene=None, reason="A bomb")


def test_a_refusal_and_an_appeal_each_need_a_reason(table, doomed):
    with pytest.raises(Refused, match="Give a reason"):
        death.refuse_death(table.st, defeat=doomed, reason=" ")
    with pytest.raises(Refused, match="Give a reason"):
        review.appeal_death(table.bob, death=death.approve_death(table.st, defeat=doomed), reason=" ")


def test_no_extreme_circumstance_in_a_closed_scene(table):
    close_scene(table.st, scene=table.scene)
    with pytest.raises(Refused, match="closed"):
        death.declare_extreme_circumstance(table.st, character=table.milo, scene=table.scene, reason="A bomb")
