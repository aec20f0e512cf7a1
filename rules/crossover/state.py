"""A crossover character's wounds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules.body import Body
from rules.crossover.tables import creature
from rules.situation import Sheet, Situation


@dataclass(frozen=True, slots=True)
class Wound:
    points: int
    due: int  # when the next point heals; fixed in advance, so that a change of species heals nothing


@dataclass(frozen=True, slots=True)
class State(Body):
    wounds: Mapping[str, Wound] = field(default_factory=dict)  # only the kinds that have any
    status: str = "active"
    faces_death: bool = False
    felled_by_iron: bool = False
    composure_lost: int = 0
    resolve_lost: int = 0
    deranged_tonight: bool = False

    def points(self, kind: str) -> int:
        return self.wounds[kind].points if kind in self.wounds else 0

    def health(self, sheet: Sheet) -> int:
        return max(full_health(sheet) - sum([wound.points for wound in self.wounds.values()]), 0)

    def composure(self, sheet: Sheet) -> int:
        return max(sheet["composure"] - self.composure_lost, 0)

    def resolve(self, sheet: Sheet) -> int:
        return max(sheet["resolve"] - self.resolve_lost, 0)

    def flayed(self, sheet: Sheet) -> bool:
        return not self.composure(sheet) and not self.resolve(sheet)

    def with_points(self, kind: str, points: int, situation: Situation) -> "State":
        """A kind's clock starts when it goes from none to some, and nothing restarts it."""
        wounds = dict(self.wounds)
        before = wounds.pop(kind, None)
        if points > 0:
            due = before.due if before else situation.now.story + creature(situation.sheet).healing[kind]
            wounds[kind] = Wound(points, due)
        return replace(self, wounds=wounds)

    def up(self) -> "State":
        return replace(self, status="active", faces_death=False, felled_by_iron=False)


def full_health(sheet: Sheet) -> int:
    return creature(sheet).base_health + sheet["stamina"] + sheet["bonus_health"]
