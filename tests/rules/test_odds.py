from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules import odds
from rules.v5.dice import read


@pytest.mark.parametrize("size", range(5))
def test_a_pools_odds_equal_a_count_of_every_roll(size):
    rolls = product(range(1, 11), repeat=size)
    assert odds.pool(size) == Counter(read(faces, (), None).score for faces in rolls)


def test_an_even_d20_contest_is_won_190_times_in_400():
    margins = odds.chances(odds.contest(odds.d20_totals(3), odds.d20_totals(3)))
    assert (margins[0], margins[1], margins[19]) == (Fraction(210, 400), Fraction(19, 400), Fraction(1, 400))
