import io
import re

from PIL import Image
from playwright.sync_api import expect

from characters.models import Character
from tests.browser.steps import answer, follow
from tests.factories import MemberFactory
from tests.table import lay_table


def tap(page, trait, dot):
    page.get_by_role("slider", name=trait, exact=True).locator("*").nth(dot - 1).click()


def go_on(page, heading):
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_role("heading", level=1, name=heading)).to_be_visible()


def test_a_new_player_builds_a_character_on_a_phone_and_spends_their_first_experience(person):
    table = lay_table("v5")
    cleo = person(MemberFactory(campaign=table.campaign, name="Cleo").user, phone=True)
    sam = person(table.st.user)

    cleo.goto(table.url("characters/"))
    cleo.get_by_role("link", name="New character").click()
    cleo.get_by_label("Name").fill("Ilse Marrow")
    cleo.get_by_label("Vampire").check()
    cleo.get_by_label("Concept").fill("Night nurse")
    cleo.get_by_role("button", name="Begin").click()
    for trait, dot in (("Strength", 3), ("Wits", 4), ("Stamina", 2), ("Strength", 4)):
        tap(cleo, trait, dot)
    expect(cleo.get_by_text("21 dots")).to_be_visible()

    held = []  # a slow connection: Next is tapped while one dot is on its way and another waits
    cleo.route("**/rate/", lambda route: route.continue_() if held else held.append(route))
    tap(cleo, "Resolve", 3)
    tap(cleo, "Charisma", 3)
    cleo.get_by_role("link", name="Next").click()
    held[0].continue_()
    expect(cleo.get_by_role("heading", level=1, name="Skills")).to_be_visible()

    medicine = cleo.get_by_role("slider", name="Medicine")
    medicine.press("2")
    expect(cleo.get_by_text("2 dots")).to_be_visible()
    cleo.keyboard.press("ArrowRight")  # the focus has outlived the refresh
    expect(cleo.get_by_text("3 dots")).to_be_visible()
    go_on(cleo, "Advantages")
    follow(cleo, "Add power")
    answer(cleo, "Add", {"Name": "Auspex"})
    expect(cleo.get_by_role("link", name="Auspex")).to_be_visible()
    go_on(cleo, "Looks and gear")

    follow(cleo, "Describe them")
    answer(cleo, "Save", {"Description": "Tired eyes and a steady hand."})
    picture = io.BytesIO()
    Image.new("RGB", (900, 1200), "maroon").save(picture, "JPEG")
    cleo.get_by_role("link", name="Choose a portrait").click()
    cleo.get_by_label("Picture").set_input_files(
        {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": picture.getvalue()}
    )
    cleo.get_by_role("button", name="Upload").click()
    expect(cleo.get_by_alt_text("Portrait of Ilse Marrow")).to_have_js_property("naturalWidth", 480)
    go_on(cleo, "The finished sheet")
    assert len(re.findall(rb"/Type /Page\b", cleo.pdf(format="Letter"))) == 1
    follow(cleo, "Send for approval")
    answer(cleo, "Send")
    expect(cleo.get_by_text("With the storytellers")).to_be_visible()

    sam.goto(table.url("characters/"))
    sam.get_by_label("Show").select_option("Applications")
    sam.get_by_role("button", name="Search").click()
    expect(sam.locator("#roster li")).to_have_count(1)
    sam.get_by_role("link", name="Ilse Marrow").click()
    follow(sam, "Return with comments")
    answer(sam, "Return the sheet", {"Comment": "Strength 4 is a lot for a nurse."})
    expect(cleo.get_by_text("Strength 4 is a lot for a nurse.")).to_be_visible()
    tap(cleo, "Strength", 2)
    follow(cleo, "Send for approval")
    answer(cleo, "Send")
    sam.get_by_role("button", name="Approve").click()
    expect(cleo.get_by_text("On an approved sheet, traits change by spending experience")).to_be_visible()

    sam.get_by_role("link", name="Experience").click()
    follow(sam, "Award")
    answer(sam, "Award", {"Amount": "20", "For": "A first night"})
    cleo.get_by_role("link", name="Experience · 20").click()
    cleo.get_by_role("link", name="Spend experience").click()
    cleo.get_by_label("Buy").select_option(label="Strength 2 → 3")
    expect(cleo.get_by_label("Cost")).to_have_value("15")
    cleo.get_by_role("button", name="Ask a storyteller").click()
    sam.get_by_role("button", name="Approve").click()
    expect(cleo.get_by_text("5 unspent")).to_be_visible()
    cleo.get_by_role("link", name="History").click()
    expect(cleo.get_by_text("Strength: 2 → 3")).to_be_visible()

    traits = Character.objects.get(name="Ilse Marrow").traits
    assert [traits[key] for key in ("strength", "stamina", "wits", "charisma", "medicine")] == [3, 1, 4, 3, 3]


def test_two_people_editing_one_sheet_are_told_of_each_other(person):
    table = lay_table()
    first, second = person(table.st.user), person(table.narrator.user)
    for page in (first, second):
        page.goto(f"{table.thug.get_absolute_url()}?edit")
        page.get_by_role("link", name="Edit notes").click()

    first.get_by_role("dialog").get_by_label("Notes").fill("Works for the harbour master.")
    first.get_by_role("button", name="Save").click()
    expect(first.locator(".prose")).to_have_text("Works for the harbour master.")
    second.get_by_role("dialog").get_by_label("Notes").fill("Afraid of dogs.")
    second.get_by_role("button", name="Save").click()
    expect(second.get_by_role("alert")).to_contain_text("Works for the harbour master.")
    second.get_by_role("button", name="Save").click()
    expect(second.locator(".prose")).to_have_text("Afraid of dogs.")

    tap(first, "Brawl", 3)
    expect(first.locator(".prose")).to_have_text("Afraid of dogs.")
    tap(second, "Brawl", 1)
    expect(second.locator(".toast")).to_contain_text("Brawl has changed to 3 since you looked.")
    expect(second.get_by_role("slider", name="Brawl")).to_have_attribute("aria-valuenow", "3")
