from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign, DeathPolicy


class Role(models.TextChoices):
    HEAD = "head", "Head storyteller"
    STORYTELLER = "storyteller", "Storyteller"
    NARRATOR = "narrator", "Narrator"
    PLAYER = "player", "Player"


class Standing(models.TextChoices):
    ACTIVE = "active", "Active"
    LEFT = "left", "Left"
    REMOVED = "removed", "Removed"
    BANNED = "banned", "Banned"
    UNCLAIMED = "unclaimed", "Not yet claimed"


STORYTELLERS = (Role.HEAD, Role.STORYTELLER)


class MemberQuerySet(models.QuerySet["Member"]):
    def active(self) -> "MemberQuerySet":
        return self.filter(standing=Standing.ACTIVE)

    def storytellers(self) -> "MemberQuerySet":
        return self.filter(standing=Standing.ACTIVE, role__in=STORYTELLERS)


class Member(models.Model):
    """A person in one campaign. Every record of play points here, so it outlives an account and a site."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="members")
    name = models.CharField(max_length=150)
    role = models.CharField(max_length=20, choices=Role, default=Role.PLAYER)
    standing = models.CharField(max_length=20, choices=Standing, default=Standing.ACTIVE)
    accepted_policy = models.CharField(max_length=20, choices=DeathPolicy, default=DeathPolicy.CONSENT)
    lines = models.TextField(max_length=2_000, blank=True)
    veils = models.TextField(max_length=2_000, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "campaign"], name="one_membership_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_active(self) -> bool:
        return self.standing == Standing.ACTIVE

    @property
    def is_storyteller(self) -> bool:
        return self.role in STORYTELLERS

    @property
    def runs_scenes(self) -> bool:
        return self.role != Role.PLAYER
