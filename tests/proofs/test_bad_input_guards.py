"""The rates, and the content security policy on the pages that the access matrix does not open."""

from collections import defaultdict

import pytest
from django.contrib.auth import get_user
from limits import parse

from accounts.models import User
from campaigns.actions.invites import INVITE_RATE
from campaigns.views.invites import OPENING_RATE
from nightledger.reference.views import CALCULATIONS
from pages.rates import limit
from scenes.actions.writing import WRITING_RATE
from tests.browser.entrance import PASSWORD
from tests.proofs.matrix.cases import fields_of
from tests.proofs.matrix.knocking import INLINE, knock
from tests.proofs.matrix.people import ST
from tests.proofs.matrix.routes import routes


def all_but_one(name, who, rate):
    for _ in range(parse(rate).amount - 1):
        limit(name, who, rate)


@pytest.mark.parametrize(
    ("address", "name", "rate"),
    [("/calculator/", "calculator", CALCULATIONS), ("/join/xxinvite/", "opening invites", OPENING_RATE)],
)
def test_a_public_page_is_limited_for_one_address_for_a_while(world, client, wait, address, name, rate):
    all_but_one(name, "127.0.0.1", rate)
    assert [client.get(address).status_code for _ in range(2)] == [200, 429]
    assert client.get(address, REMOTE_ADDR="127.0.0.2").status_code == 200
    wait(minutes=1, seconds=1)
    assert client.get(address).status_code == 200


def test_making_invitations_is_limited(world, visit, wait):
    table, address = world.table, world.table.url("members/invites/new/")
    st, before = visit(table.st), table.campaign.invites.count()
    form = fields_of(st.get(address).text)
    all_but_one("invite", table.st.user_id, INVITE_RATE)
    assert ["too many" in st.post(address, form).text for _ in range(2)] == [False, True]
    assert table.campaign.invites.count() == before + 1


def test_posts_on_the_page_and_through_the_api_share_one_limit(world, visit, wait):
    table, st = world.table, visit(world.table.st)
    page, api = (routes()[name].address(world.ids) for name in ("scenes:post", "write_post"))
    token = {"Authorization": f"Bearer {world.tokens[ST]}"}
    all_but_one("scene writing", table.st.pk, WRITING_RATE)
    replies = [
        st.post(page, {"voice": "aside", "text": "Again"}),
        st.post(page, {"voice": "aside", "text": "Again"}),
        st.post(api, {"kind": "aside", "text": "Again"}, "application/json", headers=token),
    ]
    assert ["too many" in reply.text for reply in replies] == [False, True, True]
    assert table.scene.entries.filter(text="Again").count() == 1


def test_guessing_at_many_names_from_one_address_shuts_the_door_on_that_address(world, client, wait):
    for number in range(10):
        client.post("/accounts/login/", {"login": f"Guess{number}", "password": "wrong"})
    for address, signed_in in (("127.0.0.1", False), ("127.0.0.2", True)):
        client.post("/accounts/login/", {"login": "Bob", "password": PASSWORD}, REMOTE_ADDR=address)
        assert get_user(client).is_authenticated is signed_in


def test_the_admins_lists_escape_names_under_the_same_policy(world):
    User.objects.filter(pk=world.users[ST].pk).update(is_staff=True, is_superuser=True)
    lists = [route for name, route in routes().items() if name.endswith("_changelist") or name == "admin:index"]
    answers = [knock(world, ST, "GET", route.address(defaultdict(int))) for route in lists]
    # An admin is above the campaign's secrets, but is still never shown a webhook.
    faults = [fault for each in answers for fault in each.faults(ST) if "is shown" not in fault or "xxwebhook" in fault]
    assert (faults, sum("x-x" in each.text for each in answers) > 10) == ([], True)


@pytest.mark.parametrize(
    "html", ["<script>go()</script>", '<p style="x">', '<a onclick="go()">', '<a hx-on:click="go()">', "<style>"]
)
def test_the_search_for_inline_code_finds_it(html):
    assert INLINE.search(html)
