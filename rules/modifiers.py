"""How injuries and wounds bear on a roll."""

from collections.abc import Iterable, Set
from dataclasses import dataclass

from rules.explanation import Step

NOT_FEATS = frozenset({"attack", "defence"})


@dataclass(frozen=True, slots=True)
class Clause:
    """One effect. It bears, once, on a roll with any tag of `on`, all of `needs` and none of `unless`."""

    text: str
    on: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    difficulty: int = 0
    penalty: int = 0
    no_bonus: bool = False
    halved: bool = False
    zeroed: bool = False  # Dexterity and Athletics count as 0
    impossible: bool = False
    rule: str = "injuries"

    def bears_on(self, tags: Set[str]) -> bool:
        if tags.isdisjoint(self.on) or (self.difficulty and not tags.isdisjoint(NOT_FEATS)):
            return False
        return tags.isdisjoint(self.unless) and all(tag in tags for tag in self.needs)


@dataclass(frozen=True, slots=True)
class Modifiers:
    difficulty: int = 0
    penalty: int = 0
    no_bonus: bool = False
    halved: bool = False
    zeroed: bool = False
    impossible: bool = False
    steps: tuple[Step, ...] = ()


def add_up(clauses: Iterable[tuple[str, Clause]], tags: Set[str]) -> Modifiers:
    """Each clause comes with the name of its cause, which the steps repeat."""
    named = [(cause, clause) for cause, clause in clauses if clause.bears_on(tags)]
    bearing = [clause for _, clause in named]
    return Modifiers(
        difficulty=sum(clause.difficulty for clause in bearing),
        penalty=sum(clause.penalty for clause in bearing),
        no_bonus=any(clause.no_bonus for clause in bearing),
        halved=any(clause.halved for clause in bearing),
        zeroed=any(clause.zeroed for clause in bearing),
        impossible=any(clause.impossible for clause in bearing),
        steps=tuple(Step(f"{cause}: {clause.text}", clause.rule) for cause, clause in named),
    )
