"""What is measured, and how it is printed."""

from collections.abc import Iterable
from dataclasses import dataclass

import click


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    target: float
    unit: str = "floors"
    note: str = ""
    at_least: bool = False  # the target is otherwise a ceiling

    @property
    def is_met(self) -> bool:
        return self.value >= self.target if self.at_least else self.value <= self.target

    def as_json(self) -> dict[str, object]:
        return {"name": self.name, "ratio" if self.unit == "floors" else self.unit: round(self.value, 2)} | {
            "target": self.target
        }

    def __str__(self) -> str:
        value = f"{self.value:,.2f}" if 0 < self.value < 100 else f"{self.value:,.0f}"
        target = f"{'≥' if self.at_least else '≤'} {self.target:,g} {self.unit}"
        return f"{self.name:<74} {value:>8}  {target:<18} {'' if self.is_met else 'MISSED':<7}{self.note}".rstrip()


def say(text: str) -> None:
    click.echo(text, err=True)


def worst(figures: Iterable[Figure], name: str) -> Figure:
    """One row for many, which is met only if they all are."""
    ranked = sorted(figures, key=lambda each: each.value)
    top, missed = ranked[-1], sum(not each.is_met for each in ranked)
    note = f"worst of {len(ranked)}: {top.name}; median {ranked[len(ranked) // 2].value:.2f}; {missed} missed"
    return Figure(name, top.value, top.target, top.unit, note)
