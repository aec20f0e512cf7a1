from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.characters.importers.files import progeny, workbook
from tests.table import lay_table


def preview(page, name, data):
    page.get_by_label("File").set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})
    page.get_by_role("button", name="Show a preview").click()


def download(page, link):
    with page.expect_download() as started:
        page.get_by_role("link", name=link).click()
    return started.value.path().read_bytes()


def test_a_player_brings_a_character_and_a_storyteller_a_roster(person):
    table = lay_table("v5")
    ann = person(table.ann.user, phone=True)
    ann.goto(table.url("characters/"))
    ann.get_by_role("link", name="Import").click()
    preview(ann, "empty.json", b"{}")
    expect(ann.get_by_role("alert")).to_contain_text("not a character from Progeny")
    preview(ann, "odile.json", progeny(maxHealth=0, ephemeral={"superficialDamage": 2}))
    expect(ann.get_by_text("Health has no boxes in the file")).to_be_visible()
    assert faults(ann) == []
    ann.get_by_role("button", name="Import this character").click()
    expect(ann.get_by_text("Odile Marsh is imported.")).to_be_visible()
    expect(ann.get_by_role("img", name="Health: 3 of 5 left, 2 superficial")).to_be_visible()
    assert b'"superficial": 2' in download(ann, "Export")

    st = person(table.st.user)
    st.goto(table.url("characters/import/"))
    header = download(st, "Download the template").decode("utf-8-sig").strip().replace('"', "").split(",")
    preview(st, "roster.xlsx", workbook(Roster=[header, ["Ida", "Ghoul", "bob", "", 4], ["Jo", "elf"]]))
    expect(st.get_by_role("alert")).to_contain_text("Row 3: “elf” is not a species of V5")
    preview(st, "roster.xlsx", workbook(Roster=[header, ["Ida", "Ghoul", "bob", "", 4], ["Jo", "mortal"]]))
    expect(st.get_by_role("row", name="Ida")).to_contain_text("Strength 4")
    st.get_by_role("button", name="Import all 2").click()
    expect(st.get_by_text("2 characters are imported.")).to_be_visible()
    assert b'"Ida","ghoul","Bob","",4' in download(st, "Download the roster as CSV")
