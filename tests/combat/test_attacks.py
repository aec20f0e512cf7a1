import pytest
from django.utils import timezone

from accounts.models import Kind
from campaigns.models import Role
from combat.actions.fights import answers, attacks, endings, stakes
from combat.actions.fights.hazards import apply_hazard
from combat.actions.fights.strokes import Dice
from combat.models import Attack, Result
from combat.queries.attacks import gist
from rules.explanation import Refused
from scenes.models import Stakes
from tests.combat.fighting import attack, hit, line_up, lost, notices, read, standing_stakes, start, weapon


@pytest.fixture
def brawl(table):
    standing_stakes(table, Stakes.INJURY)
    return table


@pytest.fixture
def v5(v5_table):
    start(v5_table)
    line_up(v5_table.vera, v5_table.milo)
    return v5_table


@pytest.fixture
def larp(larp_table):
    standing_stakes(larp_table, Stakes.KILL)
    return larp_table


def test_stakes_come_first(table):
    with pytest.raises(Refused, match=r"Stakes come first\. Start a fight"):
        attack(table, table.vera, table.milo, 3)
    start(table, agreed=False)
    with pytest.raises(Refused, match="Milo must join the fight"):
        attack(table, table.milo, table.vera, 3)


def test_an_attack_does_nothing_until_its_own_player_answers_and_only_once(brawl):
    blow = attack(brawl, brawl.vera, brawl.milo, 3, "Blade")
    assert (lost(brawl, brawl.milo), brawl.scene.entries.get().typed_in) == ({}, True)
    assert notices(brawl.bob) == ["Vera's attack on Milo waits for your answer, in The Docks."]
    for other in (brawl.ann, brawl.narrator):
        with pytest.raises(Refused, match="Only Milo's player or a storyteller"):
            answers.let_land(other, attack=blow)
    answers.let_land(brawl.bob, attack=blow)
    with pytest.raises(Refused, match="already been answered"):
        answers.let_land(brawl.st, attack=blow)
    assert lost(brawl, brawl.milo) == {"lethal": 4}


def test_a_rolled_contest_does_the_difference_of_the_totals(brawl):
    blow = answers.defend(
        brawl.bob, attack=attack(brawl, brawl.vera, brawl.milo, dice=Dice(bonus=20)), dice=Dice(bonus=-2)
    )
    totals = [roll["dice"][0]["face"] + added for roll, added in ((blow.roll, 22), (blow.defence_roll, 0))]
    assert [blow.score, blow.defence] == totals
    assert lost(brawl, brawl.milo) == {"bashing": min(totals[0] - totals[1], 7)}


def test_successes_from_elsewhere_are_not_met_with_a_d20(brawl):
    blow = attack(brawl, brawl.vera, brawl.milo, 3)
    with pytest.raises(Refused, match="type in your defence"):
        answers.defend(brawl.bob, attack=blow)
    answers.defend(brawl.bob, attack=blow, dice=Dice(3))
    assert (blow.result, brawl.milo.ledger.count()) == (Result.MISSED, 0)


def test_a_withdrawn_attack_cannot_land(brawl):
    blow = attack(brawl, brawl.vera, brawl.milo, 3)
    with pytest.raises(Refused, match="not been answered yet"):
        attack(brawl, brawl.vera, brawl.milo, 3)
    with pytest.raises(Refused, match="Only the attacker"):
        attacks.withdraw_attack(brawl.bob, attack=blow)
    attacks.withdraw_attack(brawl.ann, attack=blow)
    with pytest.raises(Refused, match="withdrawn"):
        answers.let_land(brawl.bob, attack=blow)


def test_an_answer_to_stakes_that_have_since_been_imposed_is_refused(v5):
    blow = attack(v5, v5.vera, v5.milo, 9)
    seen = gist(blow, Stakes.INJURY)
    stakes.change_stakes(v5.st, fight=blow.fight, stakes=Stakes.KILL, imposed=True)
    with pytest.raises(Refused, match="Look again"):
        answers.let_land(v5.bob, attack=blow, seen=seen)


@pytest.mark.parametrize(("at", "accepts", "derangements"), [(1, False, 0), (1, True, 1), (2, False, 1)])
def test_nothing_permanent_happens_at_no_lasting_harm_unless_accepted(table, at, accepts, derangements):
    start(table, at)
    hit(table, table.vera, table.milo, 4, "Soul attack")
    blow = attack(table, table.vera, table.milo, 1, "Soul attack")
    with pytest.raises(Refused, match="Only their own player"):
        answers.let_land(table.st, attack=blow, accept_lasting=True)
    answers.let_land(table.bob, attack=blow, accept_lasting=accepts)
    assert len(table.health(table.milo).condition.derangements) == derangements


def test_the_torpid_and_the_dead_cannot_attack(brawl):
    hit(brawl, brawl.milo, brawl.vera, 10, "Blade")
    with pytest.raises(Refused, match="torpor"):
        attack(brawl, brawl.vera, brawl.milo, 1)
    brawl.milo.died_at = timezone.now()
    brawl.milo.save(update_fields=["died_at"])
    with pytest.raises(Refused, match="Milo is dead"):
        attack(brawl, brawl.milo, brawl.thug)


def test_a_bane_prompts_the_player_even_when_a_storyteller_answers(brawl):
    answers.let_land(brawl.st, attack=attack(brawl, brawl.milo, brawl.vera, 1, "Burning torch"))
    assert notices(brawl.ann, Kind.ATTACKED)[-1] == f"Vera: {brawl.campaign.rules.prompts['rotschreck']}"
    assert notices(brawl.ann, Kind.RULING) == ["Sam has answered Milo's attack against Vera for you."]
    assert brawl.campaign.rulings.get().text == "Sam answers for Vera, in The Docks"


def test_a_storyteller_does_not_resolve_their_own_characters_attack(brawl):
    brawl.ann.role = Role.STORYTELLER
    brawl.ann.save()
    with pytest.raises(Refused, match="another storyteller"):
        answers.let_land(brawl.ann, attack=attack(brawl, brawl.vera, brawl.milo, 3))


@pytest.mark.parametrize(("amount", "wounds"), [(None, {"aggravated": 4}), (2, {"aggravated": 2})])
def test_a_storyteller_overrides_a_blows_type_or_amount_with_a_reason(brawl, amount, wounds):
    ruling = {"attack": attack(brawl, brawl.vera, brawl.milo, 3), "changes": {"type": "aggravated"}, "amount": amount}
    for actor, reason, refusal in ((brawl.bob, "Why not", "Only a storyteller"), (brawl.st, " ", "Give a reason")):
        with pytest.raises(Refused, match=refusal):
            answers.override_blow(actor, reason=reason, **ruling)
    blow = answers.override_blow(brawl.st, reason="A cursed ring", **ruling)
    assert (lost(brawl, brawl.milo), blow.wound.reason) == (wounds, "A cursed ring")
    assert "Sam overrides Vera's attack against Milo: A cursed ring" in read(brawl, brawl.bob)


def test_a_player_uses_only_what_they_carry_and_nothing_kept_for_storytellers(brawl):
    blade = weapon(brawl, "Blade")
    with pytest.raises(Refused, match="does not carry"):
        attacks.make_attack(brawl.ann, scene=brawl.scene, attacker=brawl.vera, target=brawl.milo, weapon=blade)
    blade.profile["storyteller_only"] = True
    blade.save()
    with pytest.raises(Refused, match="Only a storyteller can use"):
        attack(brawl, brawl.vera, brawl.milo, 1, "Blade")
    assert attack(brawl, brawl.thug, brawl.milo, 1, "Blade").means["name"] == "Blade"


@pytest.mark.parametrize(
    ("answer", "milo", "vera"),
    [(1, {"superficial": 2}, {}), (3, {"superficial": 1}, {"superficial": 2}), (6, {}, {"superficial": 3})],
)
def test_in_a_two_sided_contest_the_loser_takes_the_blow_and_a_tie_hurts_both(v5, answer, milo, vera):
    blow = attack(v5, v5.vera, v5.milo, 3)
    answers.strike_back(v5.bob, attack=blow, weapon=weapon(v5, "Knife", v5.milo), dice=Dice(answer))
    assert (lost(v5, v5.milo), lost(v5, v5.vera)) == (milo, {})
    for returned in Attack.objects.filter(result=""):
        with pytest.raises(Refused, match="already been rolled"):
            answers.defend(v5.ann, attack=returned)
        answers.let_land(v5.ann, attack=returned)
    assert lost(v5, v5.vera) == vera


def test_a_blow_struck_back_at_an_npc_lands_at_once(v5):
    blow = attack(v5, v5.thug, v5.milo, 1)
    answers.strike_back(v5.bob, attack=blow, weapon=weapon(v5, "Fists and feet"), dice=Dice(4))
    assert (lost(v5, v5.thug), Attack.objects.filter(result="").count()) == ({"superficial": 3}, 0)


def test_blood_surge_adds_dice_for_a_rouse_check_and_a_stand_in_cannot_spend_it(v5):
    surge = Dice(boosts=frozenset(each.key for each in v5.campaign.rules.boosts(*_state(v5, v5.vera))))
    assert len(attack(v5, v5.vera, v5.milo, dice=surge).roll["dice"]) == 4
    blow = attack(v5, v5.milo, v5.vera, 1)
    with pytest.raises(Refused, match="not yours"):
        answers.defend(v5.st, attack=blow, dice=surge)
    assert len(answers.defend(v5.ann, attack=blow, dice=surge).defence_roll["dice"]) == 4
    assert v5.vera.ledger.filter(event__do="rouse").count() == 2


def _state(table, character):
    health = table.health(character)
    return health.state, health.situation


def test_willpower_rerolls_an_attack_once(v5):
    blow = attack(v5, v5.milo, v5.vera)
    attacks.reroll_attack(v5.bob, attack=blow, positions=[0, 1])
    with pytest.raises(Refused, match="only once"):
        attacks.reroll_attack(v5.bob, attack=blow, positions=[0])
    assert (blow.score, lost(v5, v5.milo, track=1)) == (blow.roll["score"], {"superficial": 1})


def test_a_defender_may_see_losing_dice_and_reroll_before_the_blow_lands(v5):
    blow = answers.defend(v5.bob, attack=attack(v5, v5.vera, v5.milo, 5), look_first=True)
    assert (blow.result, lost(v5, v5.milo)) == ("", {})
    with pytest.raises(Refused, match="only until it is answered"):
        attacks.withdraw_attack(v5.ann, attack=blow)
    answers.reroll_defence(v5.bob, attack=blow, positions=[0])
    assert (lost(v5, v5.milo), lost(v5, v5.milo, track=1)) == ({"superficial": 5 - blow.defence}, {"superficial": 1})


def test_a_larp_blow_is_one_level_or_a_miss(larp):
    with pytest.raises(Refused, match="exactly one level"):
        attack(larp, larp.vera, larp.milo, 2)
    missed = answers.defend(larp.bob, attack=attack(larp, larp.vera, larp.milo))
    hit(larp, larp.vera, larp.milo)
    assert (missed.result, lost(larp, larp.milo)) == (Result.MISSED, {"bashing": 1})


def test_only_a_storyteller_calls_several_levels_of_magic(larp):
    with pytest.raises(Refused, match="Only a storyteller enters more"):
        attack(larp, larp.vera, larp.milo, 2, "Forces, bashing")
    hit(larp, larp.thug, larp.milo, 2, "Forces, bashing")
    assert lost(larp, larp.milo) == {"bashing": 2}


def test_larp_refuses_a_killing_blow_and_offers_a_coup_de_grace(larp):
    hit(larp, larp.vera, larp.milo, using="Blade")
    late = attack(larp, larp.thug, larp.milo, using="Blade")
    hit(larp, larp.vera, larp.milo, using="Blade")
    with pytest.raises(Refused) as refusal:
        attack(larp, larp.vera, larp.milo, using="Blade")
    assert (refusal.value.offers, refusal.value.message) == (
        "coup_de_grace",
        "Milo is already down. To kill takes a coup de grâce, with a storyteller present.",
    )
    assert answers.let_land(larp.bob, attack=late).result == Result.MISSED


def test_someone_defeated_can_be_attacked_after_the_fight_and_cannot_defend(v5):
    fight = hit(v5, v5.milo, v5.vera, 5, "Burning torch").fight
    endings.end_fight(v5.st, fight=fight)
    blow = attack(v5, v5.milo, v5.vera, 1, "Burning torch")
    with pytest.raises(Refused, match="torpor"):
        answers.defend(v5.ann, attack=blow, dice=Dice(9))
    answers.let_land(v5.ann, attack=blow)
    assert (v5.vera.defeats.get().faces_death, v5.vera.died_at) == (True, None)


def test_a_narrators_hazard_reaches_npcs_and_waits_for_players(table):
    fire = {"scene": table.scene, "hazard": weapon(table, "Fire"), "targets": [table.vera, table.thug], "amount": 2}
    with pytest.raises(Refused, match="Only a storyteller"):
        apply_hazard(table.narrator, at_once=True, **fire)
    on_vera, _ = apply_hazard(table.narrator, **fire)
    assert (lost(table, table.vera), lost(table, table.thug)) == ({}, {"lethal": 3})
    answers.let_land(table.ann, attack=on_vera)
    assert lost(table, table.vera) == {"aggravated": 3}


def test_a_storyteller_resolves_a_hazard_at_once(larp):
    blast = {
        "scene": larp.scene,
        "hazard": weapon(larp, "Heavy ordnance"),
        "targets": [larp.vera, larp.milo],
        "amount": 3,
    }
    with pytest.raises(Refused, match="not a hazard that you can apply"):
        apply_hazard(larp.narrator, **blast)
    apply_hazard(larp.st, at_once=True, **blast)
    assert [each.defeats.get().faces_death for each in (larp.vera, larp.milo)] == [True, True]
    assert larp.campaign.rulings.count() == 1
