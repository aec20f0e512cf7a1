"""Forms that keep what was chosen, and things that must stay readable on a phone."""

import re

from playwright.sync_api import expect

from scenes.models import Stakes
from tests.browser.steps import follow, press, sit
from tests.combat.beating import fell, offer, set_stakes
from tests.table import lay_table


def boxes(page, selector):
    """Found and measured in one step, since a live page may replace its elements between two."""
    measure = "selector => [...document.querySelectorAll(selector)].map(each => each.getBoundingClientRect().toJSON())"
    return page.evaluate(measure, selector)


def test_a_rule_set_suggests_a_death_policy_aloud_and_never_replaces_a_chosen_one(person):
    page = person("Jonah", phone=True)
    page.goto("/")
    follow(page, "Start a campaign")
    policy, note = page.locator("[name=death_policy]:checked"), page.locator("#policy-note")
    page.locator("[name=ruleset][value=v5]").check()
    expect(policy).to_have_value("storyteller")
    expect(note).to_contain_text("is now “By storyteller's ruling”")
    expect(note).to_be_in_viewport()
    policy.click()
    page.locator("[name=ruleset][value=crossover]").check()
    expect(policy).to_have_value("storyteller")
    expect(note).to_be_hidden()


def test_a_storyteller_awards_everyone_on_a_phone(person):
    table = lay_table()
    sam = person(table.st.user, phone=True, locale="en-US")
    sam.goto(table.url())
    expect(sam.locator("time[data-wall]")).to_have_text(re.compile(r"\d:\d\d\s[AP]M$"))
    press(sam, "Menu")
    expect(sam.get_by_role("group", name="This campaign").get_by_role("link", name="Settings")).to_be_in_viewport()

    sam.goto(table.url("characters/"))
    follow(sam, "Award experience")
    sam.get_by_label("Amount").fill("3")
    sam.get_by_label("For", exact=True).fill("A long night")
    press(sam, "Tick everyone")
    press(sam.get_by_role("dialog"), "Award")
    toast = sam.locator(".toast")
    expect(toast).to_have_text("+3 experience for 2 characters.")
    header, shown = *boxes(sam, "body > header"), *boxes(sam, ".toast")
    assert shown["top"] > header["bottom"]
    follow(sam, "Award experience")
    expect(sam.get_by_role("dialog")).to_be_visible()
    assert toast.count() == 0


def test_two_waiting_cards_and_a_defeats_options_can_be_read_whole(person):
    table = lay_table(death_policy="storyteller")
    offer(table, fell(table, stakes=Stakes.INJURY))
    set_stakes(table, Stakes.INJURY, agreed=False)
    bob = sit(person, table.bob, table.scene, phone=True)
    expect(bob.locator("#waiting .card")).to_have_count(2)
    assert bob.evaluate("waiting.scrollHeight - waiting.clientHeight") == 0
    expect(bob.get_by_role("button", name="Post")).to_be_in_viewport(ratio=1)

    bob.get_by_role("link", name="Go to the defeat").click()
    expect(bob.locator(".option")).to_have_count(2)
    first, second = boxes(bob, ".option")
    assert first["x"] == second["x"]
