from combat.actions.defeats import victory
from scenes.actions import safety, scenes, seats
from scenes.models import Stakes
from tests.factories import CharacterFactory
from tests.proofs.matrix.people import ANN, MEMBERS, ST, STAFF
from tests.proofs.matrix.world import ids_of, named
from tests.scenes.talk import say


def reading_a_scene(world, table, at):
    yield at.page("scenes:list scenes:scene scenes:markdown scenes:html scenes:entry", MEMBERS)
    yield at.page("scenes:listeners scenes:help scenes:limits", MEMBERS)
    yield at.reads("list_scenes get_scene follow_log read_history", MEMBERS)
    yield at.page("scenes:report", ST)


def posting(world, table, at):
    vera, bob = table.vera.pk, table.bob.pk
    yield at.button("scenes:post", ANN, voice=vera, text=named("She waits."))
    yield at.button("scenes:post", STAFF, voice="narration", text=named("Rain."))
    yield at.button("scenes:post", ANN | STAFF, voice="whisper", recipients=bob, text=named("Psst."))
    yield at.writes("write_post", ANN, kind="speech", character_id=vera)
    yield at.button("scenes:mark_read", MEMBERS, seq="2")
    yield at.form("scenes:edit_post", MEMBERS, ANN, text=named("Or not."))
    yield at.writes("edit_post", ANN)
    yield at.form("scenes:delete_post", MEMBERS, ANN | ST)
    yield at.writes("delete_post", ANN | ST)
    # Each rolls for their own character: the address names none.
    yield at.form("scenes:roll scenes:type_in", MEMBERS, bonus="1")
    yield at.writes("roll", ANN, character_id=vera, traits=["wits"])
    yield at.writes("roll", STAFF, character_id=table.thug.pk, traits=["wits"], secret=True)
    yield at.writes("type_in_roll", ANN, character_id=vera, successes=2)


def the_cast(world, table, at):
    eve = CharacterFactory(player=table.ann, name=named("Eve"))
    extra = CharacterFactory(campaign=table.campaign, name=named("Extra"))
    yield at.form("scenes:enter", ANN, character=eve.pk)
    yield at.writes("enter_scene", ANN, character_id=eve.pk, agreed_stakes="kill")
    yield at.form("scenes:invite", STAFF, characters=eve.pk)
    yield at.writes("invite_to_scene", STAFF, character_ids=[eve.pk])
    yield at.form("scenes:add_npcs", STAFF, characters=extra.pk)
    yield at.form("scenes:leave", MEMBERS, ANN | ST)
    yield at.writes("leave_scene", ANN | ST)
    yield at.button("scenes:take_back take_back_standing_stakes", ANN)
    table.scene.parts.update(agreed_stakes=None)
    yield at.button("scenes:agree", ANN, stakes=Stakes.KILL)
    yield at.writes("agree_to_standing_stakes", ANN, stakes="kill")
    yield at.button("scenes:take_seat take_seat", ST)
    seats.take_seat(table.st, scene=table.scene)
    yield at.button("scenes:leave_seat leave_seat", ST)


def running_a_scene(world, table, at):
    yield at.form("scenes:new scenes:make_report scenes:report_entry", MEMBERS, text="Too far.")
    yield at.writes("open_scene", MEMBERS)
    yield at.form("scenes:resolve_report", ST)
    victory.spare(table.st, defeat=table.scene.defeats.get())
    yield at.form("scenes:change scenes:close", STAFF, place="The quay")
    yield at.writes("close_scene", STAFF)
    yield at.button("scenes:pause pause_scene", MEMBERS)
    safety.pause_scene(table.bob, scene=table.scene)
    yield at.button("scenes:resume resume_scene", MEMBERS)
    scenes.close_scene(table.st, scene=table.scene)
    yield at.page("scenes:scene", MEMBERS)
    yield at.button("scenes:reopen", STAFF)


def rerolling(world, table, at):
    table = world.lay("v5")
    at = at(**ids_of(table), entry_id=say(table, table.ann, "/roll wits + resolve", table.vera).pk)
    yield at.form("scenes:reroll", ANN, dice="0")
    yield at.writes("reroll", ANN, dice=[0])
