import pytest

from accounts.deletion import delete_account
from accounts.models import Notice, RequestKey
from campaigns.models import Member, Ruling
from rules.explanation import Refused
from scenes.actions import cast, posts, safety, scenes, seats
from scenes.models import Report
from tests.factories import MemberFactory
from tests.scenes.talk import HTMX, body, every_view, say, texts, where


@pytest.mark.parametrize("who", ["ann", "st"])
def test_a_pause_records_nothing_of_who_asked(table, visit, wait, caplog, who):
    seats.take_seat(table.st, scene=table.scene)
    seated_at = table.scene.seats.get().acted_at
    wait(minutes=1)
    fields = {"request_key": "k"}
    visit(getattr(table, who)).post(table.scene.get_absolute_url() + "pause/", fields, headers=HTMX)
    entry = table.scene.entries.latest("seq")
    assert (entry.author, entry.character, entry.text[:28]) == (None, None, "Someone has paused the scene")
    assert (RequestKey.objects.count(), table.scene.seats.get().acted_at) == (0, seated_at)
    assert list(Notice.objects.values_list("user__username", "text")) == [("Sam", "The Docks has been paused.")]
    visit(table.ann).get(table.scene.get_absolute_url())
    assert [record.args[0] for record in caplog.records if record.name == "nightledger.requests"] == ["GET"]


def test_a_pause_stops_the_story_but_not_the_talk(table):
    with pytest.raises(Refused, match="those in the scene"):
        safety.pause_scene(MemberFactory(campaign=table.campaign), scene=table.scene)
    safety.pause_scene(table.bob, scene=table.scene)
    for text, character in (("I strike", table.vera), ("/roll 2d6", None)):
        with pytest.raises(Refused, match="paused"):
            say(table, table.ann, text, character)
    say(table, table.ann, "All right?")
    safety.resume_scene(table.bob, scene=table.scene)
    say(table, table.ann, "I strike", table.vera)
    assert texts(table.scene)[1:] == ["All right?", "The scene resumes.", "I strike"]


def test_lines_and_veils_are_merged_and_unnamed(table, visit):
    Member.objects.filter(pk=table.ann.pk).update(lines="Spiders", veils="Needles")
    Member.objects.filter(pk=table.bob.pk).update(lines="Spiders\nDrowning")
    shown = body(visit(table.st).get(table.scene.get_absolute_url() + "limits/", headers=HTMX))
    assert [shown.count(word) for word in ("Spiders", "Drowning", "Needles", "Ann", "Bob")] == [1, 1, 1, 0, 0]


def test_a_report_carries_the_log_as_it_was_to_storytellers_only(table, visit):
    insult = say(table, table.bob, "INSULT", kind="whisper", recipients=[table.ann])
    visit(table.ann).post(table.scene.get_absolute_url() + "report/", {"text": "Bob is cruel"}, headers=HTMX)
    report = Report.objects.get()
    assert texts(table.scene) == ["INSULT"]
    posts.delete_post(table.bob, entry=insult)
    say(table, table.bob, "AFTERWARDS")
    page = body(visit(table.st).get(report.get_absolute_url()))
    assert [word in page for word in ("Bob is cruel", "INSULT", "AFTERWARDS")] == [True, True, False]
    for member in (table.narrator, table.bob):
        assert {visit(member).get(report.get_absolute_url() + way).status_code for way in ("", "resolve/")} == {404}

    visit(table.st).post(report.get_absolute_url() + "resolve/", {"resolution": "Warned"}, headers=HTMX)
    assert Ruling.objects.get(kind="report").reason == "Warned"
    assert table.ann.user.notices.get().text == "Your report about The Docks was answered: Warned"
    with pytest.raises(Refused, match="Sam has already"):
        safety.resolve_report(table.st, report=report, resolution="Again")


def test_a_deleted_account_leaves_the_log_whole_and_unnamed(table, visit):
    table.scene = scenes.open_scene(table.ann, title="Attic")
    cast.enter_scene(table.ann, scene=table.scene, character=table.vera)
    say(table, table.ann, "Farewell\n/roll strength", table.vera)
    say(table, table.bob, "Psst", kind="whisper", recipients=[table.ann, table.narrator])
    before = texts(table.scene)
    assert "Ann" in every_view(visit(table.st), table.scene)["log.html"]
    delete_account(table.ann.user)
    views = every_view(visit(table.st), table.scene)
    assert where("Ann", views) == set()
    assert texts(table.scene) == ["a former member opens the scene.", *before[1:]]
    assert "whispers to A former member, Nell" in views[""]
