"""One form for each kind of target. Fields carry the names that scenarios use."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Self

from django import forms

from pages.forms import field_for
from rules import odds
from rules.crossover import tables as crossover
from rules.crossover import weapons as causes
from rules.crossover.game import Crossover
from rules.larp import tables as larp
from rules.objects import MATERIALS
from rules.schema import HouseRule, Input, Species
from rules.simulate.objects import thing_of
from rules.v5 import tables as v5
from rules.v5.weapons import KIND
from rules.wording import menu

LARGEST_POOL = 20
LARGEST_BONUS = 30
LARGEST_OBJECT = 1000  # metres

STAMINA = Input("stamina", "Stamina", 2, highest=5)
BONUS_HEALTH = Input("bonus_health", "Bonus health", 0, highest=20)
SUCCESSES = Input("successes", "Successes", 4)
ATTACK_BONUS = Input("attack_bonus", "Attacker: d20 plus", 6, highest=LARGEST_BONUS)


def species(among: Mapping[str, Species], default: str, label: str = "Species") -> Input:
    return Input("species", label, default, tuple((each.key, each.name) for each in among.values()))


def switches(rules: Mapping[str, HouseRule], *keys: str) -> tuple[Input, ...]:
    return tuple(Input(key, f"House rule: {rules[key].name.lower()}", False) for key in keys)


class Calculator(forms.Form):
    title: ClassVar[str]
    ruleset: ClassVar[str]
    subject: ClassVar[str] = "character"
    verb: ClassVar[str] = "hit"
    target: ClassVar[tuple[Input, ...]]
    blow: ClassVar[tuple[Input, ...]]
    house_rules: ClassVar[tuple[Input, ...]] = ()
    dice: ClassVar[tuple[Input, ...]] = ()  # asked only for the odds

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.fields.update({spec.key: field_for(spec) for spec in self.inputs()})

    @classmethod
    def inputs(cls) -> tuple[Input, ...]:
        return (*cls.target, *cls.blow, *cls.house_rules, *cls.dice)

    @classmethod
    def from_query(cls, query: Mapping[str, Any]) -> Self:
        """What an address leaves out has its usual value, so that a bare one shows an example."""
        return cls({spec.key: spec.default for spec in cls.inputs()} | dict(query))

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        named = (("The target", self.target), ("The blow", self.blow + self.house_rules), ("For the odds", self.dice))
        return [(name, [self[spec.key] for spec in specs]) for name, specs in named if specs]

    def values(self, specs: tuple[Input, ...]) -> dict[str, Any]:
        return {spec.key: value for spec in specs if (value := self.cleaned_data[spec.key]) != ""}

    def scenario(self, **changes: int) -> dict[str, Any]:
        return {
            "ruleset": self.ruleset,
            "house_rules": self.values(self.house_rules),
            self.subject: self.values(self.target),
            "steps": [{"do": self.verb, **self.values(self.blow), **changes}],
        }

    def margins(self) -> odds.Ways:
        """How many rolls give each margin of success; none in a game with no dice."""
        return {}

    def rolled(self, margin: int) -> dict[str, Any]:
        return self.scenario(successes=margin)


class CrossoverCalculator(Calculator):
    title = "Crossover"
    ruleset = "crossover"
    target = (
        species(crossover.SPECIES, "vampire"),
        replace(STAMINA, highest=10),
        BONUS_HEALTH,
        Input("enchanted", "Enchanted", False),
    )
    blow = (SUCCESSES, causes.TYPE, causes.SOURCE, replace(causes.WYRDED, label="Wyrded, if chimerical", help=""))
    house_rules = switches(crossover.HOUSE_RULES, "bullets_bruise_the_tough", "bane_cost_per_point")
    dice = (ATTACK_BONUS, Input("defence_bonus", "Defender: d20 plus", 4, highest=LARGEST_BONUS))

    def margins(self) -> odds.Ways:
        return odds.contest(*(odds.d20_totals(added) for added in self.values(self.dice).values()))


class ObjectCalculator(Calculator):
    title = "Objects"
    ruleset = "crossover"
    subject = "object"
    verb = "strike"
    target = (
        Input("material", "Material", "wood", menu(MATERIALS)),
        Input("size", "Size in metres", 3),
        Input(
            "owner",
            "Owner",
            "none",
            (("none", "Nobody"), ("present", "Present"), ("absent", "Absent"), ("permits", "Permits it")),
        ),
        Input("building", "A building", False),
    )
    blow = (
        SUCCESSES,
        replace(causes.TYPE, choices=menu(crossover.KINDS)),
        species(crossover.SPECIES, "mortal", "Attacker"),
    )
    dice = (ATTACK_BONUS,)

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.fields["size"] = forms.FloatField(label=self.fields["size"].label, min_value=0, max_value=LARGEST_OBJECT)

    def margins(self) -> odds.Ways:
        faced = Crossover.objects.faced(thing_of(self.values(self.target)), self.cleaned_data["species"])
        return odds.d20_against(self.cleaned_data["attack_bonus"], faced.difficulty)


class V5Calculator(Calculator):
    title = "V5"
    ruleset = "v5"
    target = (
        species(v5.SPECIES, "vampire"),
        STAMINA,
        BONUS_HEALTH,
        Input("armour", "Armour", 0, highest=6),
        Input("blood_potency", "Blood Potency", 1, highest=10),
    )
    blow = (
        replace(KIND, default="bullet"),
        Input("weapon", "Weapon's bonus", 2, highest=10),
        Input("attack", "Attack's successes", 5),
        Input("defence", "Defence's successes", 2),
    )
    house_rules = switches(v5.HOUSE_RULES, "everyone_halves")
    dice = (
        Input("attack_pool", "Attacker's dice", 7, lowest=1, highest=LARGEST_POOL),
        Input("defence_pool", "Defender's dice", 4, highest=LARGEST_POOL),
    )

    def margins(self) -> odds.Ways:
        return odds.contest(*(odds.pool(size) for size in self.values(self.dice).values()))

    def rolled(self, margin: int) -> dict[str, Any]:
        return self.scenario(attack=margin, defence=0)


class LarpCalculator(Calculator):
    title = "LARP"
    ruleset = "larp"
    target = (
        STAMINA,
        Input("armour", "Armour", "none", tuple((each.key, each.name) for each in larp.ARMOURS)),
        Input("bonus_bashing", "Magic bashing levels", 0, highest=10),
        Input("bonus_lethal", "Magic lethal levels", 0, highest=10),
        Input("normal_human", "A normal human", False),
    )
    blow = (larp.TYPE, Input("levels", "Levels", 1, lowest=1), larp.SOURCE)


CALCULATORS: dict[str, type[Calculator]] = {
    "crossover": CrossoverCalculator,
    "object": ObjectCalculator,
    "v5": V5Calculator,
    "larp": LarpCalculator,
}
