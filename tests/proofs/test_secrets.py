"""Marker words stay with those who may know them. The access matrix looks for them too, in every answer."""

import io
import re
from collections import defaultdict
from urllib.parse import quote

import pytest
from django_tasks_db.models import DBTaskResult

from accounts import mail
from accounts.models import Notice
from campaigns.actions.members import set_limits
from campaigns.actions.settings import set_play
from nightledger.transfer.own_data import pack_own_data
from nightledger.transfer.packing import pack
from tests.proofs.matrix.knocking import knock, messages, text_of, undone
from tests.proofs.matrix.people import ANN, BOB, MEMBERS, NARRATOR, REMOVED, SECRETS, SIGNED_IN, ST, leaks, secrets_in
from tests.proofs.matrix.routes import routes
from tests.proofs.matrix.walks import WALKS, cases_of
from tests.proofs.matrix.world import named

MISSING = 800_000
WAYS_TO_READ_A_LOG = ("?after=0", "?before=999", "?from=0", "?at=0", "?show=story", "?show=mechanics", "log.md")
READING = """overview:home overview:desk overview:campaign accounts:notices accounts:settings accounts:tokens
campaigns:members campaigns:invites campaigns:audit campaigns:discord campaigns:lore characters:roster
characters:roster_csv characters:sheet characters:history scenes:list scenes:scene scenes:entry scenes:limits
scenes:report combat:defeat combat:memorial get_waiting get_desk list_characters get_character list_ledger
list_scenes read_history list_defeats"""


def addresses(world):
    """Where secrets are read: for the usual ids, and for the secret ones too."""
    campaign = world.table.campaign
    others = [{"character_id": world.table.thug.pk}, {"defeat_id": campaign.deaths.get().defeat_id}]
    found = {
        route.address(ids)
        for route in map(routes().get, READING.split())
        for ids in (world.ids | each for each in ({}, *others, *world.secret_ids))
        if ids.keys() >= set(route.arguments)
    }
    return sorted(found | {world.table.scene.get_absolute_url() + way for way in WAYS_TO_READ_A_LOG})


def found_by(world, who):
    answers = [knock(world, who, "GET", address) for address in addresses(world)]
    assert [fault for answer in answers for fault in answer.faults(who)] == []
    return secrets_in("".join(answer.text for answer in answers))


@pytest.mark.parametrize("who", MEMBERS, ids=lambda who: who.name)
def test_each_member_finds_every_secret_that_is_theirs_and_no_other(world, who):
    assert found_by(world, who) == {word for word, readers in SECRETS.items() if who in readers}


def test_open_sheets_show_the_sheet_and_its_ledger_but_no_notes_and_nothing_hidden(world):
    set_play(world.table.st, open_sheets=True)
    text = "".join(knock(world, BOB, "GET", address).text for address in addresses(world))
    assert leaks(BOB, text) == {"xxsheet", "xxledger"}


def test_a_secret_thing_is_answered_for_exactly_as_one_that_does_not_exist(world):
    cases = {}
    for walk in WALKS:
        with undone():
            cases |= {case.route.name: case for case in cases_of(world.copy(), walk)}
    faults = []
    for secret in world.secret_ids:
        key = next(iter(secret))
        for case in (case for case in cases.values() if key in case.route.arguments):
            ids = case.ids | world.ids | secret
            for method in {case.route.method or "GET"} if not case.acts else {case.method}:
                data = case.request(None) if case.route.method else case.sends
                there = knock(world, BOB, method, case.route.address(ids), data)
                faults += [f"{case.route.name} {secret}: {fault}" for fault in there.faults(BOB)]
                if there.status != 404:
                    missing = knock(world, BOB, method, case.route.address(ids | {key: MISSING}), data)
                    if there.lets_in or there.status != missing.status:
                        faults.append(f"{case.route.name} {secret}: {there.status}, not {missing.status}")
    assert faults == [], "\n".join(faults)


@pytest.mark.parametrize(
    ("place", "words"),
    [
        (
            "/c/{}/search/?q=",
            {"xxhidden": NARRATOR, "xxwhisper": ANN, "xxsecretroll": ST, "xxprivate": ANN, "xxdraft": ANN},
        ),
        ("/c/{}/characters/?q=", {"xxhidden": NARRATOR, "xxdraft": ANN, "xxsheet": ST, "vampire": ST}),
        ("/api/v1/campaigns/{}/characters?q=", {"xxhidden": NARRATOR, "xxdraft": ANN}),
    ],
)
def test_searching_for_a_secret_is_like_searching_for_nonsense(world, place, words):
    def result(who, word):
        page = knock(world, who, "GET", place.format(world.table.campaign.pk) + quote(word)).text
        return _steady(page).replace(word, "")

    for word, reader in words.items():
        assert result(BOB, word) == result(BOB, "nonsense"), word
        assert result(reader, word) != result(reader, "nonsense"), word


def test_notices_mail_and_discord_tell_each_only_what_they_may_know(world):
    mail.mail_notices.call(list(Notice.objects.values_list("pk", flat=True)))
    readers = {user.email: who for who, user in world.users.items()}
    queued = DBTaskResult.objects.filter(task_path=mail.deliver.module_path).values_list("args_kwargs", flat=True)
    mailed = [(readers[task["args"][0]], " ".join(task["args"][1:3])) for task in queued]
    for sent in (mailed, list(messages(world))):
        heard = defaultdict(set)
        for who, text in sent:
            heard[who] |= secrets_in(text)
        assert {who: leaks(who, " ".join(words)) for who, words in heard.items()} == {who: set() for who in MEMBERS}
        assert "xxprivate" in heard[ANN]
    assert "xxpost" in heard[BOB]  # by the members' channel


def test_ones_own_data_holds_only_what_one_could_see(world):
    found = {}
    for who in SIGNED_IN:
        pack_own_data(world.users[who], file := io.BytesIO(), lambda done, total: None)
        found[who] = text_of(file.getvalue())
    # The removed are owed their own characters, which are filed under the campaign's name.
    assert {who: leaked for who in found if (leaked := leaks(who, found[who]))} == {REMOVED: {"xxcampaign"}}
    assert secrets_in(found[ANN]) >= {"xxwhisper", "xxprivate", "xxnotes", "xxemail"}
    assert [who for who in SIGNED_IN if "Spiders" in found[who]] == [ANN]


def test_an_archive_holds_the_campaigns_secrets_but_none_of_the_sites(world):
    pack(world.table.st, file := io.BytesIO())
    text = text_of(file.getvalue())
    assert SECRETS.keys() - secrets_in(text) == {"xxinvite", "xxwebhook", "xxemail", "xxtoken", "xxrival"}
    assert "Spiders" not in text


@pytest.mark.parametrize("who", [NARRATOR, ST], ids=lambda who: who.name)
def test_nothing_changes_for_others_when_lines_and_veils_change_hands(world, wait, who):
    table = world.table
    names = "campaigns:members campaigns:change_role campaigns:audit scenes:limits list_members accounts:notices"

    def seen():
        return [_steady(knock(world, who, "GET", routes()[name].address(world.ids)).text) for name in names.split()]

    set_limits(table.bob, lines="Acid", veils="Wasps")
    before = seen()
    set_limits(table.ann, lines="Acid", veils="Wasps")
    set_limits(table.bob, lines=named("Spiders"), veils=named("Drowning"))
    assert seen() == before
    assert ["Spiders" in page for page in before] == [True, False, False, True, False, False]


def _steady(page):
    """Without the tokens that are new in every answer."""
    return re.sub(r"[\w-]{22,}", "", page)
