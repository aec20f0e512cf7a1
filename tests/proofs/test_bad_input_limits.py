"""docs/limits.md gives the code's own figures."""

import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

ROOT = Path(__file__).parents[2]
ROWS = dict(re.findall(r"^\| (.+?) \| (.+?) \|", (ROOT / "docs" / "limits.md").read_text(), re.MULTILINE))
# How a row begins, and then a module and the constants whose values the row gives, in order.
RATES = {
    "Confirmation mails": "accounts.addresses CONFIRMATION_RATE",
    "Opening invitations": "campaigns.views.invites OPENING_RATE",
    "Calculator pages": "nightledger.reference.views CALCULATIONS",
    "New campaigns": "campaigns.views.founding FOUNDING_RATE",
    "New invitations": "campaigns.actions.invites INVITE_RATE",
    "Announcements": "campaigns.actions.writing ANNOUNCEMENT_RATE",
    "Discord test": "campaigns.actions.webhooks TEST_RATE",
    "New characters": "characters.views.building CREATION_RATE",
    "Submissions": "characters.views.approval TALK_RATE",
    "Portraits": "characters.views.editing PORTRAIT_RATE",
    "Import previews": "characters.views.importing UPLOAD_RATE",
    "Archives made": "nightledger.transfer.jobs RATE",
    "Simulations": "nightledger.api.resources.simulate RATE",
    "Posts, edits": "scenes.actions.writing WRITING_RATE",
    "New scenes": "scenes.actions.scenes OPENING_RATE",
    "Reports": "scenes.actions.safety REPORTING_RATE",
    "Resuming": "scenes.actions.safety RESUMING_RATE",
    "Tending": "combat.actions.moves AID_RATE",
    "Calls": "combat.actions.field CALL_RATE",
    "Asking": "combat.actions.objects.keeping ASKING_RATE",
}
SIZES = {
    "A post": "scenes.actions.writing LONGEST_POST",
    "A command": "scenes.commands LONGEST_COMMAND",
    "Nesting in Markdown": "pages.markdown DEEPEST_NESTING",
    "A reason": "pages.forms LONGEST_REASON",
    "Rolls in": "scenes.commands MOST_ROLLS",
    "A roll from": "scenes.actions.rolls MOST_TRAITS LARGEST_BONUS HIGHEST_DIFFICULTY",
    "Plain dice": "scenes.actions.rolls MOST_PLAIN_DICE MOST_SIDES",
    "An attack": "combat.actions.fights.strokes HIGHEST_SCORE LARGEST_BONUS",
    "A scene's cast": "scenes.actions.cast LARGEST_CAST",
    "Objects": "combat.actions.objects.keeping MOST_OBJECTS",
    "Fighters": "combat.actions.fights.course MOST_FIGHTERS",
    "Options": "combat.actions.defeats.compromise MOST_OPTIONS",
    "Merits": "characters.actions.features MOST_FEATURES",
    "Experience": "characters.actions.experience MOST_AT_ONCE MOST_UNSPENT MOST_WAITING",
    "A campaign's own": "campaigns.actions.tables MOST_WEAPONS MOST_INJURIES MOST_TRAITS",
    "A portrait": "characters.actions.portraits LARGEST_UPLOAD_MB MOST_MEGAPIXELS",
    "A file to": "characters.importers.reading LARGEST_FILE",
    "An unpacked": "characters.importers.spreadsheets LARGEST_UNPACKED MOST_CELLS",
    "Nesting in a character": "characters.importers.documents DEEPEST_NESTING",
    "A roster": "characters.importers.roster MOST_CHARACTERS MOST_COLUMNS",
    "An archive": "nightledger.transfer.format LARGEST_ARCHIVE LARGEST_UNPACKED MOST_FILES LONGEST_LINE",
    "An API request": "nightledger.api.routes LARGEST_BODY",
    "Steps in a scenario": "rules.simulate.shapes MOST_STEPS",
}
SOURCES = RATES | SIZES
UNITS = {"": 1, "KB": 2**10, "MB": 2**20, "GB": 2**30}


def figures(text):
    """Each as written, and in bytes."""
    for digits, unit, period in re.findall(r"(\d[\d,]*\d|\d) ?([KMG]B)?(?:an? (minute|hour))?", text):
        number = int(digits.replace(",", ""))
        yield {f"{number}/{period}"} if period else {number, number * UNITS[unit]}


@pytest.mark.parametrize("row", SOURCES)
def test_a_row_gives_the_constants_values(row):
    module, *names = SOURCES[row].split()
    (text,) = (text for label, text in ROWS.items() if label.startswith(row))
    for name, written in zip(names, figures(text), strict=True):
        assert resolve_name(f"{module}:{name}") in written


def test_every_rate_has_a_row():
    sources = [path for package in ROOT.glob("*/__init__.py") for path in package.parent.rglob("*.py")]
    rated = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts) + f" {name}"
        for path in sources
        for name in re.findall(r'(\w*)\W*"\d+/(?:minute|hour)"\)?(?:  #.*)?$', path.read_text(), re.MULTILINE)
    }
    assert {each for each in rated if not each.startswith("tests.")} == set(RATES.values())
