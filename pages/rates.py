"""Limits on how often one person may do a thing. Each server process keeps its own count."""

import math
import time

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from rules.explanation import Refused

counts = MemoryStorage()
_limiter = FixedWindowRateLimiter(counts)


class TooQuick(Refused):
    def __init__(self, message: str, seconds_to_wait: int) -> None:
        super().__init__(message)
        self.seconds_to_wait = seconds_to_wait


def limit(name: str, who: object, rate: str) -> None:
    """Count one more `name` by `who`, and refuse it past a `rate` such as "60/minute"."""
    allowance = parse(rate)
    if not _limiter.hit(allowance, name, str(who)):
        wait = max(1, math.ceil(_limiter.get_window_stats(allowance, name, str(who)).reset_time - time.time()))
        words = f"{wait} s" if wait < 120 else f"{math.ceil(wait / 60)} min"
        raise TooQuick(
            f"That is too many, too quickly: the limit is {rate.replace('/', ' per ')}. Try again in {words}.", wait
        )
