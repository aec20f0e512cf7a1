"""Numbers and lists as a player would say them."""

from collections.abc import Iterable, Sequence


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def successes(count: int) -> str:
    return counted(count, "success", "successes")


def label(key: str) -> str:
    return key.replace("_", " ").capitalize()


def menu(keys: Iterable[str], blank: str = "") -> tuple[tuple[str, str], ...]:
    """An input's choices, led by an empty one if `blank` names it."""
    choices = tuple((key, label(key)) for key in keys)
    return (("", blank), *choices) if blank else choices


def either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
