"""The levels that a LARP character has lost."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules.body import Body
from rules.larp.tables import ARMOURS, COLUMNS, LEVELS
from rules.situation import Sheet


def none_lost() -> dict[str, int]:
    return dict.fromkeys(COLUMNS, 0)


@dataclass(frozen=True, slots=True)
class State(Body):
    lost: Mapping[str, int] = field(default_factory=none_lost)
    armour_lost: Mapping[str, int] = field(default_factory=none_lost)
    wakes_at: int | None = None
    incapacitated: bool = False
    faces_death: bool = False

    @property
    def status(self) -> str:
        return "incapacitated" if self.incapacitated else "active" if self.wakes_at is None else "unconscious"

    def left(self, column: str, sheet: Sheet) -> int:
        return max(own_levels(column, sheet) - self.lost[column], 0)

    def armour_left(self, column: str, sheet: Sheet) -> int:
        return max(armour_levels(column, sheet) - self.armour_lost[column], 0)

    def with_lost(self, column: str, levels: int) -> "State":
        return replace(self, lost={**self.lost, column: max(levels, 0)})

    def with_one_back(self, column: str, sheet: Sheet) -> "State":
        return self.with_lost(column, min(self.lost[column], own_levels(column, sheet)) - 1)


def own_levels(column: str, sheet: Sheet) -> int:
    by_stamina = LEVELS[column]
    return by_stamina[min(sheet["stamina"], len(by_stamina) - 1)] + sheet[f"bonus_{column}"]


def armour_levels(column: str, sheet: Sheet) -> int:
    return ARMOURS[min(sheet["armour"], len(ARMOURS) - 1)].columns.count(column)
