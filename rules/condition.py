"""A character's health as pages show it, in the same shape under every rule set."""

from dataclasses import dataclass
from typing import Literal

Rough = Literal["unhurt", "hurt", "badly hurt", "down"]


@dataclass(frozen=True, slots=True)
class Mark:
    """A kind of wound, and the sign that it leaves in a box."""

    key: str
    name: str
    sign: str


@dataclass(frozen=True, slots=True)
class Track:
    key: str
    name: str
    size: int
    wounds: tuple[tuple[Mark, int], ...] = ()  # gravest first, never more than `size` in all

    @property
    def left(self) -> int:
        return self.size - sum(count for _, count in self.wounds)


@dataclass(frozen=True, slots=True)
class Pool:
    """Gnosis, Hunger and the like. The event `{"do": "set_pool", "pool": key, "value": n}` changes it."""

    key: str
    name: str
    value: int
    highest: int


@dataclass(frozen=True, slots=True)
class Timer:
    label: str  # reads before "in 3 h 20 min": "Next lethal heals"
    seconds: int  # of the campaign's clock


@dataclass(frozen=True, slots=True)
class Affliction:
    """An injury that a character has now. Times are Unix time."""

    key: str
    name: str
    effects: tuple[str, ...]
    locked_until: int
    treated: bool  # if so it ends at `locked_until`; if not it stays


@dataclass(frozen=True, slots=True)
class InjuryPreview:
    """What taking an injury would mean. `key` is the one that results: a second eye is `both_eyes`."""

    key: str
    name: str  # healable or gruesome, so it hints at the species
    neutral_name: str
    effects: tuple[str, ...]
    barred: str  # why this character cannot pick it; empty if they can


@dataclass(frozen=True, slots=True)
class Condition:
    """Only `rough` may be shown to someone who cannot see the sheet: the rest gives the species away."""

    status: str
    status_name: str
    rough: Rough
    down: bool  # opens a defeat
    faces_death: bool
    helpless: bool  # down in a way that allows a coup de grâce
    cannot_act: str  # why not; empty for someone who can
    tracks: tuple[Track, ...]  # health first
    pools: tuple[Pool, ...] = ()
    timers: tuple[Timer, ...] = ()
    injuries: tuple[Affliction, ...] = ()
    derangements: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # standing effects: "Impaired: -2 dice on physical pools"
    death_note: str = ""  # what a death from this fall would mean: no rebirth after cold iron


def roughly(down: bool, *tracks: Track) -> Rough:
    if down:
        return "down"
    if any(track.wounds and track.left * 2 <= track.size for track in tracks):
        return "badly hurt"
    return "hurt" if any(track.wounds for track in tracks) else "unhurt"


def track_of(key: str, name: str, size: int, *wounds: tuple[Mark, int]) -> Track:
    """Wounds come gravest first. Those that no longer fit an edited sheet are hidden, not lost."""
    shown, room = [], size
    for mark, count in wounds:
        if fitting := min(count, room):
            shown.append((mark, fitting))
            room -= fitting
    return Track(key, name, size, tuple(shown))
