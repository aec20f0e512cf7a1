"""Everything that a rule may depend on, besides the character's wounds."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Sheet:
    """A character's ratings. A trait that is left out is 0."""

    species: str
    traits: Mapping[str, int] = field(default_factory=dict)
    flags: frozenset[str] = frozenset()

    def __getitem__(self, trait: str) -> int:
        return self.traits.get(trait, 0)


@dataclass(frozen=True, slots=True)
class Moment:
    story: int = 0  # seconds that the campaign's clock has run; healing counts these
    real: int = 0  # Unix time; injuries count these
    night: int = 0  # nightfalls so far


@dataclass(frozen=True, slots=True)
class Situation:
    sheet: Sheet
    now: Moment = Moment()
    house_rules: frozenset[str] = frozenset()  # the switches that are on
