"""Two people at once get exactly one valid outcome, on either database."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from threading import Barrier

import pytest
from django.db import IntegrityError, connection
from django.test import Client

from campaigns.actions.founding import found_campaign
from campaigns.actions.members import leave_campaign
from campaigns.actions.notify import tell
from campaigns.locking import locked
from campaigns.models import Member, Role
from characters.actions.experience import approve_spend, award_experience, request_spend
from characters.models import Character
from characters.queries.replay import replay
from combat.actions.defeats import compromise, death, victory
from combat.actions.fights.answers import let_land
from combat.actions.fights.attacks import make_attack
from combat.actions.fights.strokes import Dice
from combat.models import Attack, Defeat, Ending
from rules import history
from scenes.actions.seats import leave_seat, take_seat
from scenes.models import Scene, Stakes
from tests.combat.beating import doom, fell, fresh, offer, set_stakes
from tests.combat.fighting import lost, weapon
from tests.factories import MemberFactory, SceneFactory
from tests.proofs.racing import DONE, PATIENCE, REFUSED, race
from tests.table import lay_table

pytestmark = pytest.mark.django_db(transaction=True)


def by(member, action, **given):
    """The action, with its own copies of everything, read before the race as a page's would be."""
    own = {
        name: type(value).objects.get(pk=value.pk) if hasattr(value, "pk") else value for name, value in given.items()
    }
    return partial(action, Member.objects.get(pk=member.pk), **own)


def second_storyteller(table, role=Role.STORYTELLER):
    return MemberFactory(campaign=table.campaign, role=role)


def offered_after_asking_for_death(table):
    """The only time at which both a pick and a death are open."""
    defeat = fell(table)
    made = offer(table, defeat)
    death.accept_death(table.bob, character=table.milo)
    take_seat(table.st, scene=table.scene)
    pick = by(table.bob, compromise.pick_option, defeat=defeat, offer_id=made.pk, number=0)
    return defeat, pick, by(table.st, death.approve_death, defeat=defeat)


def fate(defeat):
    defeat = Defeat.objects.get(pk=defeat.pk)
    return defeat.ending, defeat.death_barred, bool(defeat.loser.died_at), defeat.loser.deaths.count()


def a_pick_just_before_the_death_is_approved(table):
    defeat, pick, approve = offered_after_asking_for_death(table)
    assert race(pick, approve) == (DONE, REFUSED)
    assert fate(defeat) == ("", True, False, 0)


def a_pick_just_after_the_death_is_approved(table):
    defeat, pick, approve = offered_after_asking_for_death(table)
    assert race(approve, pick) == (DONE, REFUSED)
    assert fate(defeat) == (Ending.DEATH, False, True, 1)


def sparing_just_before_the_death_is_approved(table):
    defeat = doom(table)
    spare, approve = by(table.ann, victory.spare, defeat=defeat), by(table.st, death.approve_death, defeat=defeat)
    assert race(spare, approve) == (DONE, REFUSED)
    assert fate(defeat) == (Ending.SPARED, False, False, 0)


def two_storytellers_approve_a_death(table):
    defeat, other = doom(table), second_storyteller(table)
    take_seat(other, scene=table.scene)
    assert race(*(by(each, death.approve_death, defeat=defeat) for each in (other, table.st))) == (DONE, REFUSED)
    assert (fate(defeat), table.milo.deaths.get().approver) == ((Ending.DEATH, False, True, 1), other)


def two_storytellers_approve_a_compromise(table):
    defeat = fell(table)
    compromise.pick_option(table.bob, defeat=defeat, offer_id=offer(table, defeat).pk, number=0)
    both = (by(each, compromise.approve_compromise, defeat=defeat) for each in (second_storyteller(table), table.st))
    assert race(*both) == (DONE, REFUSED)
    assert table.milo.ledger.filter(cause="A compromise").count() == 1


def the_storyteller_leaves_just_before_approving(table):
    defeat = doom(table)
    leave, approve = by(table.st, leave_seat, scene=table.scene), by(table.st, death.approve_death, defeat=defeat)
    assert race(leave, approve) == (DONE, REFUSED)
    assert fate(defeat) == ("", False, False, 0)


def the_storyteller_leaves_while_approving(table):
    defeat = doom(table)
    leave, approve = by(table.st, leave_seat, scene=table.scene), by(table.st, death.approve_death, defeat=defeat)
    assert race(approve, leave) == (DONE, DONE)
    assert list(table.scene.entries.order_by("seq").values_list("text", flat=True))[-2:] == [
        "Sam approves the death of Milo.",
        "Sam leaves the storyteller's seat.",
    ]


def two_hits_at_once_from_two_scenes(table):
    set_stakes(table, Stakes.KILL)
    alley = SceneFactory(opened_by=table.st, standing_stakes=Stakes.KILL, cast=[table.milo, table.thug])
    blow = {"target": table.milo, "weapon": weapon(table, "Fists and feet"), "dice": Dice(4)}
    make_attack(table.ann, scene=table.scene, attacker=table.vera, **blow)
    make_attack(table.st, scene=alley, attacker=table.thug, **blow)
    assert race(*(by(table.bob, let_land, attack=each) for each in Attack.objects.order_by("id"))) == (DONE, DONE)
    assert lost(table, table.milo) == {"bashing": 7}
    assert list(table.milo.defeats.values_list("victor", "scene")) == [(table.thug.pk, alley.pk)]
    assert table.milo.snapshot == history.dump(table.campaign.rules, replay(table.campaign, table.milo).snapshot)


def the_same_experience_is_spent_twice(table):
    award_experience(table.st, characters=[table.vera], amount=20, reason="The Docks")
    spends = [
        request_spend(table.ann, character=table.vera, purchase=f"trait:{skill}:0", cost=3)
        for skill in ("brawl", "melee")
    ]
    assert race(*(by(table.st, approve_spend, spend=each, cost=20) for each in spends)) == (DONE, REFUSED)
    vera = Character.objects.get(pk=table.vera.pk)
    assert (vera.experience, vera.traits["brawl"], vera.traits["melee"]) == (0, 1, 0)


def the_same_form_is_sent_twice(table):
    form, answers = {"voice": table.vera.pk, "text": "She leaps.\n/roll strength", "request_key": "once"}, []

    def sender():
        client = Client(headers={"HX-Request": "true"})
        client.force_login(table.ann.user)
        return lambda: answers.append(client.post(f"{table.scene.get_absolute_url()}post/", form).status_code)

    race(sender(), sender())
    assert answers == [204, 204]
    assert list(Scene.objects.get().entries.order_by("seq").values_list("kind", flat=True)) == ["speech", "roll"]


def both_head_storytellers_leave(table):
    other = second_storyteller(table, Role.HEAD)
    assert race(by(table.st, leave_campaign), by(other, leave_campaign)) == (DONE, REFUSED)
    assert list(table.campaign.members.active().filter(role=Role.HEAD)) == [other]


every_race = pytest.mark.parametrize(
    "run_race",
    [
        a_pick_just_before_the_death_is_approved,
        a_pick_just_after_the_death_is_approved,
        sparing_just_before_the_death_is_approved,
        two_storytellers_approve_a_death,
        two_storytellers_approve_a_compromise,
        the_storyteller_leaves_just_before_approving,
        the_storyteller_leaves_while_approving,
        two_hits_at_once_from_two_scenes,
        the_same_experience_is_spent_twice,
        the_same_form_is_sent_twice,
        both_head_storytellers_leave,
    ],
)


@every_race
def test_a_race_has_one_valid_outcome(run_race):
    run_race(lay_table())


@pytest.mark.slow
@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite's write lock cannot be taken away")
@every_race
def test_each_race_goes_wrong_without_the_lock(run_race, monkeypatch):
    monkeypatch.setattr(type(connection.features), "has_select_for_update", False)
    with pytest.raises((AssertionError, IntegrityError)):
        run_race(lay_table())


def test_two_campaigns_that_tell_the_same_people_in_opposite_orders_do_not_deadlock():
    """Each holds its own campaign's lock, so only the people's rows stand between them."""
    table = lay_table()
    elsewhere = found_campaign(table.st.user, name="Elsewhere", ruleset="v5", death_policy="consent").campaign
    there = [MemberFactory(campaign=elsewhere, user=each.user) for each in (table.bob, table.ann)]
    halfway = Barrier(2 if connection.vendor == "postgresql" else 1)  # SQLite lets only one in at a time.

    def tell_both(people):
        with closing(connection), locked(people[0].campaign_id):
            tell(people[:1], "other", "News", "/")
            halfway.wait(PATIENCE)
            tell(people[1:], "other", "News", "/")

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(tell_both, [[table.ann, table.bob], there]))
    assert [fresh(each.user).unread for each in (table.ann, table.bob)] == [2, 2]
