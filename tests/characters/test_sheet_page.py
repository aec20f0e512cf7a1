import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.actions import ledger
from characters.actions.features import add_feature
from characters.models import Character, LedgerEntry, Stage
from combat.actions.undo import undo_entry
from tests.factories import CharacterFactory
from tests.table import lay_table

SECRETS = ("Vampire", "SECRET-CONCEPT", "Disciplines", "Dominate", "Strength", "Lethal")


def wound(table, character, successes=2, kind="lethal"):
    event = {"do": "hit", "successes": successes, "type": kind}
    return ledger.record(table.campaign, character, event, by=table.st, cause="A knife")


@pytest.fixture
def vera(table):
    Character.objects.filter(pk=table.vera.pk).update(
        concept="SECRET-CONCEPT", description="A *tall* woman", notes="PRIVATE-NOTE", storyteller_notes="ST-NOTE"
    )
    add_feature(table.st, character=table.vera, kind="power", name="Dominate", dots=2)
    wound(table, table.vera)
    return table.vera


def shown(client, url, words):
    text = client.get(url).text
    return [word for word in words if word in text]


def test_another_player_sees_a_description_and_a_rough_condition(table, vera, visit):
    words = (*SECRETS, "PRIVATE-NOTE", "ST-NOTE", "A <em>tall</em> woman", ">hurt<")
    for reader in (table.bob, table.narrator):
        assert shown(visit(reader), vera.get_absolute_url(), words) == ["A <em>tall</em> woman", ">hurt<"]


def test_notes_are_kept_from_an_open_sheet_and_the_storytellers_notes_from_the_player(table, vera, visit):
    table.campaign.open_sheets = True
    table.campaign.save()
    words, url = (*SECRETS, "PRIVATE-NOTE", "ST-NOTE"), vera.get_absolute_url()
    assert shown(visit(table.bob), url, words) == list(SECRETS)
    assert shown(visit(table.ann), url, words) == [*SECRETS, "PRIVATE-NOTE"]
    assert shown(visit(table.st), url, words) == list(words)
    assert visit(table.ann).get(f"{url}storyteller-notes/").status_code == 403


@pytest.mark.parametrize("page", ["print/", "history/", "experience/", "details/", "notes/", "build/finish/"])
def test_a_private_sheets_other_pages_do_not_exist_for_another_player(table, vera, visit, page):
    assert visit(table.bob).get(vera.get_absolute_url() + page).status_code == 404
    assert visit(table.ann).get(vera.get_absolute_url() + page).status_code == 200


def test_hidden_npcs_and_other_peoples_drafts_do_not_exist(table, visit):
    hidden = CharacterFactory(campaign=table.campaign, hidden=True)
    draft = CharacterFactory(player=table.ann, stage=Stage.DRAFT)
    assert [visit(table.bob).get(each.get_absolute_url()).status_code for each in (hidden, draft)] == [404, 404]


def test_it_says_when_a_wound_heals_and_why_healing_is_paused(table, vera, visit):
    words = ("Next lethal heals in <b>1 h</b>", "paused while the fight lasts")
    assert shown(visit(table.ann), vera.get_absolute_url(), words) == [words[0]]
    ledger.hold(table.campaign, vera, "fight:1", cause="A fight begins", lapses_at=None)
    assert shown(visit(table.ann), vera.get_absolute_url(), words) == list(words)


def test_only_a_storyteller_is_offered_undo_and_an_undone_entry_is_struck_through(table, vera, visit):
    entry = vera.ledger.get()
    words = (f"/ledger/{entry.pk}/undo/", f'<span class="struck">{entry.summary}<')
    assert shown(visit(table.ann), vera.get_absolute_url(), words) == []
    assert shown(visit(table.st), vera.get_absolute_url(), words) == [words[0]]
    undo_entry(table.st, entry=entry, reason="Wrong target")
    assert shown(visit(table.st), vera.get_absolute_url(), words) == [words[1]]


def test_the_ledger_pages_from_the_newest_entry(table, visit):
    entries = [ledger.note(table.campaign, table.milo, by=table.st, cause="Noted") for _ in range(10)]
    client = visit(table.bob)
    first = client.get(table.milo.get_absolute_url()).context["page"]
    assert [*first, *client.get(first.next_url).context["page"]] == entries[::-1]


def test_a_long_ledger_and_a_full_sheet_cost_no_more_queries(table, vera, visit):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert "Dominate" in client.get(vera.get_absolute_url()).text
        return len(captured)

    client = visit(table.ann)
    assert queries() == 7
    row = vera.ledger.values().get() | {"id": None}
    LedgerEntry.objects.bulk_create(LedgerEntry(**row) for _ in range(200))
    for number in range(5):
        add_feature(table.st, character=vera, kind="merit", name=f"Merit {number}", dots=1)
    vera.weapons.set(table.campaign.weapons.filter(hazard=False))
    assert queries() == 7


@pytest.mark.parametrize("ruleset", ["crossover", "v5", "larp"])
def test_every_species_has_a_sheet_with_its_own_word_for_powers(db, visit, ruleset):
    table = lay_table(ruleset)
    client = visit(table.ann)
    for key, species in table.campaign.rules.species.items():
        draft = CharacterFactory(player=table.ann, species=key, stage=Stage.DRAFT)
        words = (f"{species.name} · Ann", f">{species.powers}<", 'id="trait-armour"')
        assert shown(client, draft.get_absolute_url(), words) == list(words)


def test_a_campaigns_own_trait_is_drawn_as_text(table, visit):
    table.campaign.custom_traits = [{"key": "lore", "name": "<i>Lore</i>", "kind": "skill", "group": "mental"}]
    table.campaign.save()
    text = visit(table.st).get(f"{table.vera.get_absolute_url()}?edit").text
    assert 'id="trait-lore" aria-label="&lt;i&gt;Lore&lt;/i&gt;"' in text
