from urllib.parse import urlsplit

from playwright.sync_api import expect

from campaigns.models import Campaign
from characters.actions.approval import submit
from characters.models import Stage
from tests.browser.entrance import sign_up
from tests.browser.steps import answer, follow
from tests.factories import CharacterFactory
from tests.overview.busy import fill_desk
from tests.table import lay_table


def test_a_storyteller_sets_up_a_campaign_and_a_newcomer_joins_it(person):
    st, ida = person("Sam", phone=True, timezone_id="America/New_York"), person(phone=True)
    st.goto("/")
    follow(st, "Start a campaign")
    st.get_by_label("Name").fill("Ashford by Night")
    st.locator("[name=ruleset][value=v5]").check()
    expect(st.locator("[name=death_policy][value=storyteller]")).to_be_checked()
    expect(st.get_by_label("Time zone")).to_have_value("America/New_York")
    st.locator("[name=death_policy][value=consent]").check()
    st.locator("[name=clock_mode][value=story]").check()
    st.get_by_role("button", name="Create the campaign").click()

    follow(st, "Invite people")
    answer(st, "Make the link")
    link = urlsplit(st.get_by_label("Invitation link").input_value()).path
    st.wait_for_selector("body[data-live]")
    ida.goto(link)
    follow(ida, "Sign up to join")
    sign_up(ida, "Ida", "ida@example.com")
    ida.get_by_label("I accept this death policy").check()
    ida.get_by_role("button", name="Join as Ida").click()
    expect(st.get_by_text("used 1 time")).to_be_visible()
    ida.wait_for_selector("body[data-live]")

    follow(st, "Settings")
    st.get_by_role("listitem").filter(has_text="Death policy").get_by_role("link").click()
    answer(st, "Save", ticks=["By storyteller"])
    ida.get_by_role("button", name="I accept it").click()
    expect(ida.get_by_text("harsher death policy")).to_be_hidden()

    follow(st, "Clock and game sessions")
    st.get_by_role("button", name="Advance to nightfall").click()
    expect(ida.get_by_role("heading", name="6:00 PM")).to_be_visible()
    follow(st, "Settings", "Injuries", "Add an injury")
    answer(st, "Save", {"Name": "Cracked rib", "Penalty": "2"}, ticks=["Attacks"])
    expect(st.get_by_text("−2 on attack rolls")).to_be_visible()

    follow(st, "Members")
    st.get_by_role("listitem").filter(has_text="Ida").get_by_role("link", name="Manage").click()
    follow(st, "Remove or ban")
    answer(st, "Remove them", {"Reason": "Wrong table"})
    follow(st, "Settings", "Audit trail")
    expect(st.locator("#rulings > li").first).to_contain_text("Sam removes Ida.")
    assert ida.goto(Campaign.objects.get().get_absolute_url()).status == 404


def test_a_storyteller_clears_the_desk_as_it_fills(person):
    table = lay_table()
    fill_desk(table)
    st = person(table.st.user, phone=True)
    st.goto("/")
    follow(st, "Go to your desk")
    st.wait_for_selector("body[data-live]")
    papers = st.get_by_role("article")

    def decide(title, step, *dialog):
        paper = papers.filter(has_text=title)
        paper.get_by_text(step, exact=True).click()
        if dialog:
            answer(st, *dialog)
        expect(paper).to_have_count(0)

    decide("By the old oak", "On my way")
    decide("Milo accepts", "Approve")
    decide("Silas", "Pick an injury", "Pick it", {}, ["Crushed throat"])
    decide("Strength 2 → 3", "Approve")
    decide("asks to play Ida", "Approve")
    submit(table.bob, character=CharacterFactory(player=table.bob, name="Latecomer", stage=Stage.DRAFT))
    decide("asks to play Latecomer", "Approve")

    papers.filter(has_text="Dora").get_by_role("link", name="Go and rule on it").click()
    expect(st.get_by_role("heading", name="May this death be approved?")).to_be_visible()
