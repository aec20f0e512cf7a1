"""Personal API tokens."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from accounts.models import Token, User
from rules.explanation import Refused

PREFIX = "nl_"
MAX_TOKENS = 25
LAST_USED_PRECISION = timedelta(hours=1)  # So that a read by the API is seldom also a write.


def issue(user: User, name: str, *, can_write: bool) -> str:
    """Makes a token and returns its secret, which cannot be read again."""
    if user.tokens.count() >= MAX_TOKENS:
        raise Refused(f"You can have {MAX_TOKENS} tokens. Revoke one that you no longer use.")
    raw = PREFIX + secrets.token_urlsafe()
    Token.objects.create(user=user, name=name, can_write=can_write, digest=_digest(raw))
    return raw


def authenticate(raw: str) -> Token | None:
    try:
        token = Token.objects.select_related("user").get(digest=_digest(raw), user__is_active=True)
    except Token.DoesNotExist:
        return None
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > LAST_USED_PRECISION:
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


def _digest(raw: str) -> str:
    # A fast hash is enough for 256 random bits.
    return hashlib.sha256(raw.encode()).hexdigest()
