import pytest

from characters.importers.fitting import condition_of
from characters.importers.preview import Line
from characters.importers.reading import read
from rules.explanation import Refused
from rules.registry import RULESETS
from tests.characters.importers.files import ATTRIBUTES, progeny


def character(**fields):
    return read(progeny(**fields)).characters[0]


def warnings(**fields):
    return " ".join(read(progeny(**fields)).warnings)


def test_the_oldest_kind_of_file_is_read_with_defaults():
    odile = character(version="progeny_1.0.0")
    assert (odile.name, odile.species, odile.max_health, odile.pools) == ("Odile Marsh", "vampire", 5, {})
    assert {key: dots for key, dots in odile.traits.items() if dots} == ATTRIBUTES | {
        "animal_ken": 2,
        "humanity": 6,
        "blood_potency": 2,
    }
    assert "resets Humanity and Blood Potency" in warnings()


def test_an_unfinished_character_gets_tracks_and_is_not_in_torpor():
    unfinished = {"maxHealth": 0, "willpower": 0, "humanity": 0}
    odile = character(**unfinished)
    assert (odile.max_health, odile.traits["humanity"]) == (5, 7)
    assert condition_of(RULESETS["v5"], odile).status == "active"
    assert "Health has no boxes in the file. It gets 5" in warnings(**unfinished)


def test_resilience_is_kept_as_bonus_health():
    odile = character(maxHealth=7)
    assert (odile.max_health, odile.traits["bonus_health"]) == (7, 2)


def test_wounds_hunger_and_experience_arrive():
    now = {"hunger": 0, "superficialDamage": 2, "aggravatedWillpowerDamage": 1, "experienceSpent": 4}
    odile = character(experience=15, ephemeral=now)
    assert (odile.wounds, odile.pools) == ({"superficial": 2, "willpower_aggravated": 1}, {"hunger": 0})
    assert (odile.experience_earned, odile.experience_unspent) == (15, 11)


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({"ephemeral": {"aggravatedDamage": 5}}, "arrives unable to act"),
        ({"ephemeral": {"superficialDamage": 9}}, "more wounds than there are boxes"),
        ({"ephemeral": {"hunger": 9}}, "Hunger is 9 in the file. The nearest that a sheet here can hold is 5"),
        ({"ephemeral": {"experienceSpent": 3}}, "3 more experience was spent than earned"),
        ({"attributes": ATTRIBUTES | {"wits": 8}}, "Wits is 8 in the file"),
        ({"attributes": {}}, "Strength is not in the file, and starts at 2"),
        ({"skills": {"juggling": 2}}, "no “juggling”"),
        ({"name": None}, "arrives as Unnamed"),
        ({"name": "O" * 101}, "cut to 100 characters"),
        ({"predatorType": {"name": "Gourmand"}}, "Gourmand is not known"),
    ],
)
def test_whatever_changes_on_the_way_is_warned_of(fields, warning):
    assert warning in warnings(**fields)


def test_a_discipline_has_a_dot_for_each_power_and_no_rulebook_text():
    powers = [{"name": name, "discipline": "blood sorcery", "level": 1, "summary": "Copied"} for name in "AB"]
    assert character(disciplines=powers, rituals=[{"name": "Ward", "level": 2}]).features == [
        Line("power", "Blood Sorcery", 2, "A (1), B (1)"),
        Line("power", "Rituals", 0, "Ward (2)"),
    ]


def test_specialties_come_from_both_lists_even_on_an_untrained_skill():
    predator = {"name": "Osiris", "pickedSpecialties": [{"skill": "occult", "name": "Cults"}]}
    odile = character(predatorType=predator, skillSpecialties=[{"skill": "animal ken", "name": "Rats"}])
    assert [line.name for line in odile.features] == ["Animal Ken: Rats", "Occult: Cults"]


def test_a_predator_type_grants_merits_that_the_file_leaves_out():
    predator = {"name": "Graverobber", "pickedMeritsAndFlaws": [{"name": "Haven", "level": 2, "type": "merit"}]}
    bought = [{"name": "Iron Gullet", "level": 1}, {"name": "Ambidextrous", "level": 1}]
    odile = character(predatorType=predator, merits=bought)
    assert [(line.kind, line.name, line.dots) for line in odile.features] == [
        ("merit", "Iron Gullet", 3),
        ("merit", "Ambidextrous", 1),
        ("merit", "Haven", 3),
        ("flaw", "Obvious Predator", 2),
    ]
    assert odile.flags == ["ambidextrous"]


def test_the_clan_decides_the_species_and_stays_private():
    assert character(clan="Thin-blood").species == "thin_blood"
    odile = character(homebrewClan={"name": "Lamplighters"}, generation=0, description="Tall\0")
    assert (odile.notes, odile.description) == ("Clan: Lamplighters\nPredator type: Osiris", "Tall")


@pytest.mark.parametrize("dots", [-1, "many", 2.5, None, [3], 10**30])
def test_a_broken_field_is_named(dots):
    with pytest.raises(Refused, match=r"attributes\.wits: should be"):
        character(attributes=ATTRIBUTES | {"wits": dots})


def test_a_v5_character_is_refused_by_another_game():
    with pytest.raises(Refused, match="is for V5, not Crossover"):
        read(progeny(), "crossover")
