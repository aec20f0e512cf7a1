"""The weapons and hazards that a new campaign starts with."""

from functools import partial

from rules.schema import Input
from rules.traits import ATTACK_INPUTS, STORYTELLER_ONLY, stocked
from rules.v5.tables import KINDS
from rules.wording import menu

KIND = Input("kind", "Kind of harm", "blunt", menu(KINDS))
OBSCURED = Input("obscured", "Obscured", False, help="Sunlight only: cloud or heavy clothing halves the pace.")
INPUTS = (KIND, Input("bonus", "Damage bonus", 0, highest=10), OBSCURED, *ATTACK_INPUTS, STORYTELLER_ONLY)

weapon = partial(stocked, inputs=INPUTS)
gun = partial(weapon, kind="bullet", attribute="composure", skill="firearms")
hazard = partial(weapon, hazard=True)

WEAPONS = (
    weapon("Fists and feet", innate=True, skill="brawl"),
    weapon("Improvised weapon"),
    weapon("Stake", kind="stake"),
    gun("Stake from a crossbow", kind="stake"),
    weapon("Knuckle-duster", bonus=1, skill="brawl"),
    weapon("Club", bonus=2),
    weapon("Knife", kind="sharp", bonus=2, attribute="dexterity"),
    gun("Small pistol", bonus=2),
    weapon("Sword", kind="sharp", bonus=3, attribute="dexterity"),
    gun("Service pistol", bonus=3),
    gun("Rifle", bonus=3),
    gun("Shotgun", bonus=4),
    weapon("Huge blade", kind="sharp", bonus=4),
    weapon("Burning torch", kind="fire"),
    weapon("Supernatural claws or fangs", kind="supernatural", skill="brawl"),
    hazard("Fall or crash"),
    hazard("Fire (1 to 3 a turn)", kind="fire"),
    hazard("Direct sun (in turns)", kind="sunlight"),
    hazard("Obscured sun (in turns)", kind="sunlight", obscured=True),
)
