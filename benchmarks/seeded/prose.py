"""Made-up prose, with a few common words and a long tail of rare ones, as real logs have."""

import random
from itertools import accumulate, product

_COMMON = (
    "the and of to a she he in her his it you that with at on is not for but door night blood rain river hand "
    "eyes looks says turns steps waits knows street light dark cold old prince knife church smoke voice nothing"
)
_SYLLABLES = "ash bel cor dra en fen gal hol ir jun kes lor mar nox ol per quin ros sil tor ul ven wick yar"
WORDS = _COMMON.split() + ["".join(parts) for count in (2, 3) for parts in product(_SYLLABLES.split(), repeat=count)]
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
COMMON_WORDS = "night rain"
ABSENT_WORDS = "night zeppelin"

chance = random.Random(1897)


def words(count: int) -> str:
    return " ".join(chance.choices(WORDS, cum_weights=_WEIGHTS, k=count))


def name(source: random.Random = chance) -> str:
    return " ".join(source.sample(WORDS[50:600], 2)).title()


def sentence() -> str:
    shape = chance.choice(["{}.", "{}.", "{}.", "“{}?”", "*{}*."])
    return shape.format(words(chance.randint(4, 14)).capitalize())


def paragraphs(count: int) -> str:
    return "\n\n".join(" ".join(sentence() for _ in range(5)) for _ in range(count))


def post() -> str:
    """Mostly a line or two; one in ten is several paragraphs."""
    if chance.random() < 0.1:
        return paragraphs(chance.randint(2, 6))
    return " ".join(sentence() for _ in range(chance.randint(1, 3)))
