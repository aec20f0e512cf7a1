"""Reading an event's fields. A field that makes no sense is refused by name."""

from collections.abc import Collection, Sequence
from typing import Any

from rules.explanation import Refused
from rules.schema import Event, Input

LARGEST_NUMBER = 1_000_000
LONGEST_INPUT = 200


def number(event: Event, field: str, default: int = 0, lowest: int = 0, highest: int = LARGEST_NUMBER) -> int:
    value = event.get(field, default)
    if type(value) is not int or not lowest <= value <= highest:
        raise Refused(f"That must be a whole number from {lowest} to {highest:,}.", field=field)
    return value


def choice(event: Event, field: str, among: Collection[str], default: str | None = None) -> str:
    """A field with a default may be left out or blank."""
    value = event.get(field)
    if not value and default is not None:
        return default
    if not isinstance(value, str) or value not in among:
        raise Refused(f"Choose one of: {', '.join(among)}.", field=field)
    return value


def name(event: Event, field: str) -> str:
    value = event.get(field)
    if not isinstance(value, str) or not 0 < len(value.strip()) <= LONGEST_INPUT or "\0" in value:
        raise Refused(f"Give it a name of up to {LONGEST_INPUT} characters.", field=field)
    return value.strip()


def answer(spec: Input, value: Any) -> Any:
    """To one of the questions that a rule set asks."""
    if spec.choices:
        fits = isinstance(value, str) and value in dict(spec.choices)
        wanted = f"one of: {', '.join(key for key, _ in spec.choices if key)}"
    elif isinstance(spec.default, bool):
        fits, wanted = isinstance(value, bool), "true or false"
    elif isinstance(spec.default, int):
        fits = type(value) is int and spec.lowest <= value <= spec.highest
        wanted = f"a whole number from {spec.lowest} to {spec.highest}"
    else:
        fits = isinstance(value, str) and len(value) <= LONGEST_INPUT and "\0" not in value
        wanted = f"text of up to {LONGEST_INPUT} characters"
    if not fits:
        raise Refused(f"{spec.label} must be {wanted}.", field=spec.key)
    return value


def faces(rolled: Sequence[int], count: int, sides: int) -> tuple[int, ...]:
    """The first `count` dice. After an undo, stored dice can meet a state that needs fewer, or more."""
    if len(rolled) < count or not all(1 <= face <= sides for face in rolled):
        raise Refused(f"This needs {count} d{sides}.", rule="dice", field="dice")
    return tuple(rolled[:count])
