from playwright.sync_api import expect

from tests.browser.steps import follow, press
from tests.table import lay_table


def test_a_storyteller_downloads_a_campaign_and_restores_it_from_a_phone(person, tmp_path):
    table = lay_table()
    sam = person(table.st.user, phone=True)
    sam.goto(table.url("settings/"))
    follow(sam, "Download the campaign")
    press(sam, "Make an archive")
    with sam.expect_download() as download:
        press(sam, "Download it")
    download.value.save_as(archive := tmp_path / "ashford.zip")

    sam.goto("/")
    follow(sam, "Restore one from an archive")
    sam.get_by_label("Archive", exact=True).set_input_files(archive)
    expect(sam.get_by_label("I am the storyteller who made this archive")).to_be_checked()
    press(sam, "Restore")
    follow(sam, "Invite its members")
    expect(sam.get_by_role("main")).to_contain_text("Ann")
    assert [member.campaign.characters.count() for member in table.st.user.members.all()] == [3, 3]
