import hmac
import secrets
from collections.abc import Iterable


def throw(sides: Iterable[int]) -> list[int]:
    return [secrets.randbelow(each) + 1 for each in sides]


def foretold(seed: str, night: int, sides: Iterable[int]) -> list[int]:
    """A night's dice. They come from a secret seed, so that reading a sheet shows what the next write will store."""
    return [
        int.from_bytes(hmac.digest(seed.encode(), f"{night}:{die}".encode(), "sha256")) % each + 1
        for die, each in enumerate(sides)
    ]
