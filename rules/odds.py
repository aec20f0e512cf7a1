"""The exact chance of each number of successes, for both rollers."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from math import comb

from rules.crossover import dice as d20
from rules.v5 import dice as d10

Ways = Mapping[int, int]  # for each score, how many equally likely rolls give it


def chances(ways: Ways) -> dict[int, Fraction]:
    total = sum(ways.values())
    return {score: Fraction(ways[score], total) for score in sorted(ways)}


@cache
def pool(size: int) -> Ways:
    """The successes of a V5 pool. Hunger dice change an outcome, but never this count."""
    plain_faces, failing_faces = d10.SIDES - d10.SUCCEEDS_ON, d10.SUCCEEDS_ON - 1
    ways: Counter[int] = Counter()
    for tens in range(size + 1):
        for plain in range(size - tens + 1):
            orders = comb(size, tens) * comb(size - tens, plain)
            score = d10.count([d10.SIDES] * tens + [d10.SUCCEEDS_ON] * plain)
            ways[score] += orders * plain_faces**plain * failing_faces ** (size - tens - plain)
    return ways


def d20_totals(added: int) -> Ways:
    return {face + added: 1 for face in range(1, d20.SIDES + 1)}


def d20_against(added: int, difficulty: int) -> Ways:
    return Counter(d20.successes_against(total, difficulty) for total in d20_totals(added))


def contest(attack: Ways, defence: Ways) -> Ways:
    """The attacker's margin, with 0 for a tie or a loss."""
    ways: Counter[int] = Counter()
    for attacked, attack_ways in attack.items():
        for defended, defence_ways in defence.items():
            ways[max(attacked - defended, 0)] += attack_ways * defence_ways
    return ways
