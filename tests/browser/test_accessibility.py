"""Every kind of page and dialog on a phone, and a fight with no pointer."""

from collections import defaultdict

from django.template.loader import render_to_string
from playwright.sync_api import expect

from accounts.models import User
from campaigns.actions.invites import make_invite
from characters.models import Stage
from nightledger.demo import sample
from tests.browser.audit import faults
from tests.browser.crawl import crawl, route_of
from tests.browser.steps import visit_live
from tests.factories import CharacterFactory
from tests.overview.busy import fill_desk
from tests.table import lay_table

FEWEST_ROUTES = 140  # so that a crawl which loses its way cannot pass
MOST_TABS = 80
UNFOLD = "document.querySelectorAll('details').forEach((fold) => (fold.open = true))"
OPEN_DIALOG = "(url) => htmx.ajax('GET', url, '#dialog')"


def test_every_page_and_dialog_suits_a_phone_and_a_screen_reader(person):
    sample.build()
    busy = lay_table(name="A Busy Night")
    fill_desk(busy)
    busy.campaign.calls.all().delete()  # only a live game has a page for them
    CharacterFactory(player=busy.ann, name="Half-made", stage=Stage.DRAFT)
    invitation = make_invite(busy.st).get_absolute_url()
    seen, found = defaultdict(set), {}
    for name in ("Priya", "Jonah", "Marguerite", "Odile", "Ines", "Tomas", "Sam", "Ann", "Bob", None):
        user = name and User.objects.get(username=name)
        page = person(user, phone=True, bypass_csp=True, reduced_motion="reduce")
        for place in list(crawl(user, "/", invitation)):
            # A route is looked at again only where it shows something that it has not shown yet.
            if not place.parts <= seen[place.route]:
                seen[place.route] |= place.parts
                found[name, place.url] = _faults_at(page, place)
        page.close()
    assert {where: wrong for where, wrong in found.items() if wrong} == {}
    assert len(seen) >= FEWEST_ROUTES


def _faults_at(page, place):
    if not place.opened_from:
        page.goto(place.url)
        page.evaluate(UNFOLD)
        found = faults(page)
        if page.locator("#drawer").count():
            page.get_by_role("button", name="Cast", exact=True).click()
            found += faults(page, "#drawer")
        return found
    if not page.url.startswith("http") or route_of(page.url) != route_of(place.opened_from):  # for its styles
        page.goto(place.opened_from)
    page.evaluate(OPEN_DIALOG, place.url)
    expect(page.get_by_role("dialog")).to_be_visible()
    page.evaluate(UNFOLD)
    found = faults(page, "#dialog")
    page.keyboard.press("Escape")
    page.wait_for_selector("#dialog:empty", state="attached")
    return found


def test_the_error_pages_are_the_sites_own(person):
    table = lay_table()
    page = person(table.ann.user, phone=True, bypass_csp=True)
    page.route("/broken/", lambda route: route.fulfill(content_type="text/html", body=render_to_string("500.html")))
    for url, status, heading in (
        (table.url("settings/"), 403, "You have not been invited in"),
        (table.url("scenes/999/"), 404, "No such page"),
        ("/broken/", 200, "Something broke"),
    ):
        assert page.goto(url).status == status
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
        assert faults(page) == []


def test_the_audit_notices_what_it_is_for(person):
    page = person(phone=True, bypass_csp=True)
    page.goto("/")
    planted = '<p style="width: 400px; color: #eee">Pale and wide</p><button class="button"></button>'
    page.locator("main").evaluate("(main, html) => (main.innerHTML += html)", planted)
    kinds = [fault.partition(":")[0] for fault in faults(page)]
    assert kinds == ["scrolls sideways", "button-name", "light color-contrast"]


def tab_to(page, role, name, key="Enter"):
    """Press Tab until that control has the focus, which must show, and then press `key`."""
    control = page.get_by_role(role, name=name, exact=role in ("button", "link")).last
    expect(control).to_be_visible()
    for _ in range(MOST_TABS):
        if control.evaluate("(control) => control.matches(':focus-visible')"):
            return page.keyboard.press(key)
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches the {role} “{name}”")


def in_dialog(page, *steps):
    expect(page.get_by_role("dialog")).to_be_visible()
    for step in steps:
        tab_to(page, *step)
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_fight_is_played_to_its_compromise_by_keyboard_alone(person):
    table = lay_table()
    scene = table.scene.get_absolute_url()
    ann, sam = visit_live(person(table.ann.user), scene), visit_live(person(table.st.user), "/desk/")
    bob = visit_live(person(table.bob.user, viewport={"width": 360, "height": 740}), scene)

    tab_to(bob, "button", "Cast")
    tab_to(bob, "link", "Start a fight")
    in_dialog(
        bob, ("checkbox", "Vera", "Space"), ("radio", "No lasting harm", "ArrowDown"), ("button", "Start the fight")
    )
    bob.keyboard.press("Escape")
    expect(ann.locator("#waiting")).to_contain_text("Will Vera fight at injury stakes?")
    tab_to(ann, "button", "Agree")
    expect(bob.locator("#log")).to_contain_text("Ann agrees")

    tab_to(ann, "link", "Attack")
    in_dialog(ann, ("radio", "Milo", "Space"), ("spinbutton", "Successes rolled elsewhere", "9"), ("button", "Attack"))
    tab_to(bob, "button", "Let it land")
    for page in (ann, bob):
        tab_to(page, "link", "Go to the defeat of Milo")
        page.wait_for_url("**/defeats/*/")
        page.wait_for_selector("body[data-live]")

    tab_to(ann, "link", "Offer a compromise")
    in_dialog(ann, ("checkbox", "Muted", "Space"), ("checkbox", "Deafened", "Space"), ("button", "Make the offer"))
    tab_to(bob, "link", "Accept this")
    # A second Enter must not take a step that cannot be taken back.
    expect(bob.get_by_role("heading", name="Accept this compromise")).to_be_focused()
    in_dialog(bob, ("button", "Accept"))
    tab_to(sam, "button", "Approve")
    expect(bob.get_by_role("heading", name="Milo lives, at a price")).to_be_visible()
    assert [injury.key for injury in table.health(table.milo).condition.injuries] == ["deafened"]
