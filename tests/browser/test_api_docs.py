from playwright.sync_api import expect

from accounts import tokens
from tests.table import lay_table


def test_the_reference_is_reached_from_the_tokens_page_and_can_make_a_call(person):
    table = lay_table()
    page = person(table.ann.user, phone=True)
    page.goto("/account/tokens/")
    page.get_by_role("link", name="the API").click()
    page.get_by_role("button", name="Authorize").first.click()
    page.locator("#auth-bearer-value").fill(tokens.issue(table.ann.user, "Trying", can_write=False))
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".btn-done").click()
    page.get_by_role("link", name="Me", exact=True).click()
    page.get_by_text("Whose token this is").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text(table.campaign.name)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
