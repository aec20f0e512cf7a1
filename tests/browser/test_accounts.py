from urllib.parse import urlsplit

from playwright.sync_api import expect

from accounts import notices, signup, tokens
from accounts.models import Kind, User
from tests.browser.entrance import PASSWORD, sign_in, sign_up


def test_from_the_first_admin_to_a_deleted_account(person):
    admin = person()
    admin.goto(urlsplit(signup.first_admin_link()).path)
    sign_up(admin, "Keeper")
    admin.get_by_role("link", name="Admin", exact=True).click()
    admin.get_by_role("link", name="Request keys").click()
    expect(admin.locator(".paginator")).to_contain_text("0 request keys")
    admin.get_by_role("link", name="Site invites").click()
    admin.get_by_role("link", name="Add site invite").click()
    admin.get_by_label("Who it is for").fill("A new storyteller")
    admin.get_by_role("button", name="Save", exact=True).click()

    cleo = person(phone=True)
    cleo.goto(admin.locator("td.field-link").inner_text())
    sign_up(cleo, "keeper")
    expect(cleo.get_by_role("alert")).to_have_text("Somebody here already has that name.")
    sign_up(cleo, "Cleo", "cleo@example.org")

    cleo.wait_for_selector("body[data-live]")
    notices.send([User.objects.get(username="Cleo").pk], Kind.RULING, "Your sheet is approved.", "/account/")
    cleo.get_by_role("link", name="Notices, 1 unread").click()
    cleo.get_by_role("link", name="Your sheet is approved.").click()

    cleo.get_by_role("link", name="Manage tokens").click()
    cleo.get_by_text("New token").click()
    cleo.get_by_label("What it is for").fill("Dice bot")
    cleo.get_by_role("button", name="Make the token").click()
    assert tokens.authenticate(cleo.locator("#secret").input_value()).name == "Dice bot"
    cleo.get_by_role("link", name="I have copied it").click()
    expect(cleo.locator(".rows")).to_contain_text("Read only")

    laptop = person()
    laptop.goto("/account/")
    sign_in(laptop, "cleo@example.org")
    laptop.get_by_text("Delete account").click()
    laptop.get_by_label("Your password").fill(PASSWORD)
    laptop.get_by_role("button", name="Delete my account").click()
    expect(laptop.locator(".toast")).to_have_text("Your account is deleted.")
    expect(cleo.locator("body[data-live]")).to_have_count(0)
    assert [user.username for user in User.objects.all()] == ["Keeper"]
