import pytest

from accounts.models import Kind
from combat.actions.fights import answers, endings, stakes, turns
from combat.actions.fights.extras import add_extras
from combat.actions.fights.sweep import remind_of_attacks, settle_fights
from combat.models import Fight, FightEnding, Footing, Result
from combat.queries.waiting import overdue_attacks, waiting_on
from rules.explanation import Refused
from scenes.actions.scenes import close_scene
from scenes.models import Stakes
from tests.combat.fighting import attack, hide, hit, line_up, lost, notices, place, read, start, weapon


def standing(fight):
    fight.refresh_from_db()
    return fight.round, fight.turn


def test_initiative_is_a_d10_with_dexterity_and_wits(table):
    start(table)
    assert all(5 <= place(each).initiative <= 14 for each in (table.vera, table.milo))


def test_turns_go_by_initiative_and_rounds_follow(table):
    fight = start(table, others=[table.thug])
    line_up(table.vera, table.thug, table.milo)
    turns.end_turn(table.ann, fighter=place(table.vera))
    assert standing(fight) == (1, table.thug)
    hit(table, table.thug, table.vera, 1)
    assert standing(fight) == (1, table.milo)
    assert notices(table.bob, Kind.TURN)[-1] == "It is Milo's turn in The Docks."
    turns.end_turn(table.bob, fighter=place(table.milo))
    turns.end_turn(table.ann, fighter=place(table.vera))
    assert standing(fight) == (2, table.thug)
    assert read(table, table.bob)[-3:] == ["Milo's turn ends.", "Round 2 begins.", "Vera's turn ends."]


def test_the_order_never_holds_play_up(table):
    fight = start(table)
    line_up(table.vera, table.milo)
    attack(table, table.milo, table.vera, 1)
    assert read(table, table.ann)[-1] == "Milo attacks Vera, out of turn: 1 success."
    turns.end_turn(table.bob, fighter=place(table.vera))
    assert standing(fight) == (1, table.vera)
    with pytest.raises(Refused, match="not Milo's turn"):
        turns.end_turn(table.bob, fighter=place(table.milo))


def test_the_fallen_lose_their_turn(table):
    fight = start(table, others=[table.thug])
    line_up(table.vera, table.milo, table.thug)
    hit(table, table.vera, table.milo, 10)
    assert standing(fight) == (1, table.thug)


def test_a_typed_initiative_changes_the_order_openly(table):
    fight = start(table)
    turns.set_initiative(table.bob, fighter=place(table.milo), initiative=99)
    assert standing(fight) == (1, table.milo)
    assert read(table, table.ann)[-1] == "Bob types in an initiative of 99 for Milo."
    with pytest.raises(Refused, match="not yours"):
        turns.set_initiative(table.ann, fighter=place(table.milo), initiative=0)


def test_nobody_heals_in_a_fight_and_each_action_extends_it(table, wait):
    start(table)
    hit(table, table.vera, table.milo, 3)
    wait(hours=71)
    hit(table, table.milo, table.vera, 1)
    wait(hours=71)
    assert lost(table, table.milo) == {"bashing": 3}
    wait(hours=3)
    assert lost(table, table.milo) == {"bashing": 1}


@pytest.mark.parametrize("recorded_by", ["the sweep", "the next action"])
def test_a_fight_lapses_after_the_answer_time_and_its_attacks_do_nothing(table, wait, recorded_by):
    fight = start(table)
    blow = attack(table, table.vera, table.milo, 3)
    wait(hours=72)
    assert waiting_on([table.bob]) == []
    with pytest.raises(Refused, match="fight ended"):
        answers.let_land(table.st, attack=blow)
    settle_fights() if recorded_by == "the sweep" else start(table)
    fight.refresh_from_db()
    blow.refresh_from_db()
    assert (fight.ending, blow.result, lost(table, table.milo)) == (FightEnding.LAPSED, Result.LAPSED, {})


def test_a_near_deadline_is_told_once(table, wait):
    start(table)
    line_up(table.vera, table.milo)
    blow = attack(table, table.vera, table.milo, 3)
    for hours in (59, 1, 1):
        assert list(overdue_attacks([table.st, table.ann])) == ([blow] if notices(table.st) else [])
        wait(hours=hours)
        settle_fights()
        remind_of_attacks()
    assert notices(table.bob, Kind.DEADLINE) == [
        "The fight in The Docks will end soon unless somebody acts.",
        "The attack on Milo has waited a long time. A storyteller may answer it for you.",
    ]
    assert notices(table.st) == ["An attack on Milo is still unanswered."]


def test_it_ends_when_all_who_stand_agree_and_an_attack_clears_the_offers(table):
    fight = start(table)
    endings.agree_to_end(table.ann, fight=fight)
    hit(table, table.milo, table.vera, 1)
    endings.agree_to_end(table.bob, fight=fight)
    assert Fight.objects.get().ending == ""
    endings.agree_to_end(table.ann, fight=fight)
    assert (Fight.objects.get().ending, table.health(table.vera).paused) == (FightEnding.AGREED, False)


def test_only_a_storyteller_ends_it_for_everyone(table):
    fight = start(table)
    with pytest.raises(Refused, match="Only a storyteller"):
        endings.end_fight(table.narrator, fight=fight)
    endings.end_fight(table.st, fight=fight)
    assert (Fight.objects.get().ending, read(table, table.bob)[-1]) == (FightEnding.RULED, "Sam ends the fight.")


def test_closing_the_scene_ends_a_fight_that_nobody_joined(table):
    stakes.start_fight(table.st, scene=table.scene, stakes=Stakes.KILL, characters=[table.vera, table.milo])
    close_scene(table.st, scene=table.scene)
    settle_fights()
    assert Fight.objects.get().ending == FightEnding.CLOSED


def test_there_is_no_way_out_from_under_an_unanswered_attack(table):
    fight = start(table)
    attack(table, table.vera, table.milo, 3)
    for way_out in (
        lambda: endings.leave_fight(table.bob, fighter=place(table.milo)),
        lambda: endings.surrender(table.bob, scene=table.scene, character=table.milo),
        lambda: endings.agree_to_end(table.bob, fight=fight),
    ):
        with pytest.raises(Refused, match="Answer the attack on Milo first"):
            way_out()


def test_surrender_opens_a_defeat_at_the_agreed_stakes(table):
    start(table, Stakes.KILL)
    defeat = endings.surrender(table.bob, scene=table.scene, character=table.milo, victor=table.vera)
    assert (defeat.stakes, defeat.agreed_by, defeat.victor, defeat.surrendered) == (3, table.bob, table.vera, True)
    assert (place(table.milo).footing, Fight.objects.get().ending) == (Footing.OUT, FightEnding.DESERTED)


def test_a_paused_scene_refuses(table):
    fight = start(table)
    blow = attack(table, table.vera, table.milo, 3)
    table.scene.paused = True
    table.scene.save(update_fields=["paused"])
    for action in (
        lambda: answers.let_land(table.st, attack=blow),
        lambda: attack(table, table.milo, table.vera, 3),
        lambda: stakes.change_stakes(table.ann, fight=fight, stakes=Stakes.KILL),
        lambda: add_extras(table.st, scene=table.scene, name="Guard", count=1, species="mortal"),
    ):
        with pytest.raises(Refused, match="paused"):
            action()


def test_quick_npcs_arrive_armed_numbered_and_fighting(table):
    start(table)
    gun = weapon(table, "Gun")
    guards = {"scene": table.scene, "name": "Guard", "species": "mortal", "fighting": True}
    made = add_extras(table.narrator, count=2, attributes=3, skills=2, weapon=gun, **guards)
    made += add_extras(table.narrator, count=1, hidden=True, **guards) + add_extras(table.narrator, count=1, **guards)
    assert [each.name for each in made] == ["Guard 1", "Guard 2", "Guard 3", "Guard 3"]
    assert (made[0].traits["stamina"], made[0].traits["firearms"], made[0].weapons.get()) == (3, 2, gun)
    assert {place(each).footing for each in made} == {Footing.FIGHTING}
    with pytest.raises(Refused, match="storyteller or a narrator"):
        add_extras(table.ann, count=1, **guards)


def test_a_hidden_npc_is_refused_in_the_same_words_as_one_who_is_absent(table):
    start(table)
    hide(table.thug)
    with pytest.raises(Refused) as hidden:
        attack(table, table.vera, table.thug, 1)
    table.scene.parts.filter(character=table.milo).update(left=True)
    with pytest.raises(Refused) as absent:
        attack(table, table.vera, table.milo, 1)
    assert hidden.value.message == absent.value.message


def test_what_waits_on_each_person_takes_two_queries(table, django_assert_num_queries):
    start(table, agreed=False, others=[table.thug])
    line_up(table.vera, table.thug)
    attack(table, table.vera, table.milo, 1)
    with django_assert_num_queries(2):
        bobs = [(wait.scene.title, wait.text) for wait in waiting_on([table.bob])]
    assert bobs == [
        ("The Docks", "An attack on Milo waits for your answer."),
        ("The Docks", "Milo is asked to fight at injury stakes."),
    ]
    assert [wait.text for wait in waiting_on([table.st])] == ["It is Thug's turn."]
    assert waiting_on([table.ann]) == waiting_on([table.narrator]) == []
