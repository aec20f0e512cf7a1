"""Every route of a campaign's own pages, against people who should not be there and answers that make no sense."""

import re

import pytest

from campaigns import urls
from campaigns.actions import invites, tables, writing
from campaigns.models import Campaign, Member

OPEN_TO_PLAYERS = {"members", "leave", "limits", "accept_policy", "announcements", "lore", "lore_page"}
JUNK = ["", "\0", "-1", "9" * 30, "<b>🦇\u202e", "x" * 100_001]


@pytest.fixture
def routes(table):
    st = table.st
    ids = {
        "member_id": table.bob.pk,
        "invite_id": invites.make_invite(st).pk,
        "weapon_id": table.campaign.weapons.first().pk,
        "injury_id": tables.save_injury(st, name="Brand", description="", tags=[], penalty=0).pk,
        "announcement_id": writing.post_announcement(st, title="Court", text="").pk,
        "page_id": writing.save_lore(st, title="Docks", text="", storytellers_only=False).pk,
    }
    return {
        route.name: table.url(re.sub(r"<int:(\w+)>", lambda name: str(ids[name[1]]), prefix + str(route.pattern)))
        for entry in urls.campaign_routes
        for prefix, route in (
            [(str(entry.pattern), each) for each in entry.url_patterns]
            if hasattr(entry, "url_patterns")
            else [("", entry)]
        )
    }


def test_a_narrator_can_neither_open_nor_use_a_storytellers_page(table, routes, visit):
    narrator, before = visit(table.narrator), (list(Campaign.objects.values()), list(Member.objects.values()))
    closed = {name: url for name, url in routes.items() if name not in OPEN_TO_PLAYERS}

    assert [name for name, url in closed.items() if narrator.get(url).status_code not in (403, 405)] == []
    assert [name for name, url in closed.items() if narrator.post(url).status_code not in (403, 404, 409)] == []
    assert (list(Campaign.objects.values()), list(Member.objects.values())) == before


def test_junk_in_every_field_is_saved_as_text_or_refused_and_kept(table, routes, visit):
    st = visit(table.st)
    pages = {url: st.get(url, headers={"HX-Request": "true"}) for url in routes.values()}
    forms = {url: page.context["form"] for url, page in pages.items() if page.context and "form" in page.context}
    asking = {url: list(form.fields) for url, form in forms.items() if form.fields}
    assert len(asking) > 15

    for url, fields in asking.items():
        for junk in JUNK:
            response = st.post(url, dict.fromkeys(fields, junk), headers={"HX-Request": "true"})
            assert (url, response.status_code in (204, 422), "<b>" in response.text) == (url, True, False)
