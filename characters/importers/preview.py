"""The one shape into which every kind of file is read."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from rules.pools import POOLS
from rules.schema import Event
from rules.situation import Sheet

Kind = Literal["specialty", "merit", "flaw", "power", "equipment"]


@dataclass(frozen=True, slots=True)
class Line:
    """A named line of a sheet: a merit, a power, a possession."""

    kind: Kind
    name: str
    dots: int = 0
    notes: str = ""


@dataclass(frozen=True, slots=True)
class Injury:
    key: str
    name: str
    treated: bool = False


@dataclass(slots=True)
class Arrival:
    """A character who is not yet in the campaign."""

    name: str
    species: str
    traits: dict[str, int] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)
    concept: str = ""
    description: str = ""
    notes: str = ""
    storyteller_notes: str = ""
    features: list[Line] = field(default_factory=list)
    weapons: list[str] = field(default_factory=list)
    wounds: dict[str, int | bool | str] = field(default_factory=dict)  # the inputs of the rule set's `override`
    injuries: list[Injury] = field(default_factory=list)
    derangements: list[str] = field(default_factory=list)
    pools: dict[str, int] = field(default_factory=dict)
    experience_earned: int = 0
    experience_unspent: int = 0
    player: str = ""  # only a roster says whose a character is
    hidden: bool = False
    max_health: int = 0

    @property
    def sheet(self) -> Sheet:
        return Sheet(self.species, self.traits, frozenset(self.flags))

    def events(self) -> Iterator[Event]:
        """What to write in the ledger of an unhurt character, to make them this one."""
        for pool, value in self.pools.items():
            if value != POOLS[pool].start:
                yield {"do": "set_pool", "pool": pool, "value": value}
        for injury in self.injuries:
            yield {"do": "injure", "injury": injury.key}
            if injury.treated:
                yield {"do": "treat", "injury": injury.key}
        for name in self.derangements:
            yield {"do": "derange", "name": name}
        if self.wounds:
            yield {"do": "override", **self.wounds}


@dataclass(slots=True)
class Preview:
    source: str
    ruleset: str
    characters: list[Arrival] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
