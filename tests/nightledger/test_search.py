import re

import pytest
from django.db import connection
from django.db.migrations import Migration

from nightledger.search import finding, index, postgresql
from nightledger.search.snippets import snippet
from scenes.actions import log
from scenes.actions.posts import delete_post
from scenes.models import Audience, Entry, EntryKind
from tests.factories import CharacterFactory, SceneFactory
from tests.table import lay_table


def say(table, text, scene=None, **more):
    more.setdefault("author", table.ann)
    return log.append(table.campaign, scene or table.scene, EntryKind.ASIDE, text, **more)


def found(member, query, find=finding.entries):
    return find(member, finding.words_of(query), size=20).rows


def test_every_word_must_be_there_whatever_its_capitals_or_accents(table):
    first, second = say(table, "A *coup de grâce*, at the Docks."), say(table, "Grace waits.At the docks")
    say(table, "Disgraceful docks")
    assert found(table.bob, "GRACE docks") == [second, first]
    assert found(table.bob, "grâce coup") == [first]
    assert found(table.bob, "waits") == [second]


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("cat OR dog", False),
        ("cat NOT", False),
        ("ca*", False),
        ("ca:*", False),
        ('"cat', True),
        ("-cat", True),
        ("!cat & (", True),
        ("cat %s", False),
        ("body:cat", False),
        ("'; --", False),
        ("🐈", False),
        ("½", False),
        ("\\", False),
        ("КОТ", True),
    ],
)
def test_a_query_is_text_and_never_syntax(table, query, matches):
    entry = say(table, "A cat, кот")
    assert found(table.bob, query) == [entry] * matches
    assert found(table.bob, str(table.campaign.pk)) == []


def test_the_index_follows_edits_and_deletions(table):
    entry, other = say(table, "first thoughts"), say(table, "first words")
    Entry.objects.filter(pk=entry.pk).update(text="second thoughts")
    assert (found(table.bob, "first"), found(table.bob, "second")) == ([other], [entry])
    delete_post(table.ann, entry=other)
    assert found(table.st, "first") == []


def test_nothing_is_found_that_the_searcher_may_not_read(table):
    lurker = CharacterFactory(campaign=table.campaign, name="Marker", hidden=True)
    secret = SceneFactory(opened_by=table.st, title="Marker house", private=True)
    whisper = say(table, "marker", audience=Audience.CHOSEN, recipients=[table.st])
    unseen = say(table, "Marker listens", author=table.st, character=lurker)
    private = say(table, "marker", secret, author=table.st)
    say(table, "a roll", character=table.vera, detail={"summary": "marker"})
    CharacterFactory(player=table.ann, notes="marker", storyteller_notes="marker", concept="marker")
    elsewhere = lay_table(suffix="2")
    say(elsewhere, "marker")

    def everything(member, query="marker"):
        return [found(member, query, find) for find in (finding.entries, finding.scenes, finding.characters)]

    assert everything(table.bob) == [[], [], []]
    assert everything(table.ann) == [[whisper], [], []]
    assert everything(table.narrator) == [[unseen], [], [lurker]]
    assert everything(table.st) == [[private, unseen, whisper], [secret], [lurker]]
    assert everything(table.bob, "vampire") == [[], [], []]


def test_pages_run_on_past_what_is_hidden_with_nothing_missed(table, visit):
    def lines(ids, audience):
        return [
            Entry(pk=pk, scene=table.scene, seq=pk, changed=pk, text=f"rain no{pk}", audience=audience) for pk in ids
        ]

    shown = range(10**6, 10**6 + 25 * postgresql.SHELF // 2, postgresql.SHELF // 2)
    hidden = range(shown[10] + 1, shown[10] + 2 * finding.FIRST_BATCH)
    Entry.objects.bulk_create(lines(shown, Audience.EVERYONE) + lines(hidden, Audience.STAFF))
    bob = visit(table.bob)
    first = bob.get(table.url("search/?q=rain"))
    second = bob.get(first.context["sections"][0][2].next_url)
    assert [int(pk) for pk in re.findall(r"</mark> no(\d+)", first.text + second.text)] == list(reversed(shown))
    assert "Show more" not in second.text


def test_a_result_is_escaped_and_links_to_its_entry(table, visit):
    entry = say(table, "<script>alert(1)</script> & rain")
    page = visit(table.bob).get(table.url("search/?q=script")).text
    assert "&lt;<mark>script</mark>&gt;alert(1)&lt;/<mark>script</mark>&gt; &amp; rain" in page
    assert f'href="{entry.get_absolute_url()}"' in page


def test_a_snippet_is_cut_around_the_first_word_found():
    cut = snippet("word " * 100 + "Grâce " + "word " * 100, ["grace"])
    assert cut == "…" + "word " * 11 + "<mark>Grâce</mark> " + "word " * 35 + "word…"


def test_bad_input_gets_a_message_or_the_first_page(table, visit):
    say(table, "rain")
    bob = visit(table.bob)
    assert "at most 200 characters" in bob.get(table.url("search/"), {"q": "x" * 201}).text
    assert "<mark>rain" in bob.get(table.url("search/"), {"q": "rain", "only": "entries", "before": "9" * 30}).text


@pytest.mark.django_db(transaction=True)
def test_the_index_outlives_a_migration_that_makes_its_tables_anew():
    table = lay_table()
    before = say(table, "rain before")
    index.stand_aside(plan=[(Migration("0002_change", "scenes"), False)])
    old = type(table.scene)._meta.get_field("place")
    wider = old.clone()
    wider.max_length, wider.model = 300, old.model
    wider.set_attributes_from_name("place")
    with connection.schema_editor() as editor:
        editor.alter_field(old.model, old, wider)
        editor.alter_field(old.model, wider, old)
    during = say(table, "rain during")
    index.install()
    after = say(table, "rain after")
    assert found(table.bob, "rain") == [after, during, before]


def test_snippets_show_words_and_not_their_markdown(table, visit):
    say(table, "# Tide\n\nThe **river** & [its bank](https://example.com) <b>rise</b>")
    CharacterFactory(campaign=table.campaign, name="Warden", description="Keeps the *river*.")
    page = visit(table.bob).get(table.url("search/"), {"q": "river"}).text
    assert "Tide The <mark>river</mark> &amp; its bank &lt;b&gt;rise&lt;/b&gt;" in page
    assert "Keeps the <mark>river</mark>." in page
