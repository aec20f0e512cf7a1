"""The engine's tables, laid out for reading. A number changed in `rules` changes here."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from nightledger.reference.markup import RULING, table
from pages.templatetags.pages import duration
from rules import objects
from rules.crossover import tables as crossover
from rules.injuries import Injury
from rules.interface import RuleSet
from rules.larp import tables as larp
from rules.schema import Weapon
from rules.traits import ATTACK_INPUTS, MERITS, attack_with
from rules.v5 import tables as v5
from rules.wording import label


def lines(texts: Iterable[object]) -> SafeString:
    return format_html_join("", "<p>{}</p>", ((text,) for text in texts))


def injuries(ruleset: RuleSet[Any], listed: Iterable[Injury]) -> SafeString:
    def effects(injury: Injury) -> Iterator[str]:
        yield from ruleset.effects(injury)
        if injury.barred_by:
            yield f"Not for someone with {MERITS[injury.barred_by].name}."

    def wording(injury: Injury) -> str:
        return "" if injury.healable == injury.gruesome else f"{injury.healable}; {injury.gruesome.lower()}"

    rows = ((each.name, wording(each), lines(effects(each))) for each in listed)
    return table(("Injury", "Told as", "Effects"), rows, stacks=True)


def weapons(ruleset: RuleSet[Any], listed: Iterable[Weapon]) -> SafeString:
    inputs = [(each, dict(each.choices)) for each in ruleset.weapon_inputs if each not in ATTACK_INPUTS]

    def does(weapon: Weapon) -> Iterator[str]:
        for spec, names in inputs:
            if not (value := weapon.profile.get(spec.key, spec.default)):
                continue
            yield names.get(value, value) if names else spec.label if value is True else f"{spec.label} {value:+}"

    def used(weapon: Weapon) -> str:
        if weapon.hazard:
            return "A hazard"
        return " + ".join(map(label, attack_with(weapon).traits)) if ruleset.uses_dice else "An attack"

    rows = ((weapon.name, " · ".join(does(weapon)), used(weapon)) for weapon in listed)
    return table(("Name", "Harm", "Used as"), rows)


def peculiarities(who: crossover.Creature) -> SafeString:
    notes = (
        (who.tough, "takes 1 less bashing"),
        (who.frail, "takes 1 more lethal"),
        (who.ghostly, "takes everything as bashing"),
        (who.dreaming, "belongs to the Dreaming"),
        (who.torpor, "falls into torpor"),
    )
    text = ", ".join(note for applies, note in notes if applies)
    ruled = format_html("{} {}", RULING, who.ruling) if who.ruling else ""
    return lines(filter(None, (text[:1].upper() + text[1:], ruled)))


def harms(who: v5.Creature, severity: str) -> str:
    return label(", ".join(kind for kind in v5.KINDS if who.harm[kind] == severity))


OF_GAME = {
    "crossover": {
        "species": table(
            ("Species", "Heals as", "Bane", "Notes"),
            (
                (who.name, "Mortal" if who.heals_as_mortal else "Supernatural", label(who.bane), peculiarities(who))
                for who in crossover.SPECIES.values()
            ),
            stacks=True,
        ),
        "healing": table(
            ("One point of", "Mortal", "Supernatural"),
            (
                (label(kind), duration(crossover.MORTAL_HEALING[kind]), duration(crossover.SUPERNATURAL_HEALING[kind]))
                for kind in crossover.KINDS
            ),
        ),
        "materials": table(
            ("Strength", "Materials", "Needs"),
            (
                (f"Strength {strength}", label(", ".join(keys.split())), label(needs))
                for strength, (needs, keys) in objects.STRENGTHS.items()
            ),
            stacks=True,
        ),
        "most_per_hit": crossover.MOST_PER_HIT,
        "base_health": crossover.SPECIES["mortal"].base_health,
        "wraith_health": crossover.SPECIES["wraith"].base_health,
        "base_difficulty": objects.BASE_DIFFICULTY,
    },
    "v5": {
        "kinds": table(
            ("To a", "Superficial", "Aggravated"),
            ((who.name, harms(who, v5.SUPERFICIAL), harms(who, v5.AGGRAVATED)) for who in v5.SPECIES.values()),
            stacks=True,
        ),
        "potency": table(
            ("Potency", "Mend", "Bane", "Surge"),
            ((level, row.mend, row.bane_severity, row.surge) for level, row in enumerate(v5.POTENCIES)),
        ),
        "terms": table(("Humanity", "Term"), ((humanity, name) for humanity, (name, _) in v5.TERMS.items())),
        "experience": table(
            ("One dot of", "Costs"),
            (
                *((label(kind), f"{cost} × the new level") for kind, cost in v5.EXPERIENCE_PER_LEVEL.items()),
                *((label(kind), cost) for kind, cost in v5.EXPERIENCE_PER_DOT.items()),
            ),
        ),
        "base_health": v5.BASE_HEALTH,
        "called_shot": v5.CALLED_SHOT,
        "stakes_at": v5.STAKES_AT,
    },
    "larp": {
        "levels": table(
            ("Stamina", "Bashing", "Lethal"),
            ((stamina, *levels) for stamina, levels in enumerate(zip(*larp.LEVELS.values(), strict=True))),
        ),
        "armour": table(
            ("Armour", "Adds"),
            ((each.name, " and ".join(f"1 {column}" for column in each.columns)) for each in larp.ARMOURS[1:]),
        ),
    },
}
