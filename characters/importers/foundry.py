"""Actors from Foundry's wod5e system, and the Foundry files that Progeny writes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from characters.importers import v5
from characters.importers.documents import validate
from characters.importers.fitting import Fitting
from characters.importers.foundry_actor import Actor, Item, System
from characters.importers.preview import Arrival, Kind, Line
from rules.explanation import Refused

SOURCE = "Foundry"

RITES = ("rituals", "ceremonies")
# Players often file these under backgrounds.
BACKGROUND_FLAWS = re.compile(
    r"(?i)(adversary|dark secret|despised|destitute|disliked|enem(y|ies)|infamy|no haven|shunned|stalkers?|suspect)\b"
)


def recognises(document: dict[str, Any]) -> bool:
    return "type" in document and "items" in document and ("system" in document or "data" in document)


def read(document: dict[str, Any], fitting: Fitting) -> Arrival:
    if document["type"] == "group":
        raise Refused("This Foundry actor is a group, not a character. Export each of its members instead.")
    actor = validate(Actor, document, SOURCE)
    system, clan = actor.system, actor.item_named("clan") or actor.system.clan_name
    species = _species(actor, clan, fitting)
    traits = _from_dice_pools(system, fitting) if actor.type == "spc" else _ratings(system)
    pools = {}
    # Every actor carries a vampire's fields, at their defaults.
    if species != "mortal" and system.humanity.value is not None:
        traits["humanity"] = system.humanity.value
    if species not in ("mortal", "ghoul"):
        traits |= {} if system.potency is None else {"blood_potency": system.potency}
        pools = {"hunger": system.hunger.value} if system.hunger else {}
    if armour := max((item.system.armorvalue for item in actor.items if item.type == "armor"), default=0):
        traits["armour"] = armour
    logged = [entry.value for entry in system.experiences]
    arrival = Arrival(
        name=actor.name,
        species=species,
        traits=traits,
        concept=system.headers.concept,
        description=system.appearance,
        notes=_notes(actor, clan),
        features=[*_specialties(actor), *_powers(actor), *(line for i in actor.items for line in _lines(i, fitting))],
        wounds={
            "superficial": system.health.superficial,
            "aggravated": system.health.aggravated,
            "willpower_superficial": system.willpower.superficial,
            "willpower_aggravated": system.willpower.aggravated,
        },
        pools=pools,
        experience_earned=system.exp.max + sum(points for points in logged if points > 0),
        experience_unspent=system.exp.value + sum(logged),
    )
    return fitting.fit(arrival, boxes={"health": system.health.max, "willpower": system.willpower.max})


def _species(actor: Actor, clan: str, fitting: Fitting) -> str:
    kind = actor.system.spc_type if actor.type == "spc" else actor.type
    if kind in ("vampire", "character"):
        return v5.vampire_of(clan)
    if kind == "hunter":
        fitting.warn("A hunter arrives as a mortal, without Desperation or Danger.")
        return "mortal"
    if kind not in ("mortal", "ghoul"):
        raise Refused(f"type: V5 has no place for a Foundry “{kind[:40]}”. Import a vampire, ghoul, mortal or hunter.")
    return kind


def _ratings(system: System) -> dict[str, int]:
    if not system.attributes:
        raise Refused("system.attributes: is missing. Is this actor from Foundry’s wod5e system?")
    return {v5.trait_key(key): rating.value for key, rating in (system.attributes | system.skills).items()}


def _from_dice_pools(system: System, fitting: Fitting) -> dict[str, int]:
    """Split each pool between attribute and skill, so that rolling the two together gives the pool."""
    fitting.warn("This storyteller character has dice pools, which were split into attributes and skills. Check them.")
    exceptional = {v5.trait_key(key): rating.value for key, rating in system.exceptionaldicepools.items()}
    traits = {}
    for key, trait in fitting.traits.items():
        if standard := system.standarddicepools.get(trait.group):
            attribute = max(1, (standard.value + 1) // 2)
            pool = exceptional.get(key) or standard.value
            traits[key] = attribute if trait.kind == "attribute" else max(0, pool - attribute)
    return traits


def _specialties(actor: Actor) -> list[Line]:
    found = [(skill, bonus.source) for skill, rating in actor.system.skills.items() for bonus in rating.bonuses]
    found += [(item.system.skill, item.name) for item in actor.items if item.type == "specialty"]
    return list(dict.fromkeys(v5.specialty(skill, name) for skill, name in sorted(found) if name))


def _powers(actor: Actor) -> Iterator[Line]:
    known = defaultdict(list)
    for item in actor.items:
        if item.type == "power":
            known[item.system.discipline].append((item.system.level, item.name))
    rated = {key: rating.value for key, rating in actor.system.disciplines.items() if rating.value}
    for key in sorted(rated.keys() | known.keys()):
        # In files that Progeny writes, the rating is the highest power's level, which can be too low.
        dots = max(rated.get(key, 0), 0 if key in RITES else len(known[key]))
        yield v5.discipline(key, dots, known[key])


def _lines(item: Item, fitting: Fitting) -> Iterator[Line]:
    detail, dots = item.system, abs(item.system.points)
    if item.type == "boon" or detail.featuretype == "boon":
        yield Line("merit", item.name, dots, f"{detail.boontype} boon".strip().capitalize())
    elif item.type == "feature":
        kind: Kind = "flaw" if detail.featuretype == "flaw" else "merit"
        if detail.featuretype == "background" and BACKGROUND_FLAWS.match(item.name):
            fitting.warn(f"{item.name} was filed as a background, and arrives as a flaw.")
            kind = "flaw"
        yield Line(kind, item.name, dots)
    elif item.type == "weapon":
        yield Line("equipment", item.name, notes=f"Weapon {detail.weaponvalue:+}")
    elif item.type in ("armor", "gear"):
        yield Line("equipment", item.name)
    elif item.type in ("perk", "gift"):
        yield Line("power", item.name)
    elif item.type not in ("clan", "predatortype", "power", "specialty", "resonance"):
        fitting.warn(f"{item.name} ({item.type}) has no place on the sheet, and is left out.")


def _notes(actor: Actor, clan: str) -> str:
    system, headers = actor.system, actor.system.headers
    return v5.notes(
        {
            "Clan": clan,
            "Predator type": actor.item_named("predatortype") or headers.predator,
            "Resonance": actor.item_named("resonance"),
            "Generation": headers.generation.lstrip("0"),
            "Sire": headers.sire,
            "Domitor": headers.domitor,
            "Chronicle": headers.chronicle,
            "Ambition": headers.ambition,
            "Desire": headers.desire,
            "Touchstones": headers.touchstones,
            "Tenets": headers.tenets,
            "Stains": system.humanity.stains,
            "Biography": system.biography,
            "Equipment": system.equipment,
            "Notes": system.notes,
            "Private notes": system.privatenotes,
        }
    )
