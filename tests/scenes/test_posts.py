import pytest

from campaigns.models import Campaign, Ruling
from combat.actions.defeats.death import accept_death
from rules.explanation import Refused
from scenes.actions import posts, scenes
from scenes.actions.writing import LONGEST_POST
from scenes.models import Entry
from tests.factories import CharacterFactory
from tests.scenes.talk import HTMX, body, every_view, say, texts, where


def send(client, table, **fields):
    return client.post(table.scene.get_absolute_url() + "post/", fields, headers=HTMX)


def test_a_post_is_markdown_and_its_html_stays_text(table, visit):
    send(visit(table.ann), table, voice=table.vera.pk, text="*Hello* <script>x</script> [a](javascript:x)")
    page = body(visit(table.bob).get(table.scene.get_absolute_url()))
    assert "<p><em>Hello</em> &lt;script&gt;x&lt;/script&gt; [a](javascript:x)</p>" in page


def test_a_post_sent_twice_is_posted_and_rolled_once(table, visit):
    client = visit(table.ann)
    for _ in range(2):
        assert send(client, table, voice=table.vera.pk, text="Hup\n/roll strength", request_key="k").status_code == 204
    assert [entry.kind for entry in table.scene.entries.order_by("seq")] == ["speech", "roll"]


def test_words_change_no_sheet(table):
    say(table, table.ann, "I hit him for 2 lethal", table.vera)
    assert (table.milo.ledger.count(), table.health(table.milo).rough) == (0, "unhurt")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("  ", "Write something first."),
        ("x" * (LONGEST_POST + 1), "That is 20,001 characters, and the limit is 20,000."),
        ("a\0b", "cannot be stored"),
        ("I swing.\n/rol strength", "There is no /rol command."),
        ("I swing.\n/roll strength\n/roll strenght", "Did you mean Strength?"),
        ("/roll strength + 51", "A modifier is from -50 to +50."),
        ("/roll 51d6", "Roll from 1 to 50 dice"),
        ("/secret strength", "Only a storyteller or a narrator can roll in secret."),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_bad_post_is_refused_whole(table, visit, text, reason):
    response = send(visit(table.ann), table, voice=table.vera.pk, text=text)
    assert (response.status_code, reason in response.text, texts(table.scene)) == (422, True, [])


def test_a_line_break_counts_as_one_character(table):
    assert len(say(table, table.ann, "a\r\n" * 9_999 + "🦇🦇").text) == LONGEST_POST


def test_nobody_speaks_in_a_voice_that_is_not_theirs(table, visit):
    absent = CharacterFactory(player=table.ann)
    voices = [table.milo.pk, table.thug.pk, absent.pk, "narration", "speech", "ruling", "", "9" * 30]
    client = visit(table.ann)
    assert {send(client, table, voice=voice, text="Hi").status_code for voice in voices} == {422}
    assert texts(table.scene) == []


def test_a_whisper_reaches_its_recipients_and_the_storytellers_only(table, visit):
    send(visit(table.ann), table, voice="whisper", recipients=[table.bob.pk], text="TOBOB")
    send(visit(table.ann), table, voice="whisper", recipients=["storytellers"], text="TOSAM")
    heard = {}
    for member in (table.st, table.narrator, table.ann, table.bob):
        views = every_view(visit(member), table.scene)
        heard[member.name] = [word for word in ("TOBOB", "TOSAM") if where(word, views)]
    assert heard == {"Sam": ["TOBOB", "TOSAM"], "Nell": [], "Ann": ["TOBOB", "TOSAM"], "Bob": ["TOBOB"]}
    url = f"{table.scene.get_absolute_url()}entries/{table.scene.entries.get(text='TOSAM').pk}/"
    assert {visit(table.bob).get(url + way).status_code for way in ("", "edit/", "report/")} == {404}


def test_an_edit_is_marked_and_only_storytellers_read_the_original(table, visit):
    entry = say(table, table.ann, "I agree to die", table.vera)
    url = f"{table.scene.get_absolute_url()}entries/{entry.pk}/"
    accept_death(table.ann, character=table.vera)
    visit(table.ann).post(url + "edit/", {"text": "I run"}, headers=HTMX)
    views = every_view(visit(table.bob), table.scene)
    assert (where("agree to die", views), ">edited<" in views[""], "I run" in views[""]) == (set(), True, True)
    readers = (table.st, table.narrator, table.bob)
    assert ["agree to die" in body(visit(each).get(url)) for each in readers] == [True, False, False]


def test_a_deleted_post_leaves_a_mark_and_its_original(table, visit):
    entry = say(table, table.ann, "REGRET")
    with pytest.raises(Refused, match="only your own"):
        posts.delete_post(table.narrator, entry=entry)
    posts.delete_post(table.st, entry=entry)
    views = every_view(visit(table.ann), table.scene)
    assert (where("REGRET", views), "This post was deleted." in views[""]) == (set(), True)
    assert [revision.text for revision in entry.revisions.all()] == ["REGRET"]
    assert Ruling.objects.get(kind="post").text == "Sam deletes a post by Ann in The Docks"
    with pytest.raises(Refused, match="has been deleted"):
        posts.edit_post(table.ann, entry=entry, text="Back")


def test_rolls_and_other_peoples_posts_cannot_be_edited(table):
    roll, words = say(table, table.ann, "/roll strength", table.vera), say(table, table.ann, "Mine")
    with pytest.raises(Refused, match="Only posts"):
        posts.edit_post(table.ann, entry=roll, text="Vera rolls 99")
    with pytest.raises(Refused, match="Only posts"):
        posts.delete_post(table.st, entry=roll)
    with pytest.raises(Refused, match="only your own"):
        posts.edit_post(table.st, entry=words, text="Not mine")
    assert Entry.objects.filter(revisions__isnull=False).count() == 0


def test_only_public_posts_of_a_scene_that_opts_in_go_to_discord(table):
    Campaign.objects.update(on_discord=True)
    webhook = table.campaign.webhooks.create(channel="members", url="http://127.0.0.1:9/")
    ghost = CharacterFactory(campaign=table.campaign, name="Ghost", hidden=True)
    table.scene.parts.create(character=ghost)
    say(table, table.ann, "Before", table.vera)
    scenes.change_scene(table.st, scene=table.scene, relayed=True)
    say(table, table.ann, "Aloud", table.vera)
    say(table, table.ann, "Hush", kind="whisper", recipients=[table.bob])
    say(table, table.st, "Boo\n/secret strength", ghost)
    with pytest.raises(Refused, match="never sent to Discord"):
        scenes.change_scene(table.st, scene=table.scene, private=True)
    sent = [delivery.content.splitlines()[:2] for delivery in webhook.deliveries.all()]
    assert sent == [["Vera (Ann), in The Docks:", "Aloud"]]
