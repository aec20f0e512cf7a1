from playwright.sync_api import expect

from accounts import tokens
from tests.table import lay_table


def test_the_reference_is_reached_from_the_tokens_page_and_can_make_a_call(person):
    table = lay_table()
    page = person(table.ann.user)
    page.goto("/account/tokens/")
    page.get_by_role("link", name="the API").click()
    page.get_by_role("button", name="Authorize").first.click()
    page.locator("#auth-bearer-value").fill(tokens.issue(table.ann.user, "Trying", can_write=False))
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".btn-done").click()
    page.get_by_text("Whose token this is").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text(table.campaign.name)
    phone = person(phone=True)
    phone.goto("/api/v1/")
    phone.get_by_text("Offer options to pick from").click()
    expect(phone.get_by_text("Request body", exact=True)).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
