"""Fights played to their end, with players and a storyteller each in a browser of their own."""

import re

from playwright.sync_api import expect

from combat.models import Fight, FightEnding
from tests.combat.fighting import lost, weapon
from tests.table import lay_table


def sit(person, table, member, **options):
    page = person(member.user, **options)
    page.goto(table.scene.get_absolute_url())
    expect(page.locator("body[data-live]")).to_be_attached()
    return page


def tap(page, name, within="#waiting"):
    page.locator(within).locator(".button", has_text=re.compile(f"^{re.escape(name)}$")).click()


def choose(page, *labels):
    for label in labels:
        page.get_by_role("dialog").locator("label", has_text=re.compile(f"^{label}")).first.click()


def send(page, name):
    tap(page, name, "#dialog")
    expect(page.locator("#dialog")).to_be_hidden()


def attack(page, target, successes=None, *options):
    page.locator("#waiting").get_by_role("link", name="Attack").click()
    choose(page, target, *options)
    if successes is not None:
        page.get_by_label("Successes rolled elsewhere").fill(str(successes))
    send(page, "Attack")


def logged(page, text):
    expect(page.locator("#log")).to_contain_text(text)


def test_a_crossover_fight_from_its_stakes_to_a_defeat(person):
    table = lay_table("crossover")
    weapon(table, "Blade", table.vera)
    sam, ann, bob = (
        sit(person, table, table.st),
        sit(person, table, table.ann),
        sit(person, table, table.bob, phone=True),
    )

    tap(ann, "Start a fight", "#fight")
    choose(ann, "Milo", "Injury")
    send(ann, "Start the fight")
    expect(bob.locator("#waiting")).to_contain_text("Will Milo fight at injury stakes?")
    tap(bob, "Agree")
    logged(ann, "Bob agrees to injury stakes for Milo.")

    tap(sam, "Quick NPCs", "#fight")
    sam.get_by_label("Name").fill("Guard")
    send(sam, "Add them")
    expect(ann.get_by_role("list", name="Turn order").get_by_role("listitem")).to_have_count(5)

    # Three taps to attack, and one to defend.
    attack(bob, "Guard 1")
    expect(sam.locator("#waiting")).to_contain_text(re.compile(r"Milo attacks Guard 1: total \d+"))
    tap(sam, "Defend")
    logged(bob, re.compile(r"Guard 1 defends: total \d+"))

    attack(ann, "Milo", 2, "Blade")
    expect(bob.locator("#waiting")).to_contain_text("Undefended: 3 lethal")
    tap(bob, "Type in a defence")
    bob.get_by_label("Successes rolled elsewhere").fill("1")
    send(bob, "Defend")
    logged(ann, "Vera's attack hits Milo. Milo is hurt.")
    expect(ann.locator("#log")).not_to_contain_text("2 lethal")

    sam.locator("#fight li", has_text="Guard 2").get_by_role("link", name="Attack").click()
    choose(sam, "Vera")
    expect(sam.get_by_role("dialog")).to_contain_text("Winning by 3: 2 bashing")
    send(sam, "Cancel")

    tap(sam, "Hazard", "#fight")
    sam.get_by_label("Hazard", exact=True).select_option(label="Fire")
    choose(sam, "Vera")
    send(sam, "Apply it")
    tap(ann, "Take it")
    expect(ann.locator(".toast")).to_contain_text("Rötschreck")

    attack(ann, "Milo", 1)
    tap(sam, "Resolve", "#fight")
    expect(sam.get_by_role("dialog")).to_contain_text("Undefended: 2 lethal")
    tap(sam, "Override", "#dialog")
    sam.get_by_label("Exact amount").fill("5")
    sam.get_by_label("Reason").fill("The blade is cursed")
    send(sam, "Land it so")
    logged(bob, "Milo is defeated by Vera.")
    expect(ann.locator("#waiting").get_by_role("link", name="Go to the defeat")).to_be_visible()

    tap(sam, "End the fight", "#fight")
    send(sam, "End the fight")
    expect(ann.get_by_role("list", name="Turn order")).to_have_count(0)
    assert (lost(table, table.milo), table.milo.defeats.get().stakes) == ({"lethal": 7}, 2)


def test_a_v5_fight_with_a_surge_rerolls_and_a_blow_struck_back(person):
    table = lay_table("v5")
    weapon(table, "Burning torch", table.milo)
    sam, ann, bob = (
        sit(person, table, table.st),
        sit(person, table, table.ann, phone=True),
        sit(person, table, table.bob),
    )

    tap(sam, "Start a fight", "#fight")
    choose(sam, "Vera", "Milo", "Kill", "Rule that it is to the death")
    send(sam, "Start the fight")
    logged(ann, "Sam rules that this fight is to the death")

    attack(ann, "Milo", None, "Blood Surge")
    tap(ann, "Re-roll")
    ann.get_by_role("dialog").locator("label").first.click()
    send(ann, "Spend 1 Willpower")
    logged(bob, "Vera re-rolls the attack on Milo")
    expect(bob.locator("body")).not_to_contain_text("Surge")
    tap(ann, "Withdraw")
    logged(bob, "Ann withdraws Vera's attack against Milo.")

    attack(bob, "Vera", 5, "Fists")
    expect(ann.locator("#waiting")).to_contain_text("Undefended: 3 superficial")
    tap(ann, "Roll, then decide")
    expect(ann.locator("#waiting")).to_contain_text("Your dice make")
    tap(ann, "Take it")
    logged(bob, "Milo's attack hits Vera.")

    attack(ann, "Milo", 1)
    tap(bob, "Strike back")
    choose(bob, "Burning torch")
    bob.get_by_label("Successes rolled elsewhere").fill("6")
    send(bob, "Strike back")
    expect(ann.locator("#waiting")).to_contain_text("Milo strikes back at Vera")
    tap(ann, "Take it")
    logged(bob, "Vera is defeated by Milo.")
    expect(bob.locator("body")).not_to_contain_text(re.compile("torpor|vampire", re.IGNORECASE))

    tap(bob, "Agree to end it")
    logged(sam, "The fight is over: by agreement.")
    assert (Fight.objects.get().ending, table.vera.defeats.get().stakes) == (FightEnding.AGREED, 3)
