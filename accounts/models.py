import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.core.serializers.json import DjangoJSONEncoder
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

MAX_NAME_LENGTH = 40
MAX_NOTICE_LENGTH = 300
INVITE_LIFETIME = timedelta(days=7)

name_validators = [RegexValidator(r"^[\w.'’ -]+\Z", "Use letters, digits, spaces and . ' - _ only.")]


class Kind(models.TextChoices):
    """What a notice is about."""

    ATTACKED = "attacked", "My character is attacked"
    TURN = "turn", "It is my turn"
    OFFER = "offer", "An offer waits for my answer"
    DEADLINE = "deadline", "A deadline is near"
    CALL = "call", "A storyteller is needed"
    RULING = "ruling", "A ruling was made"
    OTHER = "other", "Anything else"


class User(AbstractUser):
    username = models.CharField(
        "name",
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=name_validators,
        error_messages={"unique": "Somebody here already has that name."},
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    time_zone = models.CharField(max_length=64, blank=True)
    unmailed_kinds = models.JSONField(default=list, blank=True, help_text="Kinds of notice that are not emailed.")
    # Counters kept here, so that the header of a page costs no query.
    unread = models.PositiveIntegerField(default=0, editable=False)
    pulse = models.PositiveBigIntegerField(default=0, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="user_name_in_any_case", violation_error_message="That name is taken."
            )
        ]

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name


class Notice(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.CharField(max_length=MAX_NOTICE_LENGTH)
    url = models.CharField(max_length=300)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    read = models.BooleanField(default=False)
    mailed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["user", "-id"], name="notices_newest_first"),
            models.Index(fields=["user", "kind"], condition=models.Q(read=False), name="notices_unread"),
        ]

    def __str__(self) -> str:
        return self.text


class RequestKey(models.Model):
    """Marks a form or API write as done, so that sending it again changes nothing."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=100)
    reply = models.JSONField(null=True, blank=True, encoder=DjangoJSONEncoder)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_effect_per_request_key")]

    def __str__(self) -> str:
        return self.key


class Token(models.Model):
    """A personal API token. Only its digest is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    can_write = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name


class SiteSettings(models.Model):
    """The one row of choices that the site's admin makes."""

    class SignUp(models.TextChoices):
        INVITE_ONLY = "invite", "Only people with an invitation"
        OPEN = "open", "Anyone"

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    sign_up = models.CharField("who may sign up", max_length=10, choices=SignUp, default=SignUp.INVITE_ONLY)

    class Meta:
        verbose_name = verbose_name_plural = "site settings"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_row_of_site_settings")]

    def __str__(self) -> str:
        return "Site settings"


def invite_expiry() -> datetime:
    return timezone.now() + INVITE_LIFETIME


class SiteInvite(models.Model):
    """Lets one person sign up with no campaign to join, so that they can start their own."""

    note = models.CharField("who it is for", max_length=100)
    code = models.CharField(max_length=43, unique=True, default=secrets.token_urlsafe, editable=False)
    expires_at = models.DateTimeField(default=invite_expiry)
    used_at = models.DateTimeField(null=True, blank=True, editable=False)
    makes_admin = models.BooleanField(default=False, editable=False)

    def __str__(self) -> str:
        return self.note

    @property
    def link(self) -> str:
        return settings.SITE_URL + reverse("accounts:welcome", args=[self.code])
