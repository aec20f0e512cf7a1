import pytest

from characters.importers.preview import Line
from characters.importers.reading import read
from rules.explanation import Refused
from tests.characters.importers.files import ATTRIBUTES, foundry, item, rated


def character(*args, **system):
    return read(foundry(*args, **system)).characters[0]


def test_a_plain_actor_is_read_without_warnings():
    preview = read(foundry(hunger={"value": 3}, blood={"potency": 0}, humanity={"value": 5}))
    ives = preview.characters[0]
    assert (ives.name, ives.species, ives.pools, preview.warnings) == ("Ives Calloway", "vampire", {"hunger": 3}, [])
    assert {key: dots for key, dots in ives.traits.items() if dots} == ATTRIBUTES | {"animal_ken": 2, "humanity": 5}


def test_derived_values_are_ignored():
    ives = character(
        willpower={"max": 5, "superficial": 3, "value": 3.5},
        health={"max": 5, "value": 0},
        derivedXP={"totalXP": 0},
        exp={"max": 10, "value": 2},
        experiences=[{"value": 12}, {"value": "-5"}],
    )
    assert (ives.wounds, ives.experience_earned, ives.experience_unspent) == ({"willpower_superficial": 3}, 22, 9)


def test_a_mortal_does_not_keep_a_vampires_defaults():
    preview = read(foundry("mortal", hunger={"value": 1}, blood={"potency": 1}))
    ives = preview.characters[0]
    assert (ives.pools, "blood_potency" in ives.traits, preview.warnings) == ({}, False, [])


@pytest.mark.parametrize("boxes", [4, 8])
def test_tracks_arrive_as_given_and_a_mismatch_is_flagged(boxes):
    preview = read(foundry(health={"max": boxes}))
    assert preview.characters[0].max_health == boxes
    assert preview.warnings == [
        f"Health has {boxes} boxes in the file, where the attributes give 5. The difference is kept as Bonus Health."
    ]


def test_items_bring_names_and_dots_but_no_descriptions():
    ives = character(
        items=[
            item("Thin-Blooded", "clan"),
            item("Haze", "power", discipline="alchemy", level=1, cost=None),
            item("Herd", "Feature ", featuretype="background", points=2),
            item("Enemy (a cousin)", "feature", featuretype="background", points=1),
            item("Old Curse", "feature", featuretype="flaw", points=0),
            item("Owed by the Sheriff", "boon", boontype="major"),
            item("Boathook", "weapon", weaponvalue=2),
            item("Vest", "armor", armorvalue=4),
        ],
        skills={"larceny": {"value": 0, "bonuses": [{"source": "Locks", "value": "1"}]}},
        disciplines={"alchemy": {"value": 2, "visible": False, "powers": []}, "tidecraft": {"value": 1}},
    )
    assert (ives.species, ives.traits["armour"]) == ("thin_blood", 4)
    assert ives.features == [
        Line("specialty", "Larceny: Locks"),
        Line("power", "Thin-Blood Alchemy", 2, "Haze (1)"),
        Line("power", "Tidecraft", 1),
        Line("merit", "Herd", 2),
        Line("flaw", "Enemy (a cousin)", 1),
        Line("flaw", "Old Curse"),
        Line("merit", "Owed by the Sheriff", 0, "Major boon"),
        Line("equipment", "Boathook", 0, "Weapon +2"),
        Line("equipment", "Vest"),
    ]
    assert "rulebook" not in repr(ives)


def test_html_becomes_text_and_private_notes_stay_private():
    ives = character(
        appearance="<p>Salt &amp; rope</p><p>Grey<script>x()</script></p>",
        privatenotes="<b>He did it</b>",
        headers={"generation": "0"},
    )
    assert (ives.description, ives.notes) == ("Salt & rope\nGrey", "Private notes: He did it")


def test_a_file_that_progeny_wrote_gets_its_dots_and_experience():
    powers = [item(name, "power", discipline="auspex", level=1) for name in "AB"]
    ives = character(items=powers, disciplines={"auspex": {"value": 1, "powers": ["A", "B"]}}, exp={"value": 15})
    assert (ives.features[0].dots, ives.experience_earned, ives.experience_unspent) == (2, 15, 15)


def test_the_oldest_names_are_understood():
    old = foundry(
        "character",
        [item("Dogs", "specialty", skill="animal ken")],
        skills=rated(**{"animal ken": 3}),
        clan={"value": "Thin blood"},
        headers={"predator": "Farmer"},
    )
    ives = read(old.replace(b'"attributes"', b'"abilities"').replace(b'"system"', b'"data"')).characters[0]
    assert (ives.species, ives.traits["manipulation"], ives.traits["animal_ken"]) == ("thin_blood", 4, 3)
    assert ives.features == [Line("specialty", "Animal Ken: Dogs")]
    assert "Predator type: Farmer" in ives.notes


def test_a_storyteller_characters_pools_become_traits_that_add_up_to_them():
    pools = {"standarddicepools": rated(physical=5, social=2, mental=4), "exceptionaldicepools": rated(firearms=7)}
    ives = character("spc", attributes=None, spcType="ghoul", **pools)
    rolls = [("strength", "brawl"), ("dexterity", "firearms"), ("charisma", "insight"), ("wits", "occult")]
    assert [ives.traits[attribute] + ives.traits[skill] for attribute, skill in rolls] == [5, 7, 2, 4]
    assert ives.species == "ghoul"


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (foundry("group"), "a group, not a character"),
        (foundry("werewolf"), "no place for a Foundry “werewolf”"),
        (foundry(attributes={}), "system.attributes: is missing"),
        (foundry(health="full"), "system.health: should be an object"),
        (foundry(items=[item("X", "power", level="high")]), r"items\.0\.system\.level"),
        (foundry(items=[item("X", "gear")] * 301), "more than 300"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_character_is_refused_with_the_cause(file, cause):
    with pytest.raises(Refused, match=cause):
        read(file)
