"""Several people at one table, in real browsers."""

import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from scenes.actions import posts
from scenes.models import Bookmark, Scene, Seat
from tests.browser.audit import faults
from tests.browser.steps import answer, press, sit
from tests.scenes.talk import fill, say
from tests.server import wait_until
from tests.table import lay_table


def post(page, text):
    page.get_by_label("Your post").fill(text)
    page.get_by_role("button", name="Post").click()
    expect(page.get_by_label("Your post")).to_have_value("")


def shown(page):
    return page.locator("#log > li").evaluate_all("entries => entries.map(entry => Number(entry.id.slice(1)))")


def test_an_evening_at_the_table(person):
    table = lay_table("v5")
    sam = person(table.st.user)
    sam.goto(table.url("scenes/"))
    press(sam, "New scene")
    sam.get_by_label("Title").fill("Elysium")
    sam.get_by_label("Standing stakes").select_option(label="Injury")
    answer(sam, "Open the scene")
    press(sam, "Take your seat")
    press(sam, "Add NPCs")
    sam.get_by_role("dialog").get_by_label("Thug").check()
    answer(sam, "Add")
    scene = Scene.objects.get(title="Elysium")

    ann, bob = sit(person, table.ann, scene, phone=True), sit(person, table.bob, scene)
    for player in (ann, bob):
        expect(player.locator("#presence")).to_contain_text("Storyteller present: Sam")
        press(player, "Enter the scene")
        player.get_by_label("I agree to these stakes: injury").check()
        answer(player, "Enter")
    expect(sam.locator(".cast p a")).to_have_text(["Milo", "Thug", "Vera"])

    # A post with a roll: others see the result, and only those who may see the sheet see the dice.
    post(ann, "She *lunges*.\n/roll str + brawl + 2")
    expect(bob.locator(".roll")).to_contain_text("Vera rolls Strength + Brawl +2")
    expect(sam.locator(".roll .dice b")).to_have_count(4)
    expect(bob.locator(".dice")).to_have_count(0)
    press(ann, "Re-roll")
    ann.get_by_role("dialog").get_by_role("checkbox").first.check()
    answer(ann, "Spend Willpower")
    expect(bob.locator(".roll").last).to_contain_text("Vera re-rolls")
    expect(ann.locator(".reroll")).to_have_count(0)

    sam.get_by_label("Post as").select_option(label="Thug")
    press(sam, "Roll")
    sam.get_by_label("In secret").check()
    answer(sam, "Roll for Thug")
    expect(sam.locator(".roll").last).to_contain_text("secret")

    ann.get_by_label("Post as").select_option("whisper")
    ann.get_by_label("The storytellers").check()
    post(ann, "I mean to lose")
    expect(sam.locator(".whisper")).to_contain_text("I mean to lose")

    ann.locator(".speech .entry-menu").click()
    press(ann, "Edit")
    ann.get_by_role("dialog").get_by_label("Your post").fill("She bows.")
    answer(ann, "Save")
    expect(bob.locator(".speech")).to_contain_text(re.compile(r"edited.*She bows\."))
    expect(bob.locator(".whisper, .roll")).to_have_count(2)

    press(bob, "Pause")
    expect(ann.locator("#waiting")).to_contain_text("The scene is paused")
    ann.get_by_label("Post as").select_option(label="Vera")
    ann.get_by_label("Your post").fill("She strikes again.")
    press(ann, "Post")
    expect(ann.locator("#composer-error")).to_contain_text("paused")
    expect(ann.get_by_label("Your post")).to_have_value("She strikes again.")
    press(sam, "Resume")

    press(sam, "Details")
    sam.get_by_label("Standing stakes").select_option(label="Kill")
    answer(sam, "Save")
    expect(ann.locator("#waiting")).to_contain_text("Standing stakes for Vera: kill")
    assert faults(ann) == []
    press(ann, "Agree")
    expect(sam.locator(".cast li", has_text="has not agreed")).to_have_text([re.compile("^Milo")])

    press(ann, "Cast")
    press(ann, "Take it back")
    expect(sam.locator(".cast li", has_text="has not agreed")).to_have_count(2)

    # Presence lapses on an open page with nothing happening at all.
    Seat.objects.update(acted_at=timezone.now() - timedelta(minutes=15, seconds=-2))
    bob.reload()
    expect(bob.locator("#presence")).to_contain_text("No storyteller present (Sam idle)")
    press(sam, "Still here")
    expect(bob.locator("#presence")).to_contain_text("Storyteller present: Sam")

    press(sam, "Close the scene")
    answer(sam, "Close the scene")
    expect(ann.get_by_role("button", name="Print")).to_be_visible()
    with ann.expect_download() as download:
        press(ann, "Markdown")
    assert "> She bows." in download.value.path().read_text()


def test_drafts_and_the_log_survive_a_lost_connection_and_a_restart(person, server):
    table = lay_table()
    first = say(table, table.bob, "First")
    ann, draft = sit(person, table.ann, table.scene, phone=True), "Long words. " * 125
    ann.get_by_label("Post as").select_option("whisper")
    ann.get_by_label("Bob").check()
    ann.get_by_label("Your post").fill(draft)
    say(table, table.bob, "Second")
    expect(ann.locator("#log")).to_contain_text("Second")
    ann.reload()
    expect(ann.get_by_label("Your post")).to_have_value(draft)
    expect(ann.get_by_label("Bob")).to_be_checked()

    server.stop()
    press(ann, "Post")
    expect(ann.locator(".toast")).to_contain_text("could not be reached")
    fill(table, 250)
    posts.edit_post(table.bob, entry=first, text="First, edited")
    server.start()
    expect(ann.locator("#e1")).to_contain_text("First, edited")
    assert shown(ann) == list(range(1, 253))

    # The post gets through, but its answer is lost. Sending it again after a reload must not double it.
    ann.route("**/post/", lambda route: (route.fetch(), route.abort()), times=1)
    press(ann, "Post")
    expect(ann.locator(".whisper")).to_have_count(1)
    ann.reload()
    expect(ann.get_by_label("Bob")).to_be_checked()
    press(ann, "Post")
    expect(ann.get_by_label("Your post")).to_have_value("")
    assert list(table.scene.entries.filter(kind="whisper").values_list("heard_by", "text")) == [("Bob", draft.strip())]


def test_reading_a_long_scene(person):
    table = lay_table()
    fill(table, 230)
    ann = sit(person, table.ann, table.scene)
    expect(ann.locator("#e230")).to_be_in_viewport()
    ann.locator("#scroller").evaluate("scroller => scroller.scrollTo(0, 0)")
    expect(ann.locator("#log > li")).to_have_count(100)
    expect(ann.locator("#e181")).to_be_in_viewport()

    # A new post does not pull away someone who is reading back.
    say(table, table.bob, "News")
    expect(ann.locator("#newest")).to_be_visible()
    expect(ann.locator("#e181")).to_be_in_viewport()
    ann.locator("#newest").click()
    expect(ann.locator("#e231")).to_be_in_viewport()
    expect(ann.locator("#newest")).to_be_hidden()

    press(ann, "Scenes")
    wait_until(lambda: Bookmark.objects.filter(seq=231).exists())
    fill(table, 40)
    ann.reload()
    expect(ann.locator("#live")).to_contain_text("40 unread")
    press(ann, "The Docks")
    expect(ann.locator("#e232 .unread")).to_be_in_viewport()

    ann.goto(table.scene.entries.get(seq=120).get_absolute_url())
    expect(ann.locator("#e120")).to_be_in_viewport()
    ann.evaluate("() => { window.print = () => (document.title = 'Printed') }")
    ann.locator("#print").dispatch_event("click")
    expect(ann).to_have_title("Printed")
    assert shown(ann) == list(range(1, 272))
