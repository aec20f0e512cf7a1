"""The demo's campaigns hold every kind of record, so they also show that nothing is lost on the way."""

import json

import pytest

from campaigns.models import Member
from characters.actions.editing import set_trait
from combat.actions import sessions
from combat.actions.undo import undo_entry
from nightledger.demo.sample import build
from nightledger.transfer.format import tables
from nightledger.transfer.unpacking import unpack
from scenes.actions.posts import edit_post
from scenes.models import Entry
from tests.transfer.archives import packed, zipped


def play_every_kind_of_record():
    build()
    heads = list(Member.objects.filter(name="Marguerite").order_by("id"))
    st = heads[0]
    narration = Entry.objects.filter(author=st, kind="narration").last()
    edit_post(st, entry=narration, text="Edited, with 🌒 and ‏עברית")
    narration.scene.bookmarks.update_or_create(member=st, defaults={"seq": 1})
    undo_entry(st, entry=st.campaign.characters.get(name="Wren Okafor").ledger.last(), reason="A slip")
    set_trait(st, character=st.campaign.characters.get(name="Wren Okafor"), key="boating", value=2)
    sessions.end_session(heads[1])
    heads[1].campaign.game_sessions.get().kept_down.add(heads[1].campaign.characters.get(name="Dex Amari"))
    return heads


@pytest.mark.django_db
def test_every_kind_of_record_comes_back_with_no_difference():
    filled = set()
    for head in play_every_kind_of_record():
        first = packed(head)
        filled |= {name for name, rows in json.loads(first["manifest.json"])["rows"].items() if rows}
        assert packed(unpack(head.user, zipped(first), as_exporter=True)) == first
    assert filled == {table.name for table in tables()}
