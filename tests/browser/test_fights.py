"""Fights played to their end, with players and a storyteller each in a browser of their own."""

import re

from playwright.sync_api import expect

from combat.models import Fight, FightEnding
from tests.browser.steps import answer, choose, press, sit
from tests.combat.fighting import lost, weapon
from tests.table import lay_table


def attack(page, target, successes=None, *options):
    page.locator("#waiting").get_by_role("link", name="Attack").click()
    choose(page, target, *options)
    if successes is not None:
        page.get_by_label("Successes rolled elsewhere").fill(str(successes))
    answer(page, "Attack")


def logged(page, text):
    expect(page.locator("#log")).to_contain_text(text)


def test_a_crossover_fight_from_its_stakes_to_a_defeat(person):
    table = lay_table("crossover")
    weapon(table, "Blade", table.vera)
    sam, ann, bob = (
        sit(person, table.st, table.scene),
        sit(person, table.ann, table.scene),
        sit(person, table.bob, table.scene, phone=True),
    )

    press(ann.locator("#fight"), "Start a fight")
    choose(ann, "Milo", "Injury")
    answer(ann, "Start the fight")
    expect(bob.locator("#waiting")).to_contain_text("Will Milo fight at injury stakes?")
    press(bob.locator("#waiting"), "Agree")
    logged(ann, "Bob agrees to injury stakes for Milo.")

    press(sam.locator("#fight"), "Quick NPCs")
    sam.get_by_label("Name").fill("Guard")
    answer(sam, "Add them")
    expect(ann.get_by_role("list", name="Turn order").get_by_role("listitem")).to_have_count(5)

    # Three taps to attack, and one to defend.
    attack(bob, "Guard 1")
    expect(sam.locator("#waiting")).to_contain_text(re.compile(r"Milo attacks Guard 1: total \d+"))
    press(sam.locator("#waiting"), "Defend")
    logged(bob, re.compile(r"Guard 1 defends: total \d+"))

    attack(ann, "Milo", 2, "Blade")
    expect(bob.locator("#waiting")).to_contain_text("Undefended: 3 lethal")
    press(bob.locator("#waiting"), "Type in a defence")
    bob.get_by_label("Successes rolled elsewhere").fill("1")
    answer(bob, "Defend")
    logged(ann, "Vera's attack hits Milo. Milo is hurt.")
    expect(ann.locator("#log")).not_to_contain_text("2 lethal")

    sam.locator("#fight li", has_text="Guard 2").get_by_role("link", name="Attack").click()
    choose(sam, "Vera")
    expect(sam.get_by_role("dialog")).to_contain_text("Winning by 3: 2 bashing")
    answer(sam, "Cancel")

    press(sam.locator("#fight"), "Hazard")
    sam.get_by_label("Hazard", exact=True).select_option(label="Fire")
    choose(sam, "Vera")
    answer(sam, "Apply it")
    press(ann.locator("#waiting"), "Take it")
    expect(ann.locator(".toast")).to_contain_text("Rötschreck")

    attack(ann, "Milo", 1)
    press(sam.locator("#fight"), "Resolve")
    expect(sam.get_by_role("dialog")).to_contain_text("Undefended: 2 lethal")
    press(sam.locator("#dialog"), "Override")
    sam.get_by_label("Exact amount").fill("5")
    sam.get_by_label("Reason").fill("The blade is cursed")
    answer(sam, "Land it so")
    logged(bob, "Milo is defeated by Vera.")
    expect(ann.locator("#waiting").get_by_role("link", name="Go to the defeat of Milo")).to_be_visible()

    press(sam.locator("#fight"), "End the fight")
    answer(sam, "End the fight")
    expect(ann.get_by_role("list", name="Turn order")).to_have_count(0)
    assert (lost(table, table.milo), table.milo.defeats.get().stakes) == ({"lethal": 7}, 2)


def test_a_v5_fight_with_a_surge_rerolls_and_a_blow_struck_back(person):
    table = lay_table("v5")
    weapon(table, "Burning torch", table.milo)
    sam, ann, bob = (
        sit(person, table.st, table.scene),
        sit(person, table.ann, table.scene, phone=True),
        sit(person, table.bob, table.scene),
    )

    press(sam.locator("#fight"), "Start a fight")
    choose(sam, "Vera", "Milo", "Kill", "Rule that it is to the death")
    answer(sam, "Start the fight")
    logged(ann, "Sam rules that this fight is to the death")

    attack(ann, "Milo", None, "Blood Surge")
    press(ann.locator("#waiting"), "Re-roll")
    ann.get_by_role("dialog").locator("label").first.click()
    answer(ann, "Spend 1 Willpower")
    logged(bob, "Vera re-rolls the attack on Milo")
    expect(bob.locator("body")).not_to_contain_text("Surge")
    press(ann.locator("#waiting"), "Withdraw")
    logged(bob, "Ann withdraws Vera's attack against Milo.")

    attack(bob, "Vera", 5, "Fists")
    expect(ann.locator("#waiting")).to_contain_text("Undefended: 3 superficial")
    press(ann.locator("#waiting"), "Roll, then decide")
    expect(ann.locator("#waiting")).to_contain_text("Your dice make")
    press(ann.locator("#waiting"), "Take it")
    logged(bob, "Milo's attack hits Vera.")

    attack(ann, "Milo", 1)
    press(bob.locator("#waiting"), "Strike back")
    choose(bob, "Burning torch")
    bob.get_by_label("Successes rolled elsewhere").fill("6")
    answer(bob, "Strike back")
    expect(ann.locator("#waiting")).to_contain_text("Milo strikes back at Vera")
    press(ann.locator("#waiting"), "Take it")
    logged(bob, "Vera is defeated by Milo.")
    expect(bob.locator("body")).not_to_contain_text(re.compile("torpor|vampire", re.IGNORECASE))

    press(bob.locator("#waiting"), "Agree to end it")
    logged(sam, "The fight is over: by agreement.")
    assert (Fight.objects.get().ending, table.vera.defeats.get().stakes) == (FightEnding.AGREED, 3)
