"""What nobody should send, and somebody will."""

import os
from zlib import crc32

from tests.proofs.matrix.people import MARKUP
from tests.proofs.matrix.world import FOREIGN

# The suite tries a fixed sample. Any deeper, it tries everything, and fuzzes that many times as long.
DEPTH = int(os.environ.get("PROOF_DEPTH", "1"))
THOROUGH = DEPTH > 1

TEXT = {
    "empty": "",
    "blank": " \t\r\n",
    "long": "long " * 30 + "x",  # past the shorter columns, which only PostgreSQL enforces
    "huge": "huge " * 20_001,
    "negative": "-1",
    "zero": "0",
    "past 32 bits": str(2**31),
    "past 64 bits": str(2**64),
    "past int()": "9" * 5000,
    "not a number": "NaN",
    "exponent": "1e999999",
    "other digits": "²",
    "NUL": "a\0b",
    "markup, emoji and right-to-left": f"{MARKUP} 🦇\u202eשלום\n{{0}}%s\\",
    "only emoji": "🦇" * 75,
    "foreign id": str(FOREIGN),
    "far future": "9999-12-31T23:59",
    "far past": "0001-01-01",
}
NUMBERS = {"-1": -1, "0": 0, "2**31": 2**31, "2**64": 2**64, "1.5": 1.5, "foreign": FOREIGN}
SHAPES = {
    "null": None,
    "true": True,
    "[]": [],
    "{}": {},
    "[foreign]": [FOREIGN],
    "[NUL]": ["\0"],
    "{NUL}": {"\0": "\0"},
}
JSON = TEXT | NUMBERS | SHAPES | {"lone surrogate": "a\ud800"}
IDS = {"foreign id": FOREIGN, "zero": 0, "past 64 bits": 2**64}


def some(junk, place):
    """Each place gets one of its own, the same on every run."""
    return junk.items() if THOROUGH else [list(junk.items())[crc32(place.encode()) % len(junk)]]
