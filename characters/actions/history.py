"""What every edit of a sheet does: check that it overwrites nothing unseen, and leave a trace."""

import hashlib
from collections.abc import Mapping
from typing import Any

from django.utils.text import Truncator, normalize_newlines

from campaigns.actions import notify
from campaigns.models import Member
from characters.models import Character, Stage
from rules.explanation import Refused

LONGEST_QUOTE = 600


class Outdated(Refused):
    """Somebody else has changed `field` since the actor saw it."""


def fingerprint(value: object) -> str:
    """Stands for a value that was seen, however long it is. A browser rewrites line ends and trims."""
    text = normalize_newlines(value).strip() if isinstance(value, str) else ascii(value)
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def really_changed(current: Mapping[str, Any], wanted: Mapping[str, Any], seen: Mapping[str, str]) -> dict[str, Any]:
    """The part of `wanted` to write. A field that the actor left as they saw it keeps what others put there."""
    changes = {}
    for field, value in wanted.items():
        now = fingerprint(current[field])
        was = seen.get(field, now)
        if fingerprint(value) in (was, now):
            continue
        if was != now:
            quote = Truncator(str(current[field])).chars(LONGEST_QUOTE)
            theirs = f" It now reads: “{quote}”." if isinstance(current[field], str | int) else ""
            raise Outdated(
                f"Somebody changed this while you were editing.{theirs} Save again to replace it with yours.",
                field=field,
            )
        changes[field] = value
    return changes


def log_change(
    actor: Member, character: Character, what: str, before: object = "", after: object = "", *, reason: str = ""
) -> None:
    """A `reason` means that the change follows from a ruling which is already on record."""
    if character.stage != Stage.DRAFT:
        change = character.changes.create(by=actor, what=what, before=str(before), after=str(after), reason=reason)
        if character.player_id not in (None, actor.pk) and not reason:
            notify.record_ruling(actor, "sheet", f"{actor} edits {character}'s sheet. {change}")
    if character.player_id not in (None, actor.pk):
        notify.nudge([character.player])
