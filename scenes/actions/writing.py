"""The limits on what people write into a scene."""

import re

from campaigns.models import Member
from pages.rates import limit
from rules.explanation import Refused

LONGEST_POST = 20_000
LONGEST_NOTE = 200
WRITING_RATE = "120/minute"

_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def checked(text: str, longest: int, field: str = "text") -> str:
    # A browser sends each line break as two characters, and its counter showed one.
    text = text.replace("\r\n", "\n").strip()
    if len(text) > longest:
        raise Refused(f"That is {len(text):,} characters, and the limit is {longest:,}.", field=field)
    if _UNSTORABLE.search(text):
        raise Refused("That holds a character that cannot be stored, such as NUL.", field=field)
    return text


def pace(actor: Member) -> None:
    limit("scene writing", actor.pk, WRITING_RATE)
