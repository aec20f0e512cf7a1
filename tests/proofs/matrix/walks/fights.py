from combat.actions.fights import answers, stakes
from combat.actions.fights.strokes import Dice
from scenes.models import Stakes
from tests.combat import fighting
from tests.proofs.matrix.people import ANN, BOB, MEMBERS, PLAYERS, ST, STAFF
from tests.proofs.matrix.world import ids_of, named

INJURY, KILL = Stakes.INJURY, Stakes.KILL


def starting_a_fight(world, table, at):
    pair, hazard = [table.vera.pk, table.thug.pk], table.campaign.weapons.filter(hazard=True).first().pk
    yield at.form("combat:start_fight", MEMBERS, ANN | STAFF, characters=pair)
    yield at.writes("start_fight", ANN | STAFF, stakes="injury", character_ids=pair)
    yield at.form("combat:extras", STAFF)
    yield at.form("combat:hazard", STAFF, targets=table.vera.pk)
    yield at.writes("apply_hazard", STAFF, hazard_id=hazard, target_ids=pair, amount=1)
    fight = stakes.start_fight(table.bob, scene=table.scene, stakes=INJURY, characters=[table.vera, table.milo])
    at = at(fight_id=fight.pk)
    yield at.button("combat:agree_to_stakes", ANN, stakes=INJURY)
    yield at.writes("agree_to_stakes", ANN, stakes="injury")
    yield at.button("combat:decline_stakes decline_stakes", ANN)


def a_fight(world, table, at):
    at = at(fight_id=fighting.start(table).pk)
    fighting.line_up(table.vera, table.milo)
    yield at.page("scenes:scene get_fight", MEMBERS)
    yield at.page("combat:fighter", ANN | STAFF)
    yield at.form("combat:bring_in", MEMBERS, characters=table.thug.pk)
    yield at.writes("bring_in", MEMBERS, character_ids=[table.thug.pk])
    yield at.form("combat:change_stakes", MEMBERS, stakes=KILL)
    yield at.writes("change_stakes", MEMBERS, stakes="kill")
    yield at.form("combat:initiative", MEMBERS, ANN | STAFF)
    yield at.writes("set_initiative", ANN | STAFF, initiative=7)
    yield at.button("combat:take_back_agreement take_back_agreement", ANN)
    yield at.button("combat:end_turn end_turn", MEMBERS)  # Anyone in the fight can skip a turn, openly.
    yield at.button("combat:leave_fight leave_fight", ANN | ST)
    yield at.button("combat:agree_to_end agree_to_end", PLAYERS)
    yield at.form("combat:end_fight", ST)
    yield at.writes("end_fight", ST)
    yield at.form("combat:surrender", ANN)
    yield at.writes("surrender", ANN, character_id=table.vera.pk)
    yield at.page("combat:preview_attack", ANN)
    yield at.form("combat:attack", ANN, target=table.milo.pk)
    weapon = world.ids["weapon_id"]
    yield at.writes("make_attack", ANN, attacker_id=table.vera.pk, target_id=table.milo.pk, weapon_id=weapon)


def answering_an_attack(world, table, at):
    fighting.start(table)
    at = at(attack_id=fighting.attack(table, table.milo, table.vera, 3, shown_as=named("A fist")).pk)
    yield at.page("scenes:scene overview:campaign get_attack", MEMBERS)
    yield at.button("combat:withdraw_attack withdraw_attack", BOB | ST)
    yield at.button("combat:let_land let_land", ANN | ST, seen="")
    yield at.form("combat:defence", ANN | ST, typed="1")
    yield at.writes("defend", ANN | ST, typed=1)
    yield at.page("combat:resolve_attack", ST)
    yield at.form("combat:override_blow", ST)
    yield at.writes("override_blow", ST)


def a_contest(world, table, at):
    table = world.lay("v5")
    fighting.start(table)
    fists = table.campaign.weapons.filter(innate=True).first()
    attack = fighting.attack(table, table.milo, table.vera, using=fists.name, dice=Dice(bonus=5))
    at = at(**ids_of(table), attack_id=attack.pk)
    yield at.form("combat:reroll_attack", BOB, dice="0")
    yield at.writes("reroll_attack", BOB, dice=[0])
    yield at.button("combat:defend", ANN | ST, seen="")
    yield at.form("combat:strike_back", ANN)
    yield at.writes("strike_back", ANN, weapon_id=fists.pk)
    attack.score = 50  # so that the defence loses, and waits for its re-roll
    attack.save()
    answers.defend(table.ann, attack=attack, dice=Dice(bonus=5), look_first=True)
    yield at.form("combat:reroll_defence", ANN, dice="0")
    yield at.writes("reroll_defence", ANN, dice=[0])
