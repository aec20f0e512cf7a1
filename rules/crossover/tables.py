"""Species, banes, healing times, the sheet and the house rules."""

from dataclasses import dataclass

from rules.durations import DAY, HOUR, WEEK
from rules.objects import THRALL
from rules.schema import Flag, HouseRule, Species, Trait
from rules.situation import Sheet
from rules.traits import ATTRIBUTES, INJURIES_NEED_APPROVAL, MERITS, SKILLS, bonus, table

MOST_PER_HIT = 10
KINDS = ("bashing", "lethal", "aggravated", "necrotized")
TYPES = (*KINDS, "chimerical")
SOURCES = ("fire", "silver", "gold", "cold_iron", "bullet")

MORTAL_HEALING = {"bashing": HOUR, "lethal": DAY, "aggravated": WEEK, "necrotized": WEEK}
SUPERNATURAL_HEALING = dict.fromkeys(KINDS, HOUR)


@dataclass(frozen=True, slots=True)
class Creature(Species):
    tough: bool = False  # bashing -1
    frail: bool = False  # lethal +1
    bane: str = ""
    dreaming: bool = False
    torpor: bool = False
    ghostly: bool = False  # all damage is bashing
    base_health: int = 5
    ruling: str = ""  # what in this row is our decision

    @property
    def healing(self) -> dict[str, int]:
        return MORTAL_HEALING if self.heals_as_mortal else SUPERNATURAL_HEALING


SHIFTER = ("gnosis", "rage")
FAE = ("glamour", "dross", "banality")

# fmt: off
SPECIES = table(
    Creature("mortal", "Mortal", "Numina", frail=True),
    Creature("mage", "Mage", "Spheres", ("quintessence", "paradox"), frail=True),
    Creature("changeling", "Changeling", "Arts", FAE, frail=True, bane="cold_iron", dreaming=True),
    Creature("chimera", "Chimera", "Redes", ("glamour",), dreaming=True, ruling="heals as a mortal"),
    Creature("vampire", "Vampire", "Disciplines", ("blood",), heals_as_mortal=False, tough=True, bane="fire",
             torpor=True),
    Creature("kuei_jin", "Kuei-jin", "Disciplines", ("chi",), heals_as_mortal=False, tough=True, bane="fire",
             torpor=True, ruling="takes damage as a vampire"),
    Creature("risen", "Risen", "Arcanoi", ("pathos", "angst"), heals_as_mortal=False, tough=True,
             ruling="resists bashing"),
    Creature("demon", "Demon", "Lores", ("faith", "torment"), heals_as_mortal=False),
    Creature("mummy", "Mummy", "Hekau", ("sekhem",), heals_as_mortal=False),
    Creature("werewolf", "Werewolf", "Gifts", SHIFTER, heals_as_mortal=False, tough=True, bane="silver"),
    Creature("mokole", "Mokolé", "Gifts", SHIFTER, heals_as_mortal=False, tough=True, bane="gold"),
    Creature("corax", "Corax", "Gifts", SHIFTER, heals_as_mortal=False, bane="gold"),
    Creature("fera", "Other shifter", "Gifts", SHIFTER, heals_as_mortal=False, tough=True),
    Creature("wraith", "Wraith", "Arcanoi", ("pathos", "angst"), heals_as_mortal=False, ghostly=True, base_health=10),
)
# fmt: on


def creature(sheet: Sheet) -> Creature:
    return SPECIES.get(sheet.species) or SPECIES["mortal"]


@dataclass(frozen=True, slots=True)
class Toll:
    """What meeting one's bane costs, besides any damage."""

    pool: str = ""
    change: int = 0
    prompt: str = ""


BURNING_METAL = Toll("gnosis", -1, "breed_form")
WOUND_TOLLS = {
    "fire": Toll(prompt="rotschreck"),
    "silver": BURNING_METAL,
    "gold": BURNING_METAL,
    "cold_iron": Toll("dross", -1),
}
TOUCH_TOLLS = {"silver": BURNING_METAL, "gold": BURNING_METAL, "cold_iron": Toll("banality", +1)}

PROMPTS = {
    "rotschreck": "The fire has burnt you: check for Rötschreck.",
    "breed_form": "Your bane forces you back into your breed form.",
}
STATUSES = {
    "active": "Up",
    "knocked_out": "Knocked out",
    "torpor": "In torpor",
    "harrowing": "In a harrowing",
    "forgotten": "Lost to the Mists",
}

ARMOUR = Trait(
    "armour", "Armour", "rating", "armour", choices=((0, "None"), *((n, f"+{n} to defence") for n in range(1, 6)))
)
TRAITS = ATTRIBUTES | SKILLS | table(bonus("bonus_health", "Bonus health", 0, 20), ARMOUR)
FLAGS = MERITS | table(
    Flag("enchanted", "Enchanted", "Chimerical damage can hurt them."),
    Flag(THRALL, "Earthbound thrall", "May own Primium and Syir."),
)
HOUSE_RULES = table(
    HouseRule(
        "bullets_bruise_the_tough",
        "Bullets bruise the tough",
        "Lethal bullets do bashing damage to species that resist bashing.",
    ),
    HouseRule(
        "bane_cost_per_point",
        "Banes cost by the point",
        "A bane wound costs 1 Gnosis or Dross for each point of damage, not 1 for the hit.",
    ),
    INJURIES_NEED_APPROVAL,
)
