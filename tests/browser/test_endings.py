"""The main job: three people, from signing up to each way that a fight can end."""

import re
from datetime import timedelta
from urllib.parse import urlsplit

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import SiteSettings
from characters.models import Character
from combat.models import Defeat
from scenes.models import Seat
from tests.browser.steps import answer, follow, press, visit_live
from tests.combat.beating import declined, fell
from tests.table import lay_table


def sign_up(page, name):
    page.locator("[name=username]").fill(name)
    page.locator("[name=email]").fill(f"{name.lower()}@example.com")
    for password in page.locator("[type=password]").all():
        password.fill("a quiet crypt")
    press(page.get_by_role("main"), "Sign up")


def found_campaign(sam):
    sam.goto("/accounts/signup/")
    sign_up(sam, "Sam")
    follow(sam, "Start a campaign")
    sam.get_by_label("Name").fill("Ashford by Night")
    sam.locator("[name=ruleset][value=crossover]").check()
    press(sam, "Create the campaign")
    follow(sam, "Invite people")
    answer(sam, "Make the link")
    return urlsplit(sam.get_by_label("Invitation link").input_value()).path


def join_with_character(page, link, name, character, species):
    page.goto(link)
    follow(page, "Sign up to join")
    sign_up(page, name)
    page.get_by_label("I accept this death policy").check()
    press(page, f"Join as {name}")
    follow(page, "Make a character")
    page.get_by_label("Name").fill(character)
    page.get_by_label(species, exact=True).check()
    press(page, "Begin")
    for heading in ("Skills", "Advantages", "Looks and gear"):
        page.get_by_role("link", name="Next").click()
        expect(page.get_by_role("heading", level=1, name=heading)).to_be_visible()
    page.get_by_role("link", name="Next").click()
    press(page, "Send for approval")
    answer(page, "Send")


def fight_to_the_floor(ann, bob):
    press(ann.locator("#fight"), "Start a fight")
    answer(ann, "Start the fight", ticks=["Milo", "Kill"])
    expect(bob.locator("#waiting")).to_contain_text("kill stakes")
    press(bob.locator("#waiting"), "Agree")
    expect(ann.locator("#log")).to_contain_text("Bob agrees to kill stakes")
    ann.locator("#waiting").get_by_role("link", name="Attack").click()
    answer(ann, "Attack", {"Successes rolled elsewhere": "9"}, ticks=["Milo"])
    press(bob.locator("#waiting"), "Let it land")
    for page in (ann, bob):
        page.get_by_role("link", name="Go to the defeat").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("The defeat of Milo")
        page.wait_for_selector("body[data-live]")


def from_sign_up_to_an_offer(person):
    SiteSettings.objects.update_or_create(defaults={"sign_up": SiteSettings.SignUp.OPEN})
    sam, ann, bob = person(), person(), person(phone=True)
    link = found_campaign(sam)
    join_with_character(ann, link, "Ann", "Vera", "Vampire")
    join_with_character(bob, link, "Bob", "Milo", "Mortal")
    follow(sam, "Desk")
    for name in ("Vera", "Milo"):
        application = sam.get_by_role("article").filter(has_text=name)
        press(application, "Approve")
        expect(application).to_have_count(0)

    follow(ann, "Scenes", "New scene")
    answer(ann, "Open the scene", {"Title": "The Docks"})
    ann.wait_for_url(re.compile(r"/scenes/\d+/"))
    for page in (ann, bob):
        visit_live(page, ann.url)
        press(page, "Enter the scene")
        answer(page, "Enter")
    expect(ann.locator("#log")).to_contain_text("Milo enters")
    fight_to_the_floor(ann, bob)

    press(ann, "Offer a compromise")
    answer(ann, "Make the offer", ticks=["Muted", "One arm"])
    expect(bob.get_by_role("article")).to_have_count(2)
    return sam, ann, bob


def test_a_fight_ends_in_a_compromise_that_then_hinders_rolls(person):
    sam, ann, bob = from_sign_up_to_an_offer(person)
    press(bob, "Counter")
    answer(bob, "Send the counter", {"Terms": "Milo leaves town"})
    press(ann, "Turn it down")

    arm = bob.get_by_role("article").filter(has_text="Broken arm")
    expect(arm).to_contain_text("-2 on attack or defence rolls")
    press(arm, "Accept this")
    answer(bob, "Accept")
    expect(ann.get_by_text("Death is barred")).to_be_visible()
    press(sam.get_by_role("article").filter(has_text="Milo"), "Approve")
    for page in (ann, bob):
        expect(page.get_by_role("heading", name="Milo lives, at a price")).to_be_visible()

    follow(bob, "the sheet")
    expect(bob.get_by_role("main")).to_contain_text("Broken arm")
    press(bob, "Heal by essence or spell")
    press(bob.get_by_role("dialog"), "Heal by essence or spell")
    expect(bob.get_by_role("dialog")).to_contain_text("Up again")
    for page in (ann, bob):
        visit_live(page, Defeat.objects.get().scene.get_absolute_url())
    expect(ann.locator("#log")).to_contain_text("The fight is over")
    press(ann.locator("#fight"), "Start a fight")
    answer(ann, "Start the fight", ticks=["Milo"])
    press(bob.locator("#waiting"), "Agree")
    bob.locator("#waiting").get_by_role("link", name="Attack").click()
    answer(bob, "Attack", ticks=["Vera"])
    attack = bob.locator("#log > li").filter(has_text="Milo attacks Vera")
    attack.locator("summary").click()
    expect(attack).to_contain_text("One arm useless: -2 on attack or defence rolls")


def test_a_fight_ends_in_an_approved_death_which_is_then_reversed(person):
    sam, ann, bob = from_sign_up_to_an_offer(person)
    press(bob, "Decline them all")
    expect(bob.get_by_role("dialog")).to_contain_text("This may kill Milo")
    answer(bob, "Decline", ticks=["I decline, knowing"])
    expect(ann.get_by_text("Declined")).to_be_visible()
    press(ann, "Call a storyteller")

    sam.get_by_role("article").filter(has_text="Milo").get_by_role("link").first.click()
    press(sam, "Take my seat in the scene")
    press(ann, "Coup de grâce")
    answer(ann, "Declare the coup de grâce")
    press(sam, "Approve the death")
    answer(sam, "Approve the death of Milo")
    expect(bob.get_by_role("heading", name="Milo is dead")).to_be_visible()

    press(bob, "Appeal")
    answer(bob, "Send the appeal", {"Reason": "I misread the offer"})
    follow(ann, "See the memorial")
    grave = ann.get_by_role("article")
    for words in ("Milo", "A coup de grâce, in The Docks", "The victor was Vera", "Approved by Sam"):
        expect(grave).to_contain_text(words)

    press(sam, "Reverse the death")
    answer(sam, "Reverse the death", {"Reason": "He did misread it"})
    expect(bob.get_by_role("heading", name="The death of Milo was reversed")).to_be_visible()
    assert Character.objects.get(name="Milo").died_at is None


def test_a_kill_is_refused_with_no_storyteller_one_who_left_or_went_idle_or_a_loser_who_never_agreed(person):
    table = lay_table()
    defeat = fell(table)
    declined(table, defeat)
    ann = visit_live(person(table.ann.user, phone=True), defeat.get_absolute_url())
    seat = visit_live(person(table.st.user), table.scene.get_absolute_url())
    sam = visit_live(person(table.st.user), defeat.get_absolute_url())

    def refused(page, button, why):
        press(page.get_by_role("dialog"), button)
        expect(page.get_by_role("dialog")).to_contain_text(why)
        press(page.get_by_role("dialog"), "Cancel")

    expect(ann.get_by_role("button", name="Call a storyteller")).to_be_visible()
    expect(ann.get_by_role("link", name="Coup de grâce")).to_have_count(0)

    press(seat, "Take your seat")
    press(ann, "Coup de grâce")
    press(seat, "Leave your seat")
    expect(seat.locator("#log")).to_contain_text("Sam leaves the storyteller's seat")
    refused(ann, "Declare the coup de grâce", "needs a storyteller present")

    press(seat, "Take your seat")
    press(ann, "Coup de grâce")
    answer(ann, "Declare the coup de grâce")
    press(sam, "Approve the death")
    press(seat, "Leave your seat")
    expect(seat.get_by_role("button", name="Take your seat")).to_be_visible()
    refused(sam, "Approve the death of Milo", "You are not present")

    press(sam, "Take my seat in the scene")
    press(sam, "Approve the death")
    Seat.objects.update(acted_at=timezone.now() - timedelta(minutes=16))
    refused(sam, "Approve the death of Milo", "You are not present")

    table.scene.parts.update(agreed_stakes=None)
    sam.goto(table.vera.get_absolute_url())
    press(sam, "Declare an extreme circumstance")
    answer(sam, "Declare it", {"What happened?": "The warehouse explodes"})
    expect(sam.get_by_role("heading", level=1)).to_have_text("The defeat of Vera")
    press(seat, "Still here")
    expect(sam.locator(".checks .unmet")).to_have_text([re.compile("never agreed to kill stakes")])
    expect(sam.get_by_role("link", name="Approve the death")).to_have_count(0)
    sam.goto(sam.url + "death/approve/")
    press(sam, "Approve the death of Vera")
    expect(sam.get_by_role("main")).to_contain_text("never agreed to kill stakes")
    assert not Character.objects.exclude(died_at=None).exists()
