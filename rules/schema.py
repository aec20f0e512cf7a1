"""What a rule set tells the site to put on sheets and in forms."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

# Plain JSON, as it is stored in the ledger: {"do": "hit", "successes": 4, "type": "bashing"}.
Event = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Species:
    key: str
    name: str
    powers: str = "Powers"  # what this species calls them: Disciplines, Gifts, Spheres
    pools: tuple[str, ...] = ()
    heals_as_mortal: bool = True


@dataclass(frozen=True, slots=True)
class Trait:
    """A number on the sheet: dots, or one of `choices`. With no `species`, everyone has it."""

    key: str
    name: str
    kind: Literal["attribute", "skill", "rating"]
    group: str = ""  # physical, social or mental; or armour, which is gear and costs no experience
    lowest: int = 0
    highest: int = 5
    default: int = 0
    choices: tuple[tuple[int, str], ...] = ()
    species: frozenset[str] = frozenset()

    @property
    def ratings(self) -> dict[int, str]:
        """Every value that it can have, in words."""
        return dict(self.choices) or {dots: str(dots) for dots in range(self.lowest, self.highest + 1)}

    def belongs_to(self, species: str) -> bool:
        return not self.species or species in self.species


@dataclass(frozen=True, slots=True)
class Flag:
    """A yes or no on the sheet that a rule reads, such as Blind Fighting."""

    key: str
    name: str
    help: str = ""
    npc_only: bool = False


@dataclass(frozen=True, slots=True)
class HouseRule:
    key: str
    name: str
    help: str
    default: bool = False


@dataclass(frozen=True, slots=True)
class Input:
    """One field of a form. It is a menu if it has `choices`, else of the type of its `default`."""

    key: str
    label: str
    default: int | bool | str = 0
    choices: tuple[tuple[str, str], ...] = ()
    lowest: int = 0
    highest: int = 99
    help: str = ""


@dataclass(frozen=True, slots=True)
class Move:
    """Something to do to one's own character, or an ST to any. Its event is `{"do": key, **inputs}`."""

    key: str
    label: str
    inputs: tuple[Input, ...] = ()
    help: str = ""
    storyteller_only: bool = False
    heals: bool = False  # refused while a defeat keeps the character down
    common: bool = False  # used often enough to deserve a button of its own
    wounds: bool = False  # the one that marks a wound, which every species has


@dataclass(frozen=True, slots=True)
class Weapon:
    """A weapon or a hazard. `profile` holds a value for each of the rule set's `weapon_inputs`."""

    name: str
    profile: Mapping[str, Any] = field(default_factory=dict)
    hazard: bool = False
    innate: bool = False  # on no sheet, yet everyone may use it: fists
