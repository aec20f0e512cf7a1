import pytest
from django.utils import timezone

from accounts.models import Notice
from campaigns.locking import locked
from characters.actions import ledger
from characters.actions.editing import edit_sheet
from characters.models import Stage
from combat.actions.moves import make_move
from combat.queries.stakes import Terms, terms_for
from rules.explanation import Refused
from scenes import access
from scenes.actions import cast, scenes, seats
from scenes.actions.posts import post
from scenes.models import Scene, Stakes
from scenes.queries.cast import unagreed
from tests.combat.beating import fell, set_stakes
from tests.factories import CharacterFactory, SceneFactory
from tests.scenes.talk import HTMX, body, say, texts


def test_anyone_opens_a_scene_but_only_staff_set_its_stakes(table, visit):
    response = visit(table.ann).post(table.url("scenes/new/"), {"title": "Attic", "standing_stakes": Stakes.KILL})
    scene = Scene.objects.get(title="Attic")
    assert (response.url, scene.standing_stakes) == (scene.get_absolute_url(), None)
    with pytest.raises(Refused, match="standing stakes"):
        scenes.change_scene(table.ann, scene=scene, standing_stakes=Stakes.KILL)
    with pytest.raises(Refused, match="whoever opened"):
        scenes.change_scene(table.bob, scene=scene, title="Mine")


def test_entering_needs_agreement_to_the_stakes_as_they_stand(table, visit):
    scene = scenes.open_scene(table.st, title="Duel", standing_stakes=Stakes.KILL)
    url, client = scene.get_absolute_url() + "enter/", visit(table.ann)
    for agreed, reason in (("", "To enter, agree"), (Stakes.INJURY, "have just changed")):
        response = client.post(url, {"character": table.vera.pk, "agreed_stakes": agreed}, headers=HTMX)
        assert (reason in response.text, scene.parts.count()) == (True, 0)
    with pytest.raises(Refused, match="not agreed"):
        cast.enter_scene(table.ann, scene=scene, character=table.vera)
    client.post(url, {"character": table.vera.pk, "agreed_stakes": Stakes.KILL}, headers=HTMX)
    assert terms_for(scene, table.vera) == Terms(Stakes.KILL, table.ann)


def test_every_raise_of_the_stakes_needs_the_players_own_new_agreement(table):
    scene, vera = table.scene, table.vera
    scenes.change_scene(table.narrator, scene=scene, standing_stakes=Stakes.KILL)
    assert (terms_for(scene, vera), unagreed(table.ann).count()) == (Terms(), 1)
    assert sorted(Notice.objects.values_list("user__username", flat=True)) == ["Ann", "Bob"]
    with pytest.raises(Refused, match="own player"):
        cast.agree_to_stakes(table.st, scene=scene, character=vera, stakes=Stakes.KILL)
    cast.agree_to_stakes(table.ann, scene=scene, character=vera, stakes=Stakes.KILL)
    assert (terms_for(scene, vera).stakes, unagreed(table.ann).count()) == (Stakes.KILL, 0)
    for stakes in (Stakes.INJURY, Stakes.KILL):
        scenes.change_scene(table.st, scene=scene, standing_stakes=stakes)
    assert (terms_for(scene, vera).stakes, unagreed(table.ann).count()) == (Stakes.INJURY, 1)


def test_only_ones_own_characters_in_play_enter_and_only_staff_add_npcs(table):
    scene = scenes.open_scene(table.ann, title="Attic")
    draft = CharacterFactory(player=table.ann, stage=Stage.DRAFT)
    for member, character in ((table.ann, draft), (table.ann, table.thug), (table.st, table.milo)):
        with pytest.raises(Refused):
            cast.enter_scene(member, scene=scene, character=character)
    cast.enter_scene(table.narrator, scene=scene, character=table.thug)
    assert texts(scene) == ["Ann opens the scene.", "Thug enters."]


def test_nobody_leaves_and_the_scene_stays_open_during_a_fight(table):
    with locked(table.campaign.pk):
        ledger.hold(table.campaign, table.vera, "fight:1", cause="A fight", lapses_at=None)
    for member in (table.ann, table.st):
        with pytest.raises(Refused, match="cannot leave"):
            cast.leave_scene(member, scene=table.scene, character=table.vera)
    with pytest.raises(Refused, match="still in a fight"):
        scenes.close_scene(table.st, scene=table.scene)
    with locked(table.campaign.pk):
        ledger.release(table.campaign, table.vera, "fight:1")
    cast.leave_scene(table.ann, scene=table.scene, character=table.vera)
    assert texts(table.scene) == ["Vera leaves."]


def test_a_closed_scene_takes_no_post_until_it_is_reopened(table):
    seats.take_seat(table.st, scene=table.scene)
    scenes.close_scene(table.narrator, scene=table.scene)
    assert table.scene.seats.count() == 0
    with pytest.raises(Refused, match="closed"):
        say(table, table.ann, "Hello?")
    scenes.reopen_scene(table.st, scene=table.scene)
    assert say(table, table.ann, "Hello?").text == "Hello?"


def test_a_private_scene_exists_only_for_its_cast_those_invited_and_storytellers(table, visit):
    scene = scenes.open_scene(table.ann, title="CRYPT", private=True)
    members = (table.st, table.narrator, table.ann, table.bob)

    def knowing():
        found = {each for each in members if visit(each).get(scene.get_absolute_url()).status_code != 404}
        assert found == {each for each in members if "CRYPT" in body(visit(each).get(table.url("scenes/")))}
        assert found == {each for each in members if access.may_listen(each.user_id, scene.pk)}
        assert found == set(access.readers(scene))
        return found

    assert knowing() == {table.st, table.ann}
    with pytest.raises(Refused, match="cannot see"):
        cast.enter_scene(table.bob, scene=scene, character=table.milo)
    cast.invite(table.ann, scene=scene, characters=[table.milo])
    assert knowing() == {table.st, table.ann, table.bob}
    assert scene.parts.filter(left=False).count() == 0


def test_presence_lapses_unless_the_storyteller_acts_or_says_still_here(table, visit, wait):
    url = table.scene.get_absolute_url()

    def present():
        body(visit(table.st).get(url))  # an open tab is not presence
        return "Storyteller present: Sam" in body(visit(table.ann).get(url))

    assert visit(table.narrator).post(url + "seat/", headers=HTMX).status_code == 409
    for act in (lambda: visit(table.st).post(url + "seat/"), lambda: say(table, table.st, "Here")) * 2:
        assert not present()
        act()
        wait(minutes=15)
        assert present()
        wait(seconds=1)


def test_a_player_takes_back_agreement_to_standing_stakes_without_leaving(table, visit):
    set_stakes(table, Stakes.KILL)
    ann, page = visit(table.ann), table.scene.get_absolute_url()
    url = f"{page}cast/{table.vera.pk}/take-back/"
    assert (url in body(ann.get(page)), url in body(visit(table.st).get(page))) == (True, False)
    assert "own player" in visit(table.st).post(url, headers=HTMX).text
    ann.post(url, headers=HTMX)
    assert terms_for(table.scene, table.vera) == Terms()
    assert texts(table.scene) == ["Vera no longer agrees to the standing stakes."]
    assert "Standing stakes for Vera: kill" in body(ann.get(page))
    assert ann.post(url, headers=HTMX).text == "There is no agreement to take back."


def test_standing_stakes_stand_during_a_defeat(table):
    fell(table)
    table.milo.refresh_from_db()
    with pytest.raises(Refused, match="stakes stand"):
        cast.take_back_agreement(table.bob, scene=table.scene, character=table.milo)


@pytest.mark.parametrize(
    ("change", "then_shown", "then_gone"),
    [
        (lambda t: make_move(t.st, character=t.thug, move="hit", inputs={"successes": 1}), ">hurt<", "unhurt · NPC"),
        (lambda t: edit_sheet(t.st, character=t.thug, changes={"name": "Bruiser"}), "Bruiser", "Thug"),
        (lambda t: edit_sheet(t.st, character=t.thug, changes={"hidden": True}), "Vera", "Thug"),
    ],
)
def test_a_change_on_the_sheet_reaches_the_open_scenes_of_its_cast(table, visit, change, then_shown, then_gone):
    elsewhere = SceneFactory(opened_by=table.st, cast=[table.vera])
    change(table)
    panels = (
        visit(table.ann).get(table.scene.get_absolute_url(), {"after": table.scene.seq, "brief": ""}).json()["panels"]
    )
    assert then_shown in panels
    assert then_gone not in panels
    assert Scene.objects.get(pk=elsewhere.pk).seq == 0


def test_a_post_redraws_the_panels_only_when_it_brings_a_storyteller_back_from_idle(table, visit):
    table.scene.seats.create(storyteller=table.st, acted_at=timezone.now() - 2 * table.campaign.presence_window)

    def panels_after_a_post():
        seq = Scene.objects.get(pk=table.scene.pk).seq
        post(table.st, scene=table.scene, kind="narration", text="Rain.")
        return visit(table.ann).get(table.scene.get_absolute_url(), {"after": seq, "brief": ""}).json()["panels"]

    assert "Storyteller present: Sam" in panels_after_a_post()
    assert panels_after_a_post() == ""
