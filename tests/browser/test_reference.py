import re

from playwright.sync_api import expect

from tests.browser.audit import faults


def test_a_visitor_works_out_a_blow_shares_it_and_reads_its_rule(person):
    page = person(phone=True)
    page.goto("/calculator/")
    page.get_by_role("link", name="V5").click()
    page.get_by_label("Kind of harm").select_option("fire")
    result = page.locator("#result")
    expect(result.get_by_role("heading", name="5 aggravated")).to_be_visible()
    expect(page).to_have_url(re.compile("kind=fire"))
    expect(result.get_by_role("img", name="The chance of each amount")).to_be_visible()
    assert faults(page) == []
    address = page.get_by_label("This result’s address").input_value()

    page.get_by_label("Stamina").fill("77")
    page.keyboard.press("Tab")
    expect(page.locator("#id_stamina_error")).to_contain_text("less than or equal to 5")
    expect(page.get_by_label("Stamina")).to_have_value("77")
    page.get_by_label("Stamina").fill("4")
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator("#id_stamina_error")).to_have_count(0)
    expect(result.get_by_role("img", name="Health: 2 of 7 left")).to_be_visible()

    page.goto(address)
    expect(result).to_contain_text("Nightfall 5, in torpor")
    page.get_by_role("link", name="Every box is an X").click()
    expect(page.get_by_role("heading", name="Going down")).to_be_in_viewport()
    assert faults(page) == []
