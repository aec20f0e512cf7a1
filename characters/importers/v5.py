"""What the two V5 tools have in common."""

from collections.abc import Iterable, Mapping

from characters.importers.documents import squash
from characters.importers.preview import Line

RULESET = "v5"

TRAIT_KEYS = {"animal ken": "animal_ken", "animalken": "animal_ken"}
DISCIPLINE_NAMES = {"sorcery": "Blood Sorcery", "alchemy": "Thin-Blood Alchemy"}


def trait_key(theirs: str) -> str:
    return TRAIT_KEYS.get(theirs, theirs)


def vampire_of(clan: str) -> str:
    """Thin-bloods are a clan to both tools, spelled however the player liked."""
    return "thin_blood" if "thinblood" in squash(clan) else "vampire"


def specialty(skill: str, name: str) -> Line:
    return Line("specialty", f"{trait_key(skill).replace('_', ' ').title()}: {name}" if skill else name)


def discipline(key: str, dots: int, powers: Iterable[tuple[int, str]]) -> Line:
    """Only the powers' names and levels are kept: their descriptions are often the rulebook's own text."""
    known = ", ".join(f"{name} ({level})" for level, name in sorted(powers))
    return Line("power", DISCIPLINE_NAMES.get(key, key.title() or "Other powers"), dots, known)


def notes(facts: Mapping[str, object]) -> str:
    """What the sheet has no field for. These go among the private notes, since a clan gives a vampire away."""
    return "\n".join(f"{label}: {fact}" for label, fact in facts.items() if fact)
