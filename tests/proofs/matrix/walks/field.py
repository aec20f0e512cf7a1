"""Health outside a fight, objects, game sessions and the live game."""

from campaigns.actions import clock
from combat.actions import field, sessions
from combat.actions.objects import keeping
from combat.models import SceneObject
from scenes.models import Stakes
from tests.proofs.matrix.people import ANN, BOB, MEMBERS, PLAYERS, ST, STAFF
from tests.proofs.matrix.world import ids_of, named


def tending_wounds(world, table, at):
    at = at(move="hit")
    yield at.page("combat:scene_moves", MEMBERS)
    yield at.page("combat:preview_move", ANN | ST)
    yield at.form("combat:move combat:scene_move", ANN | ST)
    yield at.writes("make_health_move", ANN | ST, move="hit")
    at = at(entry_id=table.vera.ledger.latest("id").pk)
    yield at.form("combat:undo", ST)
    yield at.writes("undo_ledger_entry", ST)


def objects(world, table, at):
    yield at.page("combat:object", MEMBERS)
    yield at.form("combat:place_object", MEMBERS)
    yield at.form("combat:strike_object", MEMBERS, PLAYERS)  # The others are first asked with which NPC.
    yield at.form("combat:strike_object_as", ANN)
    yield at.form("combat:ask_owner", MEMBERS, BOB | STAFF)
    yield at.button("combat:answer_for_object", ANN, permitted="yes")
    yield at.form("combat:remove_object", MEMBERS, ANN | STAFF)
    yield at.form("combat:rule_on_object", ST)
    thing = SceneObject.objects.get(pk=at.ids["object_id"])
    keeping.rule_on_object(table.st, thing=thing, condition="broken", reason=named("A ram"))
    yield at.button("combat:repair_object", MEMBERS)


def game_sessions(world, table, at):
    yield at.form("combat:end_session", ST)
    sessions.end_session(table.st)
    yield at.form("combat:start_session", ST)
    table = world.lay("v5")
    clock.set_clock(table.st, clock_mode="story", zone="UTC", nightfall_hour=18)
    clock.advance_to_nightfall(table.st)
    yield at(**ids_of(table)).form("combat:wake", ST)


def a_live_game(world, table, at):
    table = world.lay("larp", "mage")
    at = at(**ids_of(table))
    yield at.form("combat:start_live_game", ST)
    at = at(scene_id=field.start_live_game(table.st, title=named("Saturday"), stakes=Stakes.INJURY).pk)
    yield at.button("combat:join_live_game", ANN, stakes=Stakes.INJURY)
    yield at.button("combat:field_wound", ANN | ST, wound=next(iter(table.campaign.rules.field_wounds)))
    yield at.form("combat:call_to_the_field", MEMBERS)
    at = at(call_id=field.call_to_the_field(table.ann, place=named("The oak")).pk)
    yield at.page("combat:field", MEMBERS)
    yield at.button("combat:withdraw_call", ANN)
    yield at.button("combat:answer_call", ST)
