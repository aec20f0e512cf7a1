"""A live game on phones, objects in a scene, and a vampire's night from the sheet."""

import re
from datetime import timedelta

import time_machine
from django.utils import timezone
from playwright.sync_api import expect

from combat.actions.moves import make_move
from tests.browser.steps import follow, press, visit_live
from tests.factories import CharacterFactory, MemberFactory
from tests.table import lay_table


def opened(page, name, within=None):
    follow(within or page, name)
    dialog = page.get_by_role("dialog")
    expect(dialog).to_be_visible()
    return dialog


def submit(dialog):
    dialog.locator("form > .buttons > button").first.click()


def result(dialog, text):
    submit(dialog)
    expect(dialog.get_by_role("status")).to_have_text(text)
    press(dialog, "Close")


def test_a_larp_fight_runs_to_an_approved_death_on_phones(person):
    table = lay_table("larp")
    table.vera.traits["armour"] = 2
    table.vera.save(update_fields=["traits"])
    sam, ann, bob = (
        visit_live(person(member.user, phone=True), table.url("field/")) for member in (table.st, table.ann, table.bob)
    )
    dialog = opened(sam, "Start a live game")
    dialog.get_by_label(re.compile("^Kill")).check()
    submit(dialog)
    for player in (ann, bob):
        press(player, "Join the game")
        expect(player.locator(".toast")).to_contain_text("is in the game")

    for left in ("Armour, lethal 0 of 1", "Lethal 1 of 2", "Lethal 0 of 2"):
        ann.get_by_role("button", name="Lethal").click()
        expect(ann.get_by_text(left)).to_be_visible()
    expect(ann.locator(".fallen")).to_contain_text("Incapacitated")
    expect(sam.get_by_role("listitem").filter(has_text="Down until the game ends")).to_contain_text("Vera")

    dialog = opened(bob, "Call a storyteller")
    dialog.get_by_label("Where are you?").fill("By the oak")
    submit(dialog)
    expect(sam.get_by_role("heading", name="Bob calls a storyteller: By the oak")).to_be_visible()
    press(sam, "On my way")
    expect(bob.get_by_role("status")).to_have_text("Sam is on the way.")

    press(bob, "Claim it")
    expect(ann.get_by_role("heading", name="Milo claims to have beaten Vera")).to_be_in_viewport()
    ann.get_by_role("link", name="Go to the defeat").click()
    press(ann, "Confirm the claim")
    submit(opened(bob, "Coup de grâce"))
    expect(sam.get_by_text("must rule on the fate of Vera").first).to_be_visible()
    sam.get_by_role("link", name="the defeat of Vera").first.click()
    dialog = opened(sam, "Approve the death")
    submit(dialog)
    expect(ann.get_by_role("heading", name="Vera is dead")).to_be_visible()

    follow(ann, "Back to the field")
    expect(ann.get_by_role("link", name="See how it ended")).to_be_visible()

    visit_live(bob, table.url("field/"))
    for left in (2, 1, 0):
        bob.get_by_role("button", name="Bashing").click()
        expect(bob.get_by_text(f"Bashing {left} of 3")).to_be_visible()
    expect(bob.get_by_role("timer")).to_have_text(re.compile(r"59:5\d"))
    visit_live(sam, table.url("field/"))
    submit(opened(sam, "End the session"))
    expect(bob.get_by_text("Bashing 3 of 3")).to_be_visible()


def test_a_werewolf_breaks_a_silver_cage_and_needs_its_owners_leave_to_destroy_it(person):
    table = lay_table()
    table.milo.species = "werewolf"
    table.milo.save(update_fields=["species"])
    table.milo.weapons.add(table.campaign.weapons.get(name="Supernatural attack"))
    hunter = CharacterFactory(player=MemberFactory(campaign=table.campaign, name="Cat"), name="Hunter")
    ann, bob = (visit_live(person(member.user), table.scene.get_absolute_url()) for member in (table.ann, table.bob))

    dialog = opened(ann, "Place an object")
    dialog.get_by_label("Name").fill("Cage")
    dialog.get_by_label("Material").select_option("silver")
    dialog.get_by_label("Size").fill("3")
    dialog.get_by_label("Owner").select_option(label="Hunter")
    submit(dialog)

    dialog = opened(bob, "Strike")
    expect(dialog).to_contain_text("18 when whole")
    dialog.get_by_label("Successes").fill("9")
    submit(dialog)
    expect(dialog).to_contain_text("breed form")
    press(dialog, "Close")
    expect(ann.locator("#log")).to_contain_text("Milo strikes “Cage”, by a roll typed in from elsewhere. It is broken.")
    assert not re.search("gnosis|bane|breed", ann.content(), re.IGNORECASE)

    dialog = opened(bob, "Strike")
    dialog.get_by_label("Successes").fill("9")
    submit(dialog)
    expect(dialog.get_by_role("alert")).to_contain_text("needs its owner")
    press(dialog, "Ask the owner")
    press(dialog, "Ask for permission")
    expect(bob.locator(".toast")).to_contain_text("has been asked")
    cat = person(hunter.player.user, phone=True)
    cat.goto(hunter.player.user.notices.latest("id").url)
    press(cat, "Allow it")
    expect(ann.locator("#table")).to_contain_text("Permission to destroy it: given")

    press(ann, "Repair")
    expect(bob.locator("#table")).to_contain_text("intact")
    dialog = opened(bob, "Strike")
    dialog.get_by_label("Successes").fill("18")
    result(dialog, "Supernatural attack: destroyed")
    expect(ann.locator("#table")).to_contain_text("destroyed")


def test_a_vampire_mends_feeds_falls_into_torpor_and_is_woken_by_a_friend(person):
    table = lay_table("v5")
    ann = visit_live(person(table.ann.user, phone=True), table.vera.get_absolute_url())

    dialog = opened(ann, "Mark a wound")
    dialog.get_by_label("Damage").fill("3")
    dialog.get_by_label("Cause").select_option("Burning torch")
    expect(dialog.locator("[aria-live] strong")).to_have_text("3 aggravated")
    dialog.get_by_label("Blunt", exact=True).check()
    expect(dialog.locator("[aria-live] strong")).to_have_text("2 superficial")
    result(dialog, "2 superficial")
    result(opened(ann, "Mend"), re.compile("Mended 1 superficial; Hunger [12]"))
    dialog = opened(ann, "Feed")
    dialog.get_by_label("Hunger slaked").fill("2")
    result(dialog, "Fed: Hunger 0")
    expect(ann.get_by_role("link", name="Feed", exact=True)).to_be_hidden()

    ann.get_by_text("More", exact=True).click()
    dialog = opened(ann, "Mark Health or Willpower boxes")
    dialog.get_by_label("Aggravated Health").fill("5")
    expect(dialog.locator("[aria-live]")).to_contain_text("torpor")
    result(dialog, re.compile("5 aggravated"))
    expect(ann.get_by_role("link", name="Mend", exact=True)).to_be_hidden()

    bob = visit_live(person(table.bob.user), table.scene.get_absolute_url())
    dialog = opened(bob, "Health", bob.get_by_role("listitem").filter(has_text="Vera"))
    expect(dialog).to_contain_text("Vera is down.")
    press(dialog, "Give potent blood")
    dialog.get_by_label("Blood Potency").fill("3")
    submit(dialog)
    expect(bob.locator("#log")).to_contain_text("Milo tends to Vera. Vera is badly hurt.")
    ann.reload()
    expect(ann.get_by_role("link", name="Mend", exact=True)).to_be_visible()


def test_a_storyteller_records_treatment_from_the_desk(person):
    table = lay_table()
    with time_machine.travel(timezone.now() - timedelta(days=15)):
        make_move(table.st, character=table.milo, move="injure", inputs={"injury": "one_arm"}, reason="A fall")
    sam = visit_live(person(table.st.user), "/desk/")
    dialog = opened(sam, "Record treatment")
    dialog.get_by_label("Reason").fill("A splint")
    result(dialog, re.compile("^Treated"))
    expect(sam.get_by_text("due for treatment")).to_be_hidden()
    assert table.health(table.milo).condition.injuries == ()
