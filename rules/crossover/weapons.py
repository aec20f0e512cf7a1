"""The causes of harm that a new campaign starts with."""

from functools import partial

from rules.crossover.tables import KINDS, SOURCES, TYPES
from rules.schema import Input
from rules.traits import ATTACK_INPUTS, STORYTELLER_ONLY, stocked
from rules.wording import menu

TYPE = Input("type", "Damage type", "bashing", menu(TYPES))
SOURCE = Input("source", "Made of, or dealt by", "", menu(SOURCES, blank="Nothing special"))
WYRDED = Input("wyrded", "Wyrded", False, help="Chimerical damage only: it is made real, and hurts anyone.")
CANTRIP = Input("cantrip", "The type that a wyrded cantrip names", "", menu(KINDS, blank="None, so lethal"))
INPUTS = (
    Input("type", "Damage type", "bashing", (*TYPE.choices, ("mental", "Mental or soul"))),
    SOURCE,
    WYRDED,
    CANTRIP,
    *ATTACK_INPUTS,
    STORYTELLER_ONLY,
)

weapon = partial(stocked, inputs=INPUTS)
gun = partial(weapon, attribute="dexterity", skill="firearms")
power = partial(weapon, attribute="wits", skill="occult")
hazard = partial(weapon, hazard=True)

WEAPONS = (
    weapon("Fists and feet", innate=True, skill="brawl"),
    weapon("Blunt weapon"),
    weapon("Thrown object", attribute="dexterity", skill="athletics"),
    weapon("Feeding", skill="brawl"),
    gun("Taser"),
    weapon("Blade", type="lethal"),
    weapon("Claws", type="lethal", skill="brawl"),
    gun("Gun", type="lethal", source="bullet"),
    weapon("Silver blade", type="lethal", source="silver"),
    gun("Silver bullets", type="lethal", source="silver"),
    weapon("Gold blade", type="lethal", source="gold"),
    weapon("Cold iron blade", type="lethal", source="cold_iron"),
    weapon("Burning torch", type="lethal", source="fire"),
    power("Supernatural attack", type="aggravated"),
    power("Necromancy", type="necrotized"),
    weapon("Chimerical weapon", type="chimerical"),
    power("Wyrded cantrip", type="chimerical", wyrded=True),
    power("Mental attack", type="mental", attribute="manipulation", skill="intimidation"),
    power("Soul attack", type="mental"),
    hazard("Drowning"),
    hazard("Drugs"),
    hazard("Fall"),
    hazard("Poison", type="lethal"),
    hazard("Mains current", type="lethal"),
    hazard("Fire", type="lethal", source="fire"),
    hazard("Rare element", type="aggravated"),
    hazard("Necrotic toxin", type="necrotized"),
)
