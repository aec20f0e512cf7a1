import json
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Notice
from combat.actions.defeats import death, victory
from combat.actions.field import answer_call, call_to_the_field, join_live_game, start_live_game, withdraw_call
from combat.actions.moves import make_move
from combat.actions.sessions import end_session
from rules.explanation import Refused
from scenes.actions.scenes import change_scene
from scenes.models import Stakes
from tests.factories import CharacterFactory

HTMX = {"HX-Request": "true"}


@pytest.fixture
def game(larp_table):
    scene = start_live_game(larp_table.st, title="Midsummer", stakes=Stakes.INJURY)
    for character in (larp_table.vera, larp_table.milo):
        join_live_game(character.player, scene=scene, character=character, stakes=Stakes.INJURY)
    return scene


def knock_out(character):
    for _ in range(3):
        make_move(character.player, character=character, move="hit", inputs={"type": "bashing"})


def test_one_step_starts_a_game_a_session_and_seats_the_storyteller(larp_table, game):
    assert larp_table.campaign.game_sessions.get().ended_at is None
    assert game.seats.get().storyteller == larp_table.st
    assert Notice.objects.get(user=larp_table.ann.user).url == larp_table.url("field/")


def test_a_wound_marked_in_the_field_goes_to_the_game_at_its_stakes(larp_table, game, visit):
    url = larp_table.url(f"field/characters/{larp_table.vera.pk}/wound/")
    ann = visit(larp_table.ann)
    toasts = [ann.post(url, {"wound": "Lethal"}, headers=HTMX)["X-Toast"] for _ in range(3)]
    assert ("1 lethal" in toasts[0], "Incapacitated" in toasts[1], "coup de gr" in toasts[2]) == (True, True, True)
    defeat = larp_table.vera.defeats.get()
    assert (defeat.scene, defeat.stakes, defeat.agreed_by) == (game, Stakes.INJURY, larp_table.ann)
    assert "Claim it" in visit(larp_table.bob).get(larp_table.url("field/")).text
    assert visit(larp_table.bob).post(url, {"wound": "Bashing"}, headers=HTMX).text == "Vera is not yours to play."


def test_a_wound_that_would_kill_links_to_the_defeat_where_a_coup_de_grace_is_declared(larp_table, game, visit):
    vera, ann = larp_table.vera, visit(larp_table.ann)
    url = larp_table.url(f"field/characters/{vera.pk}/wound/")
    toasts = [json.loads(ann.post(url, {"wound": "Lethal"}, headers=HTMX)["X-Toast"]) for _ in range(3)]
    link = {"href": vera.defeats.get().get_absolute_url(), "text": "Go to the defeat", "target": "_self"}
    assert [toast["link"] for toast in toasts] == [None, None, link]
    marked = ann.post(
        f"{vera.get_absolute_url()}moves/hit/", {"type": "lethal", "levels": 1, "source": "weapon"}, headers=HTMX
    )
    assert f'<a href="{link["href"]}" target="_self">Go to the defeat</a>' in marked.text


def test_raised_stakes_are_asked_for_again(larp_table, game, visit):
    ann, url = visit(larp_table.ann), larp_table.url("field/")
    assert "Join the game" not in ann.get(url).text
    change_scene(larp_table.st, scene=game, standing_stakes=Stakes.KILL)
    assert "may die for good" in ann.get(url).text
    with pytest.raises(Refused, match="have not agreed"):
        join_live_game(larp_table.ann, scene=game, character=larp_table.vera, stakes=Stakes.INJURY)


def test_only_storytellers_see_who_is_down_and_for_how_long(larp_table, game, visit, wait):
    st, url = visit(larp_table.st), larp_table.url("field/")
    knock_out(larp_table.vera)
    wait(minutes=20)
    assert 'data-seconds="2400"' in st.get(url).text
    assert "data-seconds" not in visit(larp_table.bob).get(url).text
    wait(minutes=40)
    assert "Everyone is on their feet" in st.get(url).text


def test_the_screens_queries_do_not_grow_with_the_fallen(larp_table, game, visit):
    st, counts = visit(larp_table.st), []
    for more in (1, 4):
        for character in CharacterFactory.create_batch(more, player=larp_table.bob):
            join_live_game(larp_table.bob, scene=game, character=character, stakes=Stakes.INJURY)
            knock_out(character)
        with CaptureQueriesContext(connection) as queries:
            page = st.get(larp_table.url("field/")).text
        counts.append(len(queries))
    assert (page.count("data-seconds"), counts[0]) == (5, counts[1])


def test_a_call_waits_until_one_storyteller_answers(larp_table, game, visit):
    table = larp_table
    call = call_to_the_field(table.ann, place="By the oak")
    assert Notice.objects.get(user=table.st.user).text == "Ann calls a storyteller: By the oak"
    with pytest.raises(Refused, match="already called"):
        call_to_the_field(table.ann)
    with pytest.raises(Refused, match="Only a storyteller"):
        answer_call(table.narrator, call=call)
    answer_call(table.st, call=call)
    assert "Sam is on the way" in visit(table.ann).get(table.url("field/")).text
    with pytest.raises(Refused, match="Sam has already answered"):
        answer_call(table.st, call=call)
    with pytest.raises(Refused, match="already been answered"):
        withdraw_call(table.ann)


def test_a_game_that_is_not_played_live_has_no_field(table, visit):
    assert visit(table.ann).get(table.url("field/")).status_code == 404
    with pytest.raises(Refused, match="not played live"):
        call_to_the_field(table.ann)


def test_on_the_way_clears_with_time_or_once_that_storyteller_has_ruled(larp_table, game, visit):
    def told():
        return "Sam is on the way." in visit(larp_table.bob).get(larp_table.url("field/")).text

    answer_call(larp_table.st, call=call_to_the_field(larp_table.bob))
    assert told()
    with time_machine.travel(timezone.now() + timedelta(minutes=5)):
        assert not told()
    make_move(larp_table.st, character=larp_table.vera, move="hit", inputs={"type": "bashing"})
    assert not told()


def test_a_players_own_defeat_comes_first_and_their_death_links_to_it(larp_table, game, visit):
    knock_out(larp_table.vera)
    defeat, ann = larp_table.vera.defeats.get(), visit(larp_table.ann)
    page = ann.get(larp_table.url("field/")).text
    assert page.index(defeat.get_absolute_url()) < page.index("I was hit")
    death.accept_death(larp_table.ann, character=larp_table.vera)
    death.approve_death(larp_table.st, defeat=defeat)
    page = ann.get(larp_table.url("field/")).text
    assert ("Vera is dead." in page, defeat.get_absolute_url() in page, "in play yet" in page) == (True, True, False)


def test_one_tap_claims_a_victory_and_only_for_ones_own_character(larp_table, game, visit):
    knock_out(larp_table.vera)
    url, bob = f"{larp_table.vera.defeats.get().get_absolute_url()}claim/", visit(larp_table.bob)
    assert bob.post(url, {"character": larp_table.vera.pk}, headers=HTMX).status_code == 409
    bob.post(url, {"character": larp_table.milo.pk}, headers=HTMX)
    assert larp_table.vera.defeats.get().claimant == larp_table.milo


def test_a_game_closes_with_its_session_or_when_the_next_starts_if_a_defeat_kept_it_open(larp_table, game, visit):
    def live():
        return list(larp_table.campaign.scenes.filter(closed_at=None).order_by("id").values_list("title", flat=True))

    knock_out(larp_table.vera)
    death.declare_extreme_circumstance(larp_table.st, character=larp_table.vera, scene=game, reason="A cliff")
    end_session(larp_table.st)
    assert live() == ["The Docks", "Midsummer"]
    victory.spare(larp_table.st, defeat=larp_table.vera.defeats.get())
    title = visit(larp_table.st).get(larp_table.url("field/start/")).context["form"].initial["title"]
    start_live_game(larp_table.st, title=title, stakes=Stakes.INJURY)
    assert (live(), title.partition(",")[0]) == (["The Docks", title], "Live game 2")
    end_session(larp_table.st)
    assert live() == ["The Docks"]
