"""What is asked of a roll, and what comes of it."""

from dataclasses import dataclass

from rules.explanation import Step
from rules.schema import Event


@dataclass(frozen=True, slots=True)
class RollRequest:
    """The rule set adds the tags that the traits imply (Dexterity is `physical` and `dexterity`)."""

    traits: tuple[str, ...] = ()  # keys into the sheet, a campaign's own traits included
    bonus: int = 0
    difficulty: int | None = None  # none in a contest
    tags: frozenset[str] = frozenset()
    boosts: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Boost:
    """An option on a roll, paid for by an event in the ledger: Blood Surge."""

    key: str
    label: str
    cost: Event


@dataclass(frozen=True, slots=True)
class Die:
    sides: int
    face: int
    kind: str = ""  # "hunger"
    success: bool = False


@dataclass(frozen=True, slots=True)
class Roll:
    """Only `score` and `summary` may be shown to someone who cannot see the roller's sheet."""

    score: int  # what a contest compares, or the successes against a difficulty
    summary: str  # "3 successes", "total 17"
    outcome: str = ""  # "messy", "bestial"
    dice: tuple[Die, ...] = ()
    steps: tuple[Step, ...] = ()
    difficulty: int | None = None
    rerolled: bool = False
