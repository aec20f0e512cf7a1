"""Pages that show a character without being its sheet. The apps that own them register here."""

from collections.abc import Callable

from characters.models import Character

_hooks: set[Callable[[Character], None]] = set()


def register(hook: Callable[[Character], None]) -> None:
    _hooks.add(hook)


def refresh(character: Character) -> None:
    """Call inside the action that changed the character's name, health or hiding."""
    for hook in _hooks:
        hook(character)
