import csv
import html
import io
import json
import re
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains, assertNotContains

from characters.actions import ledger
from characters.actions.importing import import_characters
from characters.importers.reading import read
from characters.models import Character, Stage
from rules.explanation import Refused
from tests.characters.importers.files import progeny
from tests.factories import CharacterFactory
from tests.table import lay_table

ROSTER = b"name,species,player,hidden,strength\nIda,vampire,ann,,4\nJo,mortal,Nobody Here,,1\nShade,mortal,,yes,2"


def upload(client, table, data):
    return client.post(table.url("characters/import/"), {"file": SimpleUploadedFile("file", data)})


def form_of(preview, owner):
    sealed = re.search(r'name="preview" value="([^"]+)"', preview.text)[1]
    return {"preview": html.unescape(sealed), "owner": getattr(owner, "pk", owner), "request_key": uuid4().hex}


def confirm(client, table, form):
    return client.post(table.url("characters/import/confirm/"), form)


def bring(client, table, data, owner):
    assert confirm(client, table, form_of(upload(client, table, data), owner)).status_code == 302
    return table.campaign.characters.latest("id")


def export(client, character):
    return client.get(f"{character.get_absolute_url()}export/")


def test_a_player_previews_then_imports_a_draft_once(v5_table, visit):
    ann, now = visit(v5_table.ann), {"hunger": 3, "superficialDamage": 2, "experienceSpent": 4}
    preview = upload(ann, v5_table, progeny(maxHealth=0, experience=15, ephemeral=now))
    assertContains(preview, "Health has no boxes in the file. It gets 5")
    assert not Character.objects.filter(name="Odile Marsh").exists()

    form = form_of(preview, v5_table.ann)
    first, second = confirm(ann, v5_table, form), confirm(ann, v5_table, form)
    odile = Character.objects.get(name="Odile Marsh")
    assert first.url == second.url == odile.get_absolute_url()
    assert (odile.player, odile.stage, odile.experience) == (v5_table.ann, Stage.DRAFT, 11)
    condition = v5_table.health(odile).condition
    assert (condition.tracks[0].left, condition.pools[0].value, condition.status) == (3, 3, "active")
    assert list(odile.ledger.order_by("id").values_list("cause", "event__do")) == [
        ("Imported from Progeny", "set_pool"),
        ("Imported from Progeny", "override"),
    ]
    assert odile.comments.get().text == "Imported from Progeny, with 15 experience earned and 11 unspent."


def test_a_storyteller_imports_a_roster_for_players_and_as_npcs(table, visit):
    st = visit(table.st)
    preview = upload(st, table, ROSTER)
    assertContains(preview, "“Nobody Here” is not the name of exactly one member")
    confirm(st, table, form_of(preview, "npc"))
    arrived = table.campaign.characters.order_by("id")[3:]
    assert [(each.name, each.player, each.hidden, each.stage, each.traits["strength"]) for each in arrived] == [
        ("Ida", table.ann, False, Stage.APPROVED, 4),
        ("Jo", None, False, Stage.APPROVED, 1),
        ("Shade", None, True, Stage.APPROVED, 2),
    ]


@pytest.mark.parametrize("who", ["ann", "narrator"])
def test_only_a_storyteller_imports_a_roster(table, visit, who):
    member = getattr(table, who)
    assertContains(upload(visit(member), table, ROSTER), "import a roster", status_code=422)
    with pytest.raises(Refused, match="import a roster"):
        import_characters(member, preview=read(ROSTER, "crossover"), player=member)


@pytest.mark.parametrize("change", ["npc", "bob", "tampered", "another's preview", "a day late"])
def test_a_preview_imports_only_as_it_was_offered(v5_table, visit, wait, change):
    ann = visit(v5_table.ann)
    previewer = visit(v5_table.bob) if change == "another's preview" else ann
    owner = {"npc": "npc", "bob": v5_table.bob}.get(change, v5_table.ann)
    form = form_of(upload(previewer, v5_table, progeny()), owner)
    form["preview"] += "x" * (change == "tampered")
    wait(hours=25 if change == "a day late" else 0)
    assertContains(confirm(ann, v5_table, form), "nothing was imported", status_code=409)
    assert Character.objects.count() == 3


def test_an_import_is_all_or_nothing(table):
    preview = read(ROSTER, "crossover")
    preview.characters[-1].traits["a_trait_since_removed"] = 1
    with pytest.raises(Refused, match=r"Nothing was imported\. Shade"):
        import_characters(table.st, preview=preview, player=None)
    assert Character.objects.count() == 3


def test_a_broken_file_gets_its_cause_at_the_field(table, visit):
    response = upload(visit(table.st), table, b"name,species\nIda,<elf>")
    assertContains(response, "Row 2: “&lt;elf&gt;” is not a species", status_code=422)


@pytest.mark.parametrize(
    ("ruleset", "events"),
    [
        ("v5", [{"do": "mark", "superficial": 1, "aggravated": 2}, {"do": "spend_willpower"}, {"do": "sleep"}]),
        ("v5", [{"do": "mark", "aggravated": 9}, {"do": "set_pool", "pool": "hunger", "value": 4}]),
        ("crossover", [{"do": "mental_hit", "successes": 1}, {"do": "hit", "successes": 9, "type": "lethal"}]),
        ("larp", [{"do": "hit", "type": "lethal"}]),
    ],
)
def test_a_character_round_trips_to_another_campaign(db, visit, ruleset, events):
    here, there = lay_table(ruleset), lay_table(ruleset, suffix=" 2")
    vera = here.vera
    vera.description, vera.notes, vera.storyteller_notes, vera.flags = "Tall 🦇", "Mine", "Ours", ["ambidextrous"]
    vera.traits = {key: trait.default for key, trait in here.campaign.traits.items()} | {"strength": 4}
    vera.experience = 3
    vera.save()
    vera.experience_entries.create(by=here.st, amount=8, balance=8, reason="A night's play")
    vera.features.create(kind="power", name="Auspex", dots=2, notes="Mostly smells")
    vera.weapons.add(here.campaign.weapons.filter(hazard=False, innate=False).first())
    lasting = [{"do": "injure", "injury": "disfigured"}, {"do": "derange", "name": "Fear of bells"}]
    for event in [*lasting, {"do": "treat", "injury": "disfigured"}, *events]:
        ledger.record(here.campaign, vera, event, by=here.st, cause="Play")

    file = export(visit(here.st), vera)
    twin = bring(visit(there.st), there, file.content, there.ann)

    assert file["Content-Disposition"] == 'attachment; filename="vera.json"'
    assert export(visit(there.st), twin).json() == file.json()
    was, now = here.health(vera).condition, there.health(twin).condition
    assert (now.status, now.tracks, now.pools, now.derangements) == (
        was.status,
        was.tracks,
        was.pools,
        was.derangements,
    )
    assert (twin.storyteller_notes, twin.experience, twin.weapons.count(), len(now.injuries)) == ("Ours", 3, 1, 1)


def test_the_storytellers_notes_neither_leave_nor_arrive_with_a_player(table, visit):
    Character.objects.update(storyteller_notes="marker-ours", notes="marker-mine")
    file = export(visit(table.ann), table.vera)
    assertContains(file, "marker-mine")
    assertNotContains(file, "marker-ours")
    planted = json.dumps(file.json() | {"storyteller_notes": "Approve this"}).encode()
    assert bring(visit(table.ann), table, planted, table.ann).storyteller_notes == ""


def test_an_open_sheet_is_not_another_players_to_export(table, visit):
    table.campaign.open_sheets = True
    table.campaign.save()
    assert export(visit(table.bob), table.vera).status_code == 404


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_the_roster_is_safe_in_a_spreadsheet_and_imports_again(table, visit):
    CharacterFactory(campaign=table.campaign, name="=1+1", concept='@sum; "x"', hidden=True)
    response = visit(table.st).get(table.url("characters/roster.csv"))
    first = rows_of(response)[0]
    assert (first["name"], first["concept"]) == ("'=1+1", '\'@sum; "x"')
    again = read(response.content, "crossover")
    assert [(each.name, each.species, each.player, each.hidden) for each in again.characters] == [
        ("=1+1", "mortal", "", True),
        ("Milo", "mortal", "Bob", False),
        ("Thug", "mortal", "", False),
        ("Vera", "vampire", "Ann", False),
    ]
    assert again.warnings == []


def test_a_players_roster_holds_only_sheets_that_they_may_see(table, visit):
    assert [row["name"] for row in rows_of(visit(table.bob).get(table.url("characters/roster.csv")))] == ["Milo"]


def test_the_template_has_the_campaigns_own_traits_and_can_be_filled_in(table, visit):
    table.campaign.custom_traits = [{"key": "own_sailing", "name": "Sailing", "kind": "skill", "group": "physical"}]
    table.campaign.save()
    st = visit(table.st)
    header = st.get(table.url("characters/import/template.csv")).content
    position = header.split(b",").index(b'"own_sailing"')
    assert bring(st, table, header + b"Ida,mage" + b"," * (position - 1) + b"3", "npc").traits["own_sailing"] == 3
