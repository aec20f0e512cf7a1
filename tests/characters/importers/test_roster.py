import pytest

from characters.importers.reading import read
from characters.importers.roster import MOST_CHARACTERS
from rules.explanation import Refused
from tests.characters.importers.files import workbook

PLAIN = "name,species,strength,animal_ken\nZoë Müller,vampire,4,0\nTom,kuei_jin,1,3\n"
ROWS = [["Name", "Species", "Strength", "Animal Ken"], ["Zoë Müller", "Vampire", 4.0], ["Tom", "Kuei-jin", 1, "3"]]
SAME = {
    "plain": PLAIN.encode(),
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "Windows": PLAIN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": PLAIN.replace("\n", "\r").encode(),
    "tabs in UTF-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "semicolons": ("sep=;\n" + PLAIN.replace(",", ";").replace("4", "4,0")).encode(),
    "title and gaps": ("Our roster,,,\n\n" + PLAIN.replace("\nTom", "\n,,,\nTom")).encode(),
    "header again": PLAIN.replace("Tom", "name,species,strength,animal_ken\nTom").encode(),
    "any order or case": 'ANIMAL KEN, Species ,Name,STRENGTH\n-,Vampire, "Zoë Müller",●●●●○\n3,Kuei Jin,Tom,1'.encode(),
    "xlsx": workbook(Roster=ROWS),
    "xlsx, further in": workbook(Cover=[["Read me"]], Roster=[["Title"], [], *([None, *row] for row in ROWS)]),
}


@pytest.mark.parametrize("saved_as", SAME)
def test_a_roster_reads_the_same_however_it_was_saved(saved_as):
    found = read(SAME[saved_as], "crossover").characters
    assert [(each.name, each.species, each.traits["strength"], each.traits["animal_ken"]) for each in found] == [
        ("Zoë Müller", "vampire", 4, 0),
        ("Tom", "kuei_jin", 1, 3),
    ]


def test_choices_merits_pools_and_players_have_columns():
    text = "name,species,stamina,armor,Ambidextrous,paradox,player\nIda,mage,3,Heavy,yes,4,Ann"
    ida = read(text.encode(), "larp").characters[0]
    assert (ida.traits["armour"], ida.flags, ida.pools, ida.player) == (3, ["ambidextrous"], {"paradox": 4}, "Ann")
    assert ida.max_health == 4


def test_what_is_left_out_or_assumed_is_warned_of():
    text = "name,species,strenght,,wits,blood potency\nIda,mortal,3,stray,,2\nIda,ghoul,3,,1,"
    assert read(text.encode(), "v5").warnings == [
        "The column “strenght” is not on this sheet, and is left out. Should it be “strength”?",
        "Row 2: “stray” is under no header, and is left out.",
        "Row 2: wits is blank, and starts at 2.",
        "Row 2: This sheet has no “blood_potency”, so its 2 is left out.",
        "2 rows are named Ida.",
    ]


def test_a_second_roster_in_a_workbook_is_not_dropped_silently():
    assert "Import “NPCs” from a file of its own" in read(workbook(PCs=ROWS, NPCs=ROWS), "crossover").warnings[0]


def test_with_no_rule_set_named_the_one_that_fits_is_used_and_said():
    preview = read(b"name,species\nIda,ghoul")
    assert (preview.ruleset, preview.warnings) == ("v5", ["No rule set was named, so the roster is read as V5."])


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Ida,mortal,6", "Row 2: wits is “6”, and must be a whole number from 1 to 5"),
        ("Ida,mortal,2\n\nJo,mortal,2.5", "Row 4: wits is “2.5”"),
        ('Ida,mortal,"3,000"', "Row 2: wits is “3,000”"),
        ("Ida,elf,2\n,mortal,2", "(?s)Row 2: “elf” is not a species of V5.*Row 3: the name is empty"),
        ("Ida", "Row 2: the species is empty"),
        ("Smith, Ida,mortal,2,tall", "Row 2: it has more cells than the header"),
        ('Ida,mortal,2,"tall\nJo,mortal,2,short', "Row 2: a quotation mark is left open"),
        ("", "no characters"),
    ],
)
def test_a_broken_row_is_named(rows, cause):
    with pytest.raises(Refused, match=cause):
        read(f"name,species,wits,concept\n{rows}".encode(), "v5")


@pytest.mark.parametrize(
    ("header", "cause"), [("name,wits", "no “species” column"), ("name,species,Wits,wits", "two columns")]
)
def test_a_broken_header_is_named(header, cause):
    with pytest.raises(Refused, match=f"Row 1: .*{cause}"):
        read(f"{header}\nIda,2".encode(), "v5")


def test_a_formula_with_no_value_is_not_read_as_blank():
    with pytest.raises(Refused, match="Row 2: Strength is a formula that was never calculated"):
        read(workbook(Roster=[ROWS[0], ["Ida", "mortal", "=1+2"]]), "v5")


def test_a_roster_has_a_longest():
    with pytest.raises(Refused, match="at most 5,000 characters"):
        read(b"name,species\n" + b"Ida,mortal\n" * (MOST_CHARACTERS + 1), "v5")
