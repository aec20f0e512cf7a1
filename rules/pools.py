"""The pools that species spend and gain. Rules read Hunger, Gnosis, Dross and Banality; players keep the rest."""

from dataclasses import dataclass

from rules.body import Body
from rules.traits import table


@dataclass(frozen=True, slots=True)
class PoolKind:
    key: str
    name: str
    highest: int = 10
    start: int = 0

    def value(self, body: Body) -> int:
        return body.pools.get(self.key, self.start)


POOLS = table(
    PoolKind("hunger", "Hunger", highest=5, start=1),
    PoolKind("blood", "Blood", highest=50, start=10),
    PoolKind("chi", "Chi", highest=20, start=3),
    PoolKind("gnosis", "Gnosis", start=3),
    PoolKind("rage", "Rage", start=3),
    PoolKind("glamour", "Glamour", start=4),
    PoolKind("dross", "Dross", highest=50),
    PoolKind("banality", "Banality", start=3),
    PoolKind("quintessence", "Quintessence", highest=20),
    PoolKind("paradox", "Paradox", highest=20),
    PoolKind("pathos", "Pathos", start=5),
    PoolKind("angst", "Angst"),
    PoolKind("faith", "Faith", start=3),
    PoolKind("torment", "Torment", start=3),
    PoolKind("sekhem", "Sekhem", start=3),
)
