import io

from characters.actions import approval
from characters.models import Stage
from tests.factories import CharacterFactory
from tests.proofs.matrix.cases import fields_of
from tests.proofs.matrix.knocking import knock
from tests.proofs.matrix.people import ANN, MEMBERS, NOBODY, ST, STAFF
from tests.proofs.matrix.world import named, picture

EDITORS = ANN | ST


def reading_sheets(world, table, at):
    yield at.page("characters:roster characters:roster_csv characters:roster_template", MEMBERS)
    yield at.page("characters:sheet characters:portrait", MEMBERS)
    yield at.page("characters:print characters:history characters:experience characters:export", EDITORS)
    yield at.reads("list_characters get_character get_health list_moves", MEMBERS)
    yield at.reads("list_ledger", EDITORS)
    npc = at(character_id=table.thug.pk)
    yield npc.page("characters:sheet", MEMBERS)
    yield npc.page("characters:export", STAFF)
    yield npc.form("characters:notes", STAFF, notes="More")


def an_approved_sheet(world, table, at):
    yield at.form("characters:details", EDITORS, description="Paler")
    yield at.form("characters:notes", EDITORS, notes="More")
    yield at.form("characters:storyteller_notes", ST, storyteller_notes="More")
    yield at.form("characters:weapons", EDITORS, weapons=[])
    yield at.form("characters:edit_feature", EDITORS, notes="More")
    yield at.form("characters:change_portrait", EDITORS, portrait=picture())
    yield at.form("characters:add_equipment characters:comment characters:retire characters:hand_over", EDITORS)
    yield at.button("characters:remove_portrait characters:remove_feature", EDITORS)
    yield at.form("characters:add_specialty characters:add_merit characters:add_flaw characters:add_power", EDITORS, ST)
    yield at.form("characters:flags", EDITORS, ST, flags=next(iter(table.campaign.rules.flags)))
    yield at.button("characters:rate", ST, sort="trait", key="strength", value="3", seen="2")
    approval.retire(table.ann, character=table.vera)
    yield at.button("characters:bring_back", ST)


def spending_experience(world, table, at):
    yield at.form("characters:award", ST, characters=table.vera.pk)
    yield at.form("characters:spend", EDITORS, ANN, cost="1")
    yield at.button("characters:approve_spend", ST)
    yield at.form("characters:reprice_spend characters:decline_spend", ST)
    yield at.button("characters:withdraw_spend", ANN)


def a_new_character(world, table, at):
    yield at.form("characters:new", MEMBERS)
    draft = CharacterFactory(player=table.ann, name=named("xxdraft"), stage=Stage.DRAFT)
    at = at(character_id=draft.pk)
    for step in ("attributes", "skills", "powers", "story", "finish"):
        yield at.page(f"characters:build_{step}", EDITORS)
    yield at.form("characters:submit", EDITORS, ANN)
    yield at.form("characters:delete", EDITORS)
    approval.submit(table.ann, character=draft)
    yield at.button("characters:withdraw", ANN)
    yield at.button("characters:approve", ST, seen=draft.application)
    yield at.form("characters:return", ST)


def importing(world, table, at):
    roster = io.BytesIO(f"name,species\n{named('Eve')},mortal\n".encode())
    roster.name = "roster.csv"
    yield (upload := at.form("characters:import", MEMBERS, NOBODY))
    preview = knock(world, ANN, "POST", upload[0].address, {"file": roster})
    yield at.button("characters:confirm_import", ANN, **fields_of(preview.text))
