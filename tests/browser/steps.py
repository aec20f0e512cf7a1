"""What people do on every page, in their own words."""

import re

from playwright.sync_api import expect


def press(where, name):
    """A button, or a link that looks like one."""
    button = where.get_by_role("button", name=name, exact=True)
    button.or_(where.get_by_role("link", name=name, exact=True)).first.click()


def follow(page, *links):
    for name in links:
        page.get_by_role("link", name=name, exact=True).first.click()


def choose(page, *labels):
    for label in labels:
        page.get_by_role("dialog").locator("label", has_text=re.compile(rf"^\s*{label}")).first.check()


def answer(page, button, fields=(), ticks=()):
    """Fill in the open dialog, and send it."""
    dialog = page.get_by_role("dialog")
    for label, value in dict(fields).items():
        dialog.get_by_label(label, exact=True).fill(value)
    choose(page, *ticks)
    dialog.get_by_role("button", name=button, exact=True).click()
    expect(dialog).to_be_hidden()


def visit_live(page, url):
    page.goto(url)
    page.wait_for_selector("body[data-live]")
    return page


def sit(person, member, scene, **options):
    return visit_live(person(member.user, **options), scene.get_absolute_url())
