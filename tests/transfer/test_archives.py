import io
import json
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from django.db import connections
from PIL import Image

from campaigns.models import Campaign, Member, Role, Standing
from characters.actions.portraits import encode_portrait, set_portrait
from combat.actions.defeats import compromise
from nightledger.transfer import format as archives
from nightledger.transfer import packing
from nightledger.transfer.packing import pack
from nightledger.transfer.unpacking import unpack
from rules.explanation import Refused
from scenes.actions.posts import post
from tests.combat.beating import fell, offer
from tests.factories import UserFactory
from tests.transfer.archives import contents, packed, zipped

ENDLESS_TRAIT = {"key": "a", "name": "A", "kind": "skill", "highest": 10**12}


def restore(files, user=None, as_exporter=False):
    return unpack(user or UserFactory(), zipped(files), as_exporter=as_exporter)


def edited(files, name, line, /, **changes):
    rows = [json.loads(row) for row in files[name].splitlines()]
    rows[line - 1] |= changes
    return files | {name: "".join(json.dumps(row) + "\n" for row in rows).encode()}


def test_restoring_grants_nobody_an_account_or_a_role(table):
    head = restore(packed(table.st), table.bob.user)
    members = head.campaign.members.exclude(pk=head.pk)
    assert (head.role, head.characters.count()) == (Role.HEAD, 0)
    assert set(members.values_list("user", "standing")) == {(None, Standing.UNCLAIMED)}


def test_an_archive_that_claims_active_members_gets_none(table):
    head = restore(edited(packed(table.st), "campaigns.member.jsonl", 1, standing="active", user=table.st.user_id))
    assert list(head.campaign.members.active()) == [head]


def test_an_archive_holds_no_secret_of_the_site_or_its_people(table):
    Member.objects.filter(pk=table.ann.pk).update(lines="MARKER-line")
    invite = table.campaign.invites.create(by=table.st, expires_at=table.campaign.created_at)
    table.campaign.webhooks.create(channel="members", url="https://discord.com/api/webhooks/1/MARKER")
    whole = b"".join(packed(table.st).values()).decode()
    assert [word in whole for word in ("Vera", "MARKER", invite.code, "@example.com")] == [True, False, False, False]


def test_an_archive_holds_one_campaign_only(table):
    alone = packed(table.st)
    restore(alone)
    assert packed(table.st) == alone


def test_an_open_defeat_plays_on_after_a_restore(table):
    offer(table, fell(table))
    head = restore(packed(table.st))
    bob = head.campaign.members.get(name="Bob")
    bob.user, bob.standing = table.bob.user, Standing.ACTIVE
    bob.save()
    defeat = head.campaign.defeats.get()
    compromise.pick_option(bob, defeat=defeat, offer_id=defeat.offers.get().pk, number=0)
    compromise.approve_compromise(head, defeat=defeat)
    assert (defeat.ending, table.milo.defeats.get().ending) == ("compromise", "")


def test_markup_is_made_again_and_never_taken_from_the_archive(table):
    post(table.ann, scene=table.scene, kind="aside", text="**bold**")
    files = edited(packed(table.st), "scenes.entry.jsonl", 1, html="<script>x</script>")
    assert restore(files).campaign.scenes.get().entries.get().html == table.scene.entries.get().html


def test_a_portrait_moves_byte_for_byte(table):
    upload = io.BytesIO()
    Image.new("RGB", (50, 50), "red").save(upload, "PNG")
    set_portrait(table.ann, character=table.vera, encoded=(encoded := encode_portrait(upload)))
    files = packed(table.st)
    assert restore(files).campaign.characters.get(name="Vera").portrait.read() == encoded
    with pytest.raises(Refused, match="portrait of Vera"):
        restore(files | {"portraits/1.webp": b"<svg/>"})


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("characters.character", {"player": 99}, "character.jsonl, line 1: player: campaigns.member.jsonl has no such"),
        ("characters.character", {"name": "x" * 101}, "line 1: name: Ensure this value has at most 100"),
        ("characters.character", {"name": None}, "line 1: name: it cannot be null"),
        ("characters.character", {"name": "a\0b"}, "line 1: .* NUL"),
        ("characters.character", {"stage": "famous"}, "line 1: stage: 'famous' is not one"),
        ("characters.character", {"traits": {"stamina": "3"}}, "line 1: traits is not a value of its kind"),
        ("characters.character", {"traits": {"stamina": 10**9}}, "record of Vera is damaged"),
        ("characters.character", {"snapshot": {"state": 1}}, "record of Vera is damaged"),
        ("characters.character", {"created_at": "2027-01-01T10:00"}, "created_at: a time needs its offset"),
        ("characters.character", {"hidden": True}, "line 1: from here on, the rows do not fit"),
        ("campaigns.campaign", {"ruleset": "chess"}, "ruleset: 'chess' is not one"),
        ("campaigns.campaign", {"clock": {}}, "clock is not a value of its kind"),
        ("campaigns.campaign", {"custom_traits": [ENDLESS_TRAIT]}, "custom_traits is not a value of its kind"),
        ("combat.sceneobject", {"damage": "1e9"}, "record of the objects is damaged"),
    ],
)
def test_a_damaged_row_is_named_and_leaves_nothing_behind(table, name, changes, message):
    table.scene.things.create(placed_by=table.st, name="Door", material="wood", size=2)
    with pytest.raises(Refused, match=message):
        restore(edited(packed(table.st), f"{name}.jsonl", 1, **changes))
    assert list(Campaign.objects.all()) == [table.campaign]


def test_a_failure_at_the_very_end_removes_a_whole_played_campaign(table):
    offer(table, fell(table))
    with pytest.raises(Refused, match="damaged"):
        restore(edited(packed(table.st), "characters.character.jsonl", 3, species="dragon"))
    assert list(Campaign.objects.all()) == [table.campaign]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"manifest.json": b"{}"}, "not a campaign archive"),
        ({"scenes.part.jsonl": b""}, "scenes.part.jsonl has 0 lines, but the manifest says 3"),
        ({"scenes.part.jsonl": b"[" * 10_000 + b"\n"}, "line 1: it is not JSON"),
        ({"scenes.part.jsonl": b" " * (archives.LONGEST_LINE + 1)}, "longer than the limit"),
    ],
    ids=["no manifest", "cut short", "nested too deeply", "an endless line"],
)
def test_a_broken_file_is_refused_with_its_cause(table, change, message):
    with pytest.raises(Refused, match=message):
        restore(packed(table.st) | change)


def test_an_archive_that_was_unpacked_and_zipped_again_restores_the_same(table):
    files = packed(table.st)
    again = {f"ashford/{name}": content.replace(b"\n", b"\r\n") for name, content in files.items()}
    again |= {"__MACOSX/ashford/._manifest.json": b"\0", "ashford/.DS_Store": b"\0"}
    assert packed(restore(again, table.st.user, as_exporter=True)) == files


def test_a_newer_version_is_refused(table):
    files = packed(table.st)
    manifest = json.loads(files["manifest.json"]) | {"version": archives.VERSION + 1}
    with pytest.raises(Refused, match="Upgrade this site"):
        restore(files | {"manifest.json": json.dumps(manifest).encode()})


def test_an_archive_that_unpacks_too_large_is_refused_before_it_is_read(db):
    bomb = io.BytesIO()
    with ZipFile(bomb, "w") as archive:
        archive.writestr("manifest.json", b"")
        archive.filelist[0].file_size = archives.LARGEST_UNPACKED + 1
    with pytest.raises(Refused, match="unpacks to more than"):
        unpack(UserFactory(), bomb, as_exporter=False)


@pytest.mark.django_db(transaction=True)
def test_play_during_an_export_is_neither_held_up_nor_half_included(table, monkeypatch):
    def play_meanwhile(done, total):
        with ThreadPoolExecutor(1) as player:
            player.submit(post, table.ann, scene=table.scene, kind="aside", text="Meanwhile").result(timeout=10)
            player.submit(connections.close_all)

    before = packed(table.st)
    monkeypatch.setattr(packing, "BATCH", 40)
    pack(table.st, during := io.BytesIO(), play_meanwhile)
    assert (contents(during), table.scene.entries.exists()) == (before, True)
