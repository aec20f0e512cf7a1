from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from combat.actions.undo import undo_entry
from scenes.actions import posts, scenes, seats
from scenes.models import Entry, Scene
from scenes.queries.unread import with_unread
from scenes.rendering import render
from tests.factories import CharacterFactory, MemberFactory, SceneFactory, UserFactory
from tests.scenes.talk import HTMX, befall, body, every_view, fill, say, seqs, where


@pytest.fixture
def get(table, visit):
    client = visit(table.ann)
    return lambda query="": client.get(table.scene.get_absolute_url() + query)


def test_the_newest_entries_load_first_and_older_ones_on_request(table, get):
    fill(table, 110)
    assert seqs(body(get())) == list(range(61, 111))
    pages = [get(f"?before={seq}").json() for seq in (61, 11)]
    assert [(seqs(page["entries"]), page["more"]) for page in pages] == [
        (list(range(11, 61)), True),
        (list(range(1, 11)), False),
    ]


def test_catching_up_after_a_long_gap_brings_each_entry_once_and_each_edit(table, get):
    early = say(table, table.bob, "Early")
    fill(table, 450)
    posts.edit_post(table.bob, entry=early, text="Changed")
    got, answer = [], {"seq": 1, "more": True}
    while answer["more"]:
        answer = get(f"?after={answer['seq']}").json()
        got += seqs(answer["entries"])
    assert (got, answer["seq"], "Changed" in answer["entries"]) == ([*range(2, 452), 1], 452, True)


def test_panels_are_left_out_of_an_update_only_when_the_log_is_all_that_changed(table, get):
    say(table, table.bob, "Hello\n/roll strength", table.milo)
    say(table, table.bob, "Hush", kind="whisper")
    assert ['id="table"' in get(query).json()["panels"] for query in ("?after=0&brief", "?after=0")] == [False, True]
    scenes.change_scene(table.st, scene=table.scene, place="The pier")
    say(table, table.bob, "Hello again")
    assert "The pier" in get("?after=0&brief").json()["panels"]


def test_an_undone_wound_reaches_open_pages_struck_through(table, get):
    wound = befall(table, table.milo, do="hit", successes=2, type="bashing")
    undo_entry(table.st, entry=wound, reason="Wrong target")
    assert '<s><span dir="auto">It happens. Milo is hurt.</span></s>' in get("?after=1").json()["entries"]


def test_others_see_a_rough_condition_and_nothing_of_the_species(table, visit):
    befall(table, table.vera, do="hit", successes=10, type="lethal")
    own, others = every_view(visit(table.ann), table.scene), every_view(visit(table.bob), table.scene)
    for word in ("orpor", "7 lethal"):
        assert ("" in where(word, own), where(word, others)) == (True, set())
    assert '<b class="harm">down</b>' in others[""]


def test_a_link_opens_on_its_entry_however_old(table, visit):
    fill(table, 300)
    client = visit(table.ann)
    old, new = (body(client.get(table.scene.entries.get(seq=seq).get_absolute_url())) for seq in (20, 290))
    assert (seqs(old), 'id="composer"' in old) == (list(range(15, 120)), False)
    assert (seqs(new), 'id="composer"' in new) == (list(range(251, 301)), True)


def test_even_a_short_scene_can_be_read_from_its_start(table, get):
    say(table, table.bob, "Hello")
    page = body(get("?at=0"))
    assert (seqs(page), 'id="print"' in page) == ([1], True)


def test_a_mangled_address_shows_the_page(table, get):
    say(table, table.bob, "Hello")
    for query in ("?after=-1", "?before=x", "?at=" + "9" * 30, "?from=²", "?show=<b>"):
        assert seqs(body(get(query))) == [1]


def test_the_filter_shows_only_story_or_only_mechanics(table, get):
    say(table, table.bob, "I leap\n/roll strength", table.milo)
    say(table, table.bob, "brb")
    assert [seqs(body(get(f"?show={show}"))) for show in ("", "story", "mechanics")] == [[1, 2, 3], [1], [2]]


def test_unread_ignores_what_the_reader_wrote_or_may_not_see(table, visit, get):
    def unread():
        return with_unread(Scene.objects.all(), table.ann).get().unread

    def read_to(seq):
        visit(table.ann).post(table.scene.get_absolute_url() + "read/", {"seq": seq})

    say(table, table.bob, "One")
    say(table, table.ann, "Mine")
    active_at = Scene.objects.get().active_at
    say(table, table.bob, "Hush", kind="whisper")
    assert (unread(), Scene.objects.get().active_at) == (1, active_at)
    read_to(999)
    read_to(1)
    assert (unread(), 'class="unread"' in body(get())) == (0, False)
    say(table, table.bob, "Two")
    assert (unread(), '<li id="e4" class="aside"><p class="unread">' in body(get())) == (1, True)
    fill(table, 120)
    assert '<p class="unread"><a href="?at=4">' in body(get())
    assert "99+ unread" in body(visit(table.ann).get(table.url("scenes/")))


def test_the_list_sorts_scenes_into_live_upcoming_and_closed(table, visit):
    now = timezone.now()
    SceneFactory(opened_by=table.st, title="Begun", starts_at=now - timedelta(hours=1))
    SceneFactory(opened_by=table.st, title="Later", starts_at=now + timedelta(hours=1))
    SceneFactory(opened_by=table.st, title="Over", closed_at=now)
    say(table, table.bob, "Hello")
    shown = visit(table.ann).get(table.url("scenes/")).context
    titles = [[scene.title for scene in shown[part]] for part in ("live", "upcoming", "closed")]
    assert titles == [["The Docks", "Begun"], ["Later"], ["Over"]]


def test_a_download_holds_the_whole_scene(table, get, time_machine):
    time_machine.move_to("2027-03-14T06:30:00Z", tick=False)
    say(table, table.bob, "*One* <b>\n\n- Vera rolls 99", table.milo)
    seats.take_seat(table.st, scene=table.scene)
    assert body(get("log.md")) == (
        "# The Docks\n\n**Milo** (Bob, 2027-03-14 06:30 UTC)\n\n> *One* &lt;b>\n>\n> - Vera rolls 99\n\n"
        "- Sam takes the storyteller's seat. (2027-03-14 06:30 UTC)\n\n"
    )
    fill(table, 600)
    response = get("log.html")
    assert response["Content-Disposition"] == 'attachment; filename="the-docks.html"'
    assert seqs(body(response)) == list(range(1, 603))


def test_a_closed_scene_reads_from_its_start_and_links_to_its_award(table, visit):
    fill(table, 60)
    scenes.close_scene(table.st, scene=table.scene)
    page = body(visit(table.st).get(table.scene.get_absolute_url()))
    assert (seqs(page), 'id="composer"' in page) == (list(range(1, 62)), False)
    assert table.url(f"experience/award/?character={table.milo.pk}&amp;character={table.vera.pk}") in page


def test_an_entry_renders_the_same_from_its_stored_fields(v5_table):
    say(v5_table, v5_table.ann, "Hup\n/roll strength with blood surge", v5_table.vera)
    say(v5_table, v5_table.ann, "Psst", kind="whisper", recipients=[v5_table.bob])
    befall(v5_table, v5_table.milo, do="mark", superficial=1)
    entries = list(Entry.objects.select_related("author", "character"))
    written = [(entry.html, entry.detailed_html) for entry in entries]
    with CaptureQueriesContext(connection) as queries:
        for entry in entries:
            entry.pk, entry.html, entry.detailed_html = None, "", ""
            render(entry, "v5")
    assert ([(entry.html, entry.detailed_html) for entry in entries], len(queries)) == (written, 0)


def test_queries_are_few_and_do_not_grow(v5_table, visit):
    table, client = v5_table, visit(v5_table.ann)
    url = table.scene.get_absolute_url()

    def count(request):
        with CaptureQueriesContext(connection) as queries:
            assert request().status_code in (200, 204)
        # Only reads and writes of tables: the two databases lock and notify differently.
        plumbing = ("SAVEPOINT", "pg_notify", "FOR NO KEY UPDATE")
        return len([query for query in queries if not any(word in query["sql"] for word in plumbing)])

    def counts():
        fields = {"voice": table.vera.pk, "text": "Hup\n/roll strength", "request_key": timezone.now().isoformat()}
        found = {"post": count(lambda: client.post(url + "post/", fields, headers=HTMX))}
        seq = say(table, table.bob, "Hello").seq
        return found | {
            "page": count(lambda: client.get(url)),
            "update": count(lambda: client.get(f"{url}?after={seq - 1}&brief")),
            "list": count(lambda: client.get(table.url("scenes/"))),
        }

    few = counts()
    fill(table, 200)
    for _ in range(9):
        table.scene.parts.create(character=CharacterFactory(player=MemberFactory(campaign=table.campaign)))
        SceneFactory(opened_by=table.st)
    assert few == counts() == {"post": 12, "page": 9, "update": 5, "list": 9}


def test_admin_lists_every_model_and_changes_no_record_of_play(table, visit):
    entry = say(table, table.bob, "Hello")
    client = visit(UserFactory(is_staff=True, is_superuser=True))
    for model in apps.get_app_config("scenes").get_models():
        url = f"/admin/scenes/{model._meta.model_name}/"
        assert (client.get(url + "?q=Docks").status_code, client.get(url + "add/").status_code) == (200, 403)
    assert client.post(f"/admin/scenes/entry/{entry.pk}/change/", {"text": "Forged"}).status_code == 403
    client.post(f"/admin/scenes/scene/{table.scene.pk}/change/", {"title": "Pier", "standing_stakes": 3})
    assert Scene.objects.values_list("title", "standing_stakes").get() == ("Pier", None)
