"""Each dialog, sent as a browser would send it."""

import pytest

from characters.actions.experience import award_experience, request_spend
from characters.models import Character, Spend, Stage
from tests.factories import CharacterFactory


@pytest.fixture
def send(visit):
    def open_and_send(member, url, **typed):
        client = visit(member)
        shown = {field.name: field.value() for field in client.get(url).context["form"]}
        data = {name: value for name, value in (shown | typed).items() if value not in (None, False)}
        return client.post(url, data, headers={"HX-Request": "true"})

    return open_and_send


def test_a_narrator_makes_a_hidden_npc_and_later_reveals_it(table, send):
    send(table.narrator, table.url("characters/new/?npc"), name="Watcher", species="wraith", hidden="on")
    watcher = Character.objects.get(name="Watcher", player=None, hidden=True)
    send(table.narrator, f"{watcher.get_absolute_url()}details/", hidden=None)
    assert [str(change) for change in watcher.changes.all()] == ["Hidden: yes → no"]


def test_a_player_who_asks_for_an_npc_gets_a_draft_of_their_own(table, send):
    send(table.ann, table.url("characters/new/"), name="Ilse", species="mage", npc="on", hidden="on")
    made = Character.objects.get(name="Ilse")
    assert (made.player, made.hidden, made.stage) == (table.ann, False, Stage.DRAFT)


def test_a_bad_new_character_keeps_what_was_typed(table, send):
    form = send(table.ann, table.url("characters/new/"), name="Il\0se", species="dragon", concept="KEPT").context[
        "form"
    ]
    assert (sorted(form.errors), form["concept"].value()) == (["name", "species"], "KEPT")


def test_merits_weapons_and_lines_are_chosen_changed_and_removed(table, send, visit):
    draft = CharacterFactory(player=table.ann, stage=Stage.DRAFT)
    url, knife = draft.get_absolute_url(), table.campaign.weapons.filter(hazard=False, innate=False).first()
    send(table.ann, f"{url}flags/", flags=["blind_fighting"])
    send(table.ann, f"{url}weapons/", weapons=[knife.pk])
    send(table.ann, f"{url}add/flaw/", name="Hunted")
    send(table.ann, f"{url}add/equipment/", name="Rope")
    flaw, rope = draft.features.all()
    send(table.ann, f"{url}features/{flaw.pk}/", dots=3)
    visit(table.ann).post(f"{url}features/{rope.pk}/remove/")
    draft.refresh_from_db()
    assert (draft.flags, draft.weapons.get(), draft.features.get().rated) == (["blind_fighting"], knife, "Hunted 3")


def test_a_description_with_a_browsers_line_ends_is_not_taken_for_an_edit(table, send):
    Character.objects.update(description="Tall.\nGrey.")
    send(table.ann, f"{table.vera.get_absolute_url()}details/", description="Tall.\r\nGrey.", concept="Fixer")
    assert [change.what for change in table.vera.changes.all()] == ["Concept"]


def test_a_character_is_commented_on_retired_brought_back_and_given_up(table, send, visit):
    url = table.vera.get_absolute_url()
    send(table.ann, f"{url}comment/", text="Time for a rest")
    send(table.ann, f"{url}retire/")
    visit(table.st).post(f"{url}bring-back/")
    response = send(table.ann, f"{url}hand-over/", to="storytellers")
    assert list(table.vera.comments.order_by("id").values_list("stage", flat=True)) == ["", "retired", "approved"]
    assert (response["HX-Redirect"], table.health(table.vera).character.player) == (table.url("characters/"), None)


def test_a_draft_is_deleted_and_a_character_in_play_is_not(table, send):
    draft = CharacterFactory(player=table.ann, stage=Stage.DRAFT)
    answers = [send(table.ann, f"{each.get_absolute_url()}delete/").status_code for each in (draft, table.vera)]
    assert (answers, list(table.ann.characters.all())) == ([204, 422], [table.vera])


def test_where_the_game_has_no_usual_cost_the_player_is_asked_for_one(table, send):
    award_experience(table.st, characters=[table.vera], amount=9, reason="Play")
    response = send(table.ann, f"{table.vera.get_absolute_url()}experience/spend/", purchase="trait:brawl:0")
    assert list(response.context["form"].errors) == ["cost"]


def test_a_storyteller_reprices_one_spend_and_declines_another(table, send):
    award_experience(table.st, characters=[table.vera], amount=9, reason="Play")
    first, second = (
        request_spend(table.ann, character=table.vera, purchase=f"trait:{skill}:0", cost=3)
        for skill in ("brawl", "drive")
    )
    send(table.st, table.url(f"experience/spends/{first.pk}/reprice/"), cost=5)
    send(table.st, table.url(f"experience/spends/{second.pk}/decline/"), reason="No car")
    assert list(Spend.objects.order_by("id").values_list("state", "cost")) == [("approved", 5), ("declined", 3)]
