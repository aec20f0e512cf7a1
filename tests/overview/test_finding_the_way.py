import re

from campaigns.actions.founding import found_campaign
from campaigns.models import Campaign
from characters.models import Stage
from combat.actions.defeats import compromise, victory
from tests.combat.beating import fell, offer
from tests.factories import CharacterFactory


def links(page, nav):
    return re.findall(r"<a [^>]*>([^<]+)</a>", re.search(f'aria-label="{nav}".*?</nav>', page.text, re.DOTALL)[0])


def desk_waits(client):
    home = client.get("/").text
    said = "Something waits at your desk" in home
    assert said == bool(client.get("/desk/").context["items"])
    assert not (said and "Nothing, for now" in home)
    return said


def test_home_says_that_something_waits_at_the_desk_just_when_it_does(table, visit):
    st, defeat = visit(table.st), fell(table)
    made = offer(table, defeat)
    assert not desk_waits(st)
    compromise.pick_option(table.bob, defeat=defeat, offer_id=made.pk, number=0)
    assert desk_waits(st)
    compromise.approve_compromise(table.st, defeat=defeat)
    assert not desk_waits(st)
    CharacterFactory(player=table.bob, stage=Stage.SUBMITTED)
    found_campaign(table.ann.user, name="Ann's own", ruleset="v5", death_policy="consent")
    assert (desk_waits(st), desk_waits(visit(table.ann))) == (True, False)


def test_only_a_storyteller_is_offered_the_desk(table, visit):
    for member in (table.st, table.narrator, table.ann):
        offered = {"Desk" in links(visit(member).get(url), "Site") for url in ("/", "/desk/", table.url())}
        assert offered == {member == table.st}


def test_the_site_and_the_campaign_share_only_the_links_that_a_phones_menu_repeats(table, visit):
    for member, shared in ((table.st, {"Search", "Members", "Settings"}), (table.ann, {"Search", "Members"})):
        page = visit(member).get(table.url())
        assert set(links(page, "Site")) & set(links(page, "Campaign")) == shared


def test_taking_a_seat_lands_on_the_defeat(table, visit):
    defeat = fell(table)
    victory.call_storyteller(table.ann, defeat=defeat)
    response = visit(table.st).post(f"{defeat.get_absolute_url()}seat/", headers={"HX-Request": "true"})
    assert response["HX-Redirect"] == defeat.get_absolute_url()


def test_a_storytellers_rulings_on_a_sheet_point_to_undo(table, visit):
    sheets = [visit(member).get(table.vera.get_absolute_url()).text for member in (table.st, table.ann)]
    assert ["use Undo on its entry" in sheet for sheet in sheets] == [True, False]


def test_home_tells_campaigns_of_one_name_apart_without_renaming_them(table, visit):
    name = table.campaign.name
    twin = found_campaign(table.st.user, name=name, ruleset="v5", death_policy="consent").campaign
    home = visit(table.st).get("/").text
    assert f'href="{table.url()}">{name} (1)<' in home
    assert f'href="{twin.get_absolute_url()}">{name} (2, the newest)<' in home
    assert list(Campaign.objects.values_list("name", flat=True)) == [name, name]
