import pytest

from combat.actions.defeats import victory
from combat.actions.fights import answers, endings, stakes
from combat.actions.fights.strokes import Dice
from combat.actions.harm import suffer
from combat.models import Ending
from combat.queries.stakes import Terms, terms_for
from rules.explanation import Refused
from scenes.models import Stakes
from tests.combat.fighting import attack, hit, notices, place, read, standing_stakes, start

HARMLESS, INJURY, KILL = Stakes


def terms(table, character):
    character.refresh_from_db()
    return terms_for(table.scene, character)


def test_starting_a_fight_agrees_for_the_starter_alone(table):
    start(table, KILL, agreed=False, others=[table.thug])
    assert [terms(table, each) for each in (table.vera, table.milo, table.thug)] == [
        Terms(KILL, table.ann),
        Terms(),
        Terms(KILL),
    ]
    assert notices(table.bob) == ["Milo is asked to fight at kill stakes."]
    assert [table.health(each).paused for each in (table.vera, table.milo)] == [True, False]


@pytest.mark.parametrize("who", ["st", "narrator", "ann"])
def test_nobody_agrees_for_another_player(table, who):
    fight = start(table, KILL, agreed=False)
    with pytest.raises(Refused, match="not yours"):
        stakes.agree_to_stakes(getattr(table, who), fight=fight, character=table.milo, stakes=KILL)


def test_a_storyteller_who_answers_for_the_silent_agrees_to_nothing(table):
    start(table, KILL, agreed=False)
    answers.let_land(table.st, attack=attack(table, table.vera, table.milo, 10))
    defeat = table.milo.defeats.get()
    assert (defeat.stakes, defeat.agreed_by, defeat.ending) == (None, None, Ending.SPARED)


def test_an_agreement_is_only_to_the_stakes_that_were_shown(table):
    fight = start(table, INJURY, agreed=False)
    stakes.change_stakes(table.ann, fight=fight, stakes=KILL)
    with pytest.raises(Refused, match="now at kill stakes"):
        stakes.agree_to_stakes(table.bob, fight=fight, character=table.milo, stakes=INJURY)


def test_raised_stakes_bind_each_player_only_once_they_agree_again(table):
    fight = start(table, INJURY)
    stakes.change_stakes(table.ann, fight=fight, stakes=KILL)
    assert (terms(table, table.vera), terms(table, table.milo)) == (Terms(KILL, table.ann), Terms(INJURY, table.bob))
    stakes.decline_stakes(table.bob, fighter=place(table.milo))
    assert (terms(table, table.milo), place(table.milo).asked) == (Terms(INJURY, table.bob), False)
    stakes.agree_to_stakes(table.bob, fight=fight, character=table.milo, stakes=KILL)
    assert terms(table, table.milo) == Terms(KILL, table.bob)


def test_nobody_wins_at_higher_stakes_than_their_own(table):
    stakes.change_stakes(table.ann, fight=start(table, INJURY), stakes=KILL)
    hit(table, table.milo, table.vera, 10)
    assert table.vera.defeats.get().stakes == INJURY


def test_nor_claims_a_victory_at_higher_stakes(table):
    start(table, KILL, agreed=False)
    fall = table.campaign.rules.exposure(table.campaign.weapons.get(name="Fall").for_rules, 10)
    suffer(table.ann, table.vera, fall, scene=table.scene, cause="A fall", public="Vera falls.")
    defeat = table.vera.defeats.get()
    victory.claim_victory(table.bob, defeat=defeat, claimant=table.milo)
    victory.answer_claim(table.ann, defeat=defeat, confirmed=True)
    assert table.vera.defeats.get().stakes == HARMLESS


def test_an_agreement_can_be_taken_back_even_in_a_pause_with_a_blow_on_its_way(table):
    start(table, KILL)
    attack(table, table.vera, table.milo, 10)
    table.scene.paused = True
    table.scene.save(update_fields=["paused"])
    stakes.take_back_agreement(table.bob, fighter=place(table.milo))
    assert (terms(table, table.milo), table.health(table.milo).paused) == (Terms(), False)


def test_attacking_or_defending_seals_an_agreement_but_a_stand_in_does_not(table):
    start(table, KILL)
    answers.defend(table.st, attack=attack(table, table.vera, table.milo, 1), dice=Dice(1))
    assert place(table.milo).can_take_back
    answers.defend(table.bob, attack=attack(table, table.vera, table.milo, 1), dice=Dice(1))
    for character in (table.vera, table.milo):
        with pytest.raises(Refused, match="has attacked or defended"):
            stakes.take_back_agreement(character.player, fighter=place(character))


def test_taking_back_a_raise_returns_to_what_was_sealed(table):
    fight = start(table, INJURY)
    attack(table, table.vera, table.milo, 1)
    stakes.change_stakes(table.ann, fight=fight, stakes=KILL)
    stakes.take_back_agreement(table.ann, fighter=place(table.vera))
    assert terms(table, table.vera) == Terms(INJURY, table.ann)


def test_stakes_that_were_lowered_need_agreeing_when_raised_again(table):
    fight = start(table, KILL)
    attack(table, table.milo, table.vera, 1)
    with pytest.raises(Refused, match="Only a storyteller can lower"):
        stakes.change_stakes(table.ann, fight=fight, stakes=HARMLESS)
    stakes.change_stakes(table.st, fight=fight, stakes=HARMLESS)
    stakes.change_stakes(table.st, fight=fight, stakes=KILL)
    assert terms(table, table.milo) == Terms(HARMLESS, table.bob)


def test_a_character_handed_over_brings_no_consent_along(table):
    start(table, KILL)
    table.milo.player = table.narrator
    table.milo.save(update_fields=["player"])
    assert terms(table, table.milo) == Terms()


def test_a_fights_stakes_replace_the_standing_stakes_while_it_runs(table, wait):
    standing_stakes(table, KILL)
    start(table, HARMLESS)
    assert (terms(table, table.milo), terms(table, table.thug)) == (Terms(HARMLESS, table.bob), Terms(KILL))
    wait(hours=72)
    assert terms(table, table.milo) == Terms(KILL, table.bob)


def test_someone_who_flees_and_is_run_down_is_bound_by_what_they_sealed(table):
    start(table, KILL, others=[table.thug])
    hit(table, table.milo, table.vera, 1)
    endings.leave_fight(table.bob, fighter=place(table.milo))
    assert terms(table, table.milo) == Terms()
    attack(table, table.vera, table.milo, 1)
    assert terms(table, table.milo) == Terms(KILL, table.bob)


def test_imposed_kill_stakes_bind_only_players_who_accepted_that_policy(v5_table):
    table = v5_table
    table.bob.accepted_policy = "consent"
    table.bob.save()
    stakes.start_fight(table.st, scene=table.scene, stakes=KILL, characters=[table.vera, table.milo], imposed=True)
    assert (terms(table, table.vera), terms(table, table.milo)) == (Terms(KILL), Terms())
    assert "Sam rules that this fight is to the death, for everyone who accepted that policy." in read(table, table.bob)
    assert notices(table.ann) == ["Vera is in a fight at kill stakes."]
    assert table.campaign.rulings.count() == 1


def test_only_a_storyteller_draws_a_bystander_in_under_imposed_stakes(v5_table):
    table = v5_table
    fight = stakes.start_fight(
        table.st, scene=table.scene, stakes=KILL, characters=[table.vera, table.thug], imposed=True
    )
    hit(table, table.vera, table.milo, 1)
    assert terms(table, table.milo) == Terms()
    stakes.decline_stakes(table.bob, fighter=place(table.milo))
    stakes.bring_in(table.st, fight=fight, characters=[table.milo])
    assert terms(table, table.milo) == Terms(KILL)


def test_imposed_stakes_fall_away_with_the_policy(v5_table):
    table = v5_table
    stakes.change_stakes(table.st, fight=start(table, INJURY), stakes=KILL, imposed=True)
    assert terms(table, table.milo) == Terms(KILL)
    table.campaign.death_policy = "consent"
    table.campaign.save()
    assert terms(table, table.milo) == Terms(INJURY, table.bob)


@pytest.mark.parametrize(
    ("game", "who", "felled", "refusal"),
    [
        ("table", "st", False, "each player must agree"),
        ("v5_table", "narrator", False, "Only a storyteller"),
        ("v5_table", "st", True, "already down"),
    ],
)
def test_kill_stakes_cannot_be_imposed(request, game, who, felled, refusal):
    table = request.getfixturevalue(game)
    fight = start(table, INJURY)
    if felled:
        hit(table, table.vera, table.milo, 20)
    with pytest.raises(Refused, match=refusal):
        stakes.change_stakes(getattr(table, who), fight=fight, stakes=KILL, imposed=True)


def test_no_fight_can_be_started_on_someone_already_down(table):
    standing_stakes(table, HARMLESS)
    hit(table, table.vera, table.milo, 10)
    with pytest.raises(Refused, match="Milo is down"):
        start(table, KILL)
