"""A V5 character's tracks, Hunger and torpor."""

from dataclasses import dataclass, replace

from rules.body import Body
from rules.explanation import Refused
from rules.pools import POOLS
from rules.situation import Sheet
from rules.v5.tables import BASE_HEALTH, STATUSES, creature


@dataclass(frozen=True, slots=True)
class Boxes:
    """The marks on a track. They can outnumber its boxes while a sheet is edited down."""

    superficial: int = 0
    aggravated: int = 0

    def empty(self, size: int) -> int:
        return max(size - self.superficial - self.aggravated, 0)

    def marked(self, size: int, superficial: int, aggravated: int) -> tuple["Boxes", int]:
        """Each point fills an empty box, or else turns a / into an X. Also returns the aggravated points left over."""
        boxes, _ = self._take(size, superficial, grave=False)
        return boxes._take(size, aggravated, grave=True)

    def _take(self, size: int, points: int, *, grave: bool) -> tuple["Boxes", int]:
        filled = min(points, self.empty(size))
        superficial = self.superficial + (0 if grave else filled)
        aggravated = self.aggravated + (filled if grave else 0)
        turned = min(points - filled, superficial, max(size - aggravated, 0))
        return Boxes(superficial - turned, aggravated + turned), points - filled - turned

    def healed(self, superficial: int = 0, aggravated: int = 0) -> "Boxes":
        return Boxes(max(self.superficial - superficial, 0), max(self.aggravated - aggravated, 0))

    def __str__(self) -> str:
        return f"{self.superficial} superficial, {self.aggravated} aggravated"


@dataclass(frozen=True, slots=True)
class Torpor:
    since: int
    wounds: bool = False  # from damage
    hunger: bool = False  # which outranks it
    stirring: bool = False  # has passed the waking test, and may feed


@dataclass(frozen=True, slots=True)
class State(Body):
    health: Boxes = Boxes()
    willpower: Boxes = Boxes()
    status: str = "active"
    torpor: Torpor | None = None  # exactly when the status is `torpor`
    staked: bool = False
    faces_death: bool = False
    in_hospital_since: int | None = None
    # The night of the last waking check, mended aggravated point and odd turn of obscured sun.
    woke_on: int | None = None
    mended_on: int | None = None
    singed_on: int | None = None

    @property
    def hunger(self) -> int:
        return POOLS["hunger"].value(self)

    @property
    def felled(self) -> bool:
        return self.torpor.wounds if self.torpor else self.status in ("comatose", "incapacitated")

    @property
    def down(self) -> bool:
        return self.felled or self.staked

    def impaired(self, sheet: Sheet) -> bool:
        return not self.health.empty(health_boxes(sheet))

    def all_aggravated(self, sheet: Sheet) -> bool:
        return self.health.aggravated >= health_boxes(sheet)

    def willpower_spent(self, sheet: Sheet) -> bool:
        return self.willpower != Boxes() and not self.willpower.empty(willpower_boxes(sheet))

    def up(self) -> "State":
        return replace(self, status="active", torpor=None, faces_death=False)

    def in_torpor(self, now: int, **cause: bool) -> "State":
        """A second cause does not restart the term."""
        return replace(self, status="torpor", torpor=replace(self.torpor or Torpor(now), **cause))


def health_boxes(sheet: Sheet) -> int:
    return max(BASE_HEALTH + sheet["stamina"] + sheet["bonus_health"], 1)


def willpower_boxes(sheet: Sheet) -> int:
    return max(sheet["composure"] + sheet["resolve"] + sheet["bonus_willpower"], 0)


def need_awake(state: State) -> None:
    if state.status != "active":
        raise Refused(f"{STATUSES[state.status]}, and unable to act.", rule="down")


def need_undead(sheet: Sheet) -> None:
    if not creature(sheet).undead:
        raise Refused("Only vampires and thin-bloods do that.", rule="species")


def need_living(sheet: Sheet) -> None:
    if creature(sheet).undead:
        raise Refused("That is only for mortals and ghouls.", rule="species")
