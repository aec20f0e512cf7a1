"""Chores that the passing of time makes due, such as settling deadlines."""

import logging
from collections.abc import Callable

logger = logging.getLogger(__name__)

Sweep = Callable[[], object]
registered: list[Sweep] = []


def register(function: Sweep) -> None:
    """Has the background worker call `function` about twice a minute. Two servers may call it at once."""
    if function not in registered:
        registered.append(function)


def run() -> None:
    for function in registered:
        try:
            function()
        except Exception:
            logger.exception("The sweep %s failed", function.__qualname__)
