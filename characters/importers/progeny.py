"""Characters from the Progeny creator. Its versions have only ever added fields, so none is told apart."""

from collections import defaultdict
from dataclasses import replace
from textwrap import shorten
from typing import Any

from pydantic import ConfigDict
from pydantic.alias_generators import to_camel

from characters.importers import v5
from characters.importers.documents import Count, Keyword, Part, Text, validate
from characters.importers.fitting import LONGEST, Fitting
from characters.importers.preview import Arrival, Line

SOURCE = "Progeny"

# Progeny adds these when it shows a sheet, and leaves them out of the file.
PREDATOR_GRANTS = {
    "Alleycat": [Line("merit", "Criminal Contacts", 3)],
    "Bagger": [Line("merit", "Iron Gullet", 3), Line("flaw", "Enemy", 2)],
    "Blood Leech": [Line("flaw", "Prey Exclusion", 2)],
    "Cleaver": [Line("merit", "Herd", 2), Line("flaw", "Dark Secret", 1)],
    "Consensualist": [Line("flaw", "Masquerade Breacher", 1), Line("flaw", "Prey Exclusion", 1)],
    "Extortionist": [],
    "Farmer": [Line("flaw", "Farmer", 2)],
    "Graverobber": [Line("merit", "Iron Gullet", 3), Line("merit", "Haven", 1), Line("flaw", "Obvious Predator", 2)],
    "Grim Reaper": [Line("merit", "Allies", 1), Line("flaw", "Prey Exclusion", 1)],
    "Montero": [Line("merit", "Retainers", 2)],
    "Osiris": [],
    "Pursuer": [Line("merit", "Bloodhound", 1), Line("merit", "Contacts", 1)],
    "Roadside Killer": [Line("merit", "Herd", 2), Line("flaw", "Prey Exclusion", 1)],
    "Sandman": [Line("merit", "Resources", 1)],
    "Scene Queen": [Line("merit", "Fame", 1), Line("merit", "Contact", 1)],
    "Siren": [Line("merit", "Beautiful", 2), Line("flaw", "Enemy", 1)],
    "Trapdoor": [Line("merit", "Haven", 1)],
}


class Camel(Part):
    model_config = ConfigDict(alias_generator=to_camel)


class Named(Camel):
    name: Text = ""


class Specialty(Named):
    skill: Text = ""


class Power(Named):
    discipline: Text = ""
    level: Count = 1


class Advantage(Named):
    level: Count = 1
    type: Keyword = "merit"
    text: Text = ""


class Touchstone(Named):
    description: Text = ""
    conviction: Text = ""


class Predator(Named):
    picked_specialties: list[Specialty] = []
    picked_merits_and_flaws: list[Advantage] = []


class Ephemeral(Camel):
    hunger: Count | None = None
    superficial_damage: Count = 0
    aggravated_damage: Count = 0
    superficial_willpower_damage: Count = 0
    aggravated_willpower_damage: Count = 0
    humanity_stains: Count = 0
    experience_spent: Count = 0


class File(Named):
    description: Text = ""
    clan: Text = ""
    homebrew_clan: Named = Named()
    predator_type: Predator = Predator()
    generation: Count = 0
    sire: Text = ""
    ambition: Text = ""
    desire: Text = ""
    chronicle: Text = ""
    sect: Text = ""
    notes: Text = ""
    touchstones: list[Touchstone] = []
    attributes: dict[Text, Count]
    skills: dict[Text, Count] = {}
    skill_specialties: list[Specialty] = []
    disciplines: list[Power] = []
    rituals: list[Power] = []
    ceremonies: list[Power] = []
    merits: list[Advantage] = []
    flaws: list[Advantage] = []
    humanity: Count = 0
    blood_potency: Count = 0
    max_health: Count = 0
    willpower: Count = 0
    experience: Count = 0
    ephemeral: Ephemeral = Ephemeral()


def recognises(document: dict[str, Any]) -> bool:
    return "attributes" in document and "predatorType" in document


def read(document: dict[str, Any], fitting: Fitting) -> Arrival:
    file = validate(File, document, SOURCE)
    now, clan = file.ephemeral, file.homebrew_clan.name or file.clan
    traits = {v5.trait_key(key): dots for key, dots in (file.attributes | file.skills).items()}
    traits["blood_potency"] = file.blood_potency
    if file.humanity:
        traits["humanity"] = file.humanity
    else:
        fitting.warn("Humanity is 0, as in an unfinished character. It starts at the usual value instead.")
    fitting.warn("Progeny resets Humanity and Blood Potency to their starting values when it saves a file. Check both.")
    fitting.warn("Progeny leaves out merits that a loresheet grants. Add any to the sheet afterwards.")
    specialties = [*file.skill_specialties, *file.predator_type.picked_specialties]
    arrival = Arrival(
        name=file.name,
        species=v5.vampire_of(clan),
        traits=traits,
        concept=shorten(file.description, LONGEST["concept"], placeholder="…"),
        description=file.description,
        notes=_notes(file, clan),
        features=[
            *dict.fromkeys(v5.specialty(each.skill, each.name) for each in specialties if each.name),
            *_powers(file),
            *_advantages(file, fitting),
        ],
        wounds={
            "superficial": now.superficial_damage,
            "aggravated": now.aggravated_damage,
            "willpower_superficial": now.superficial_willpower_damage,
            "willpower_aggravated": now.aggravated_willpower_damage,
        },
        pools={} if now.hunger is None else {"hunger": now.hunger},
        experience_earned=file.experience,
        experience_unspent=file.experience - now.experience_spent,
    )
    return fitting.fit(arrival, boxes={"health": file.max_health, "willpower": file.willpower})


def _powers(file: File) -> list[Line]:
    known = defaultdict(list)
    for power in file.disciplines:
        known[power.discipline].append((power.level, power.name))
    lines = [v5.discipline(key, len(powers), powers) for key, powers in known.items()]
    for key, rites in (("rituals", file.rituals), ("ceremonies", file.ceremonies)):
        if rites:
            lines.append(v5.discipline(key, 0, [(rite.level, rite.name) for rite in rites]))
    return lines


def _advantages(file: File, fitting: Fitting) -> list[Line]:
    """A pick adds to the predator type's grant of the same name. Against a bought one, the higher level counts."""
    predator = file.predator_type
    if predator.name and predator.name not in PREDATOR_GRANTS:
        fitting.warn(f"The predator type {predator.name} is not known here. Add any merits and flaws that it grants.")
    granted = {line.name: line for line in PREDATOR_GRANTS.get(predator.name, [])}
    for pick in predator.picked_merits_and_flaws:
        line = granted.get(pick.name) or Line("flaw" if pick.type == "flaw" else "merit", pick.name, 0, pick.text)
        granted[pick.name] = replace(line, dots=line.dots + pick.level)

    bought = [Line("merit", each.name, each.level, each.text) for each in file.merits]
    bought += [Line("flaw", each.name, each.level, each.text) for each in file.flaws]
    lines = [replace(line, dots=max(line.dots, granted.pop(line.name, line).dots)) for line in bought]
    return lines + list(granted.values())


def _notes(file: File, clan: str) -> str:
    touchstones = [
        " — ".join(filter(None, (each.name, each.description, each.conviction))) for each in file.touchstones
    ]
    return v5.notes(
        {
            "Clan": clan,
            "Predator type": file.predator_type.name,
            "Generation": file.generation,
            "Sire": file.sire,
            "Sect": file.sect,
            "Chronicle": file.chronicle,
            "Ambition": file.ambition,
            "Desire": file.desire,
            "Touchstones": "; ".join(filter(None, touchstones)),
            "Stains": file.ephemeral.humanity_stains,
            "Notes": file.notes,
        }
    )
