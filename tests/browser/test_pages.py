"""What site.js and live.js do on every page, tried on a sheet and the roster."""

import re

from playwright.sync_api import expect

from accounts import notices
from accounts.models import Kind
from characters.models import Character
from combat.models import Death
from nightledger.demo import sample
from tests.server import session_cookie
from tests.table import lay_table


def test_a_failed_request_is_visible_and_keeps_what_was_typed(person, server):
    table = lay_table()
    page = person(table.ann.user, phone=True)
    page.goto(table.vera.get_absolute_url())
    page.get_by_role("link", name="Edit notes").click()
    dialog = page.get_by_role("dialog")
    notes, save = dialog.get_by_role("textbox"), dialog.get_by_role("button", name="Save")
    notes.fill("Owes the Sheriff")

    page.context.set_offline(True)
    save.click()
    expect(dialog.get_by_role("alert")).to_contain_text("could not be reached")
    expect(page.locator("#offline")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()

    page.context.clear_cookies(name="sessionid")
    save.click()
    expect(dialog.get_by_role("alert")).to_contain_text("You have been signed out")
    expect(notes).to_have_value("Owes the Sheriff")

    # Signing in again brings a new CSRF token as well as a new session.
    cookies = {"sessionid": session_cookie(table.ann.user), "csrftoken": "a" * 32}
    page.context.add_cookies([{"name": name, "value": value, "url": server.url} for name, value in cookies.items()])
    save.click()
    expect(dialog).to_be_hidden()
    expect(page.get_by_role("main")).to_contain_text("Owes the Sheriff")
    expect(page.get_by_role("link", name="Edit notes")).to_be_focused()


def test_a_page_refreshes_around_the_reader(person):
    table = lay_table()
    page = person(table.st.user)
    page.goto(table.url("characters/"))
    search = page.get_by_role("searchbox")
    search.fill("half a thou")
    search.press("ArrowLeft")
    Character.objects.filter(name="Milo").update(name="Milo the Younger")
    page.locator("body").dispatch_event("changed")
    expect(page.get_by_text("Milo the Younger")).to_be_visible()
    page.keyboard.type("!")
    expect(search).to_have_value("half a tho!u")


def test_the_bell_rings_without_sockets_and_times_are_the_readers(person):
    table = lay_table()
    user = table.ann.user
    user.time_zone = "Asia/Kathmandu"
    user.save()
    page = person(user, timezone_id="America/New_York", locale="en-GB")
    page.clock.install()
    page.route_web_socket("**/ws/", lambda socket: socket.close())
    page.goto(table.url("characters/"))
    notices.send({user.pk}, Kind.RULING, "A ruling was made", "/")
    page.clock.run_for(5000)
    page.get_by_role("link", name="Notices, 1 unread").click()
    expect(page.get_by_text("A ruling was made")).to_be_visible()
    user.notices.update(at="2020-03-14T22:00Z")
    page.reload()
    expect(page.locator("main time")).to_have_text("15 Mar 2020, 03:45")


def test_the_memorial_dates_even_a_death_of_today(person):
    sample.build()
    death = Death.objects.get()
    page = person("Jonah", timezone_id="UTC", locale="en-GB")
    page.goto(f"{death.campaign.get_absolute_url()}memorial/")
    expect(page.locator(".grave time")).to_have_text(re.compile(rf"^{death.at.day} \w+ {death.at:%Y, %H:%M}$"))
