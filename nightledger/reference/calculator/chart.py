"""The geometry of the odds chart, in the units of its SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

WIDTH, BASELINE, TALLEST = 320, 116, 100
WIDEST_SLOT = 48
MOST_LABELS = 14
FAINTEST = Fraction(1, 1000)  # a tail below this is only in the table


@dataclass(frozen=True)
class Bar:
    amount: int
    percent: str
    labelled: bool
    x: int
    y: int
    width: int
    height: int
    middle: int


@dataclass(frozen=True)
class Chart:
    bars: Sequence[Bar]
    rows: Sequence[tuple[int, str, str]]  # an amount, its chance, and the chance of at least that
    any_damage: str
    mean: str


def percent(chance: Fraction) -> str:
    """Never rounded to an impossibility or a certainty."""
    if 0 < chance < FAINTEST:
        return "under 0.1%"
    return "over 99.9%" if 1 - FAINTEST < chance < 1 else f"{float(chance):.1%}"


def chart_of(chances: Mapping[int, Fraction]) -> Chart:
    seen = [amount for amount, chance in chances.items() if chance >= FAINTEST]
    amounts = range(min(seen), max(seen) + 1)
    slot = min(WIDTH // len(amounts), WIDEST_SLOT)
    margin = (WIDTH - slot * len(amounts)) // 2
    every = -(-len(amounts) // MOST_LABELS)
    tallest = float(max(chances.values()))
    bars = []
    for place, amount in enumerate(amounts):
        chance = float(chances.get(amount, 0))
        height = max(round(TALLEST * chance / tallest), chance > 0)
        x = margin + place * slot
        shown = "" if every > 1 or not chance else f"{chance:.0%}" if chance >= 0.01 else "<1%"
        bars.append(Bar(amount, shown, not place % every, x + 1, BASELINE - height, slot - 2, height, x + slot // 2))

    rows, at_least = [], Fraction(1)
    for amount, exactly in chances.items():
        rows.append((amount, percent(exactly), percent(at_least)))
        at_least -= exactly
    mean = sum(amount * float(chance) for amount, chance in chances.items())
    return Chart(bars, rows, percent(1 - chances.get(0, Fraction(0))), f"{mean:.1f}")
