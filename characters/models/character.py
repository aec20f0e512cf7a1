import secrets
from datetime import datetime
from typing import Any

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Member, Weapon
from rules.situation import Sheet

LONG_TEXTS = ("description", "notes", "storyteller_notes")  # which a list of characters leaves unread
# Health depends on the clock, so the database can only say who may be ailing.
MAY_AIL = models.Q(died_at=None) & (models.Q(unwell=True) | models.Q(defeated=True))


def new_seed() -> str:
    return secrets.token_hex(16)


class Stage(models.TextChoices):
    DRAFT = "draft", "Draft"
    SUBMITTED = "submitted", "Submitted"
    RETURNED = "returned", "Returned"
    APPROVED = "approved", "Approved"
    RETIRED = "retired", "Retired"


class Character(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    player = models.ForeignKey(
        Member, models.RESTRICT, null=True, blank=True, related_name="characters", help_text="None for an NPC."
    )
    former_player = models.ForeignKey(
        Member,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="+",
        help_text="For an NPC that was a player's and was not given up: the death policy still protects it.",
    )
    name = models.CharField(max_length=100)
    species = models.CharField(max_length=30)
    concept = models.CharField(max_length=200, blank=True)
    description = models.TextField(max_length=20_000, blank=True)
    portrait = models.FileField(upload_to="portraits", blank=True)
    hidden = models.BooleanField(default=False, help_text="Players cannot tell that a hidden NPC exists.")
    traits = models.JSONField(default=dict, blank=True)
    flags = models.JSONField(default=list, blank=True)
    weapons = models.ManyToManyField(Weapon, blank=True, related_name="carriers")
    notes = models.TextField(max_length=20_000, blank=True)
    storyteller_notes = models.TextField(max_length=20_000, blank=True)
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.DRAFT)
    created_at = models.DateTimeField(default=timezone.now)
    submitted_at = models.DateTimeField(null=True, editable=False)
    experience = models.PositiveIntegerField("unspent experience", default=0, editable=False)

    # Only the ledger writes these.
    snapshot = models.JSONField(default=dict, editable=False)
    seed = models.CharField(max_length=32, default=new_seed, editable=False)
    unwell = models.BooleanField(default=False, editable=False, help_text="As of the last entry; may have healed.")
    treatment_due_at = models.DateTimeField(null=True, editable=False)

    # Only a defeat writes these.
    defeated = models.BooleanField(default=False, editable=False)
    died_at = models.DateTimeField(null=True, editable=False)

    lapses: list[tuple[datetime, str]] | None = None  # when each pause in healing ends, once `read_holds` has asked

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "name", "id"]),
            models.Index(fields=["campaign", "stage"]),
            models.Index(fields=["campaign", "name", "id"], condition=MAY_AIL, name="ailing_characters"),
            models.Index(fields=["player", "name", "id"]),
            models.Index(fields=["campaign", "treatment_due_at"]),
        ]
        constraints = [
            models.CheckConstraint(condition=models.Q(hidden=False) | models.Q(player=None), name="only_npcs_hide")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/c/{self.campaign_id}/characters/{self.pk}/"

    def refresh_from_db(self, using: str | None = None, fields: Any = None, from_queryset: Any = None) -> None:
        if fields is None:  # and not the loading of one deferred field
            self.lapses = None
        super().refresh_from_db(using, fields, from_queryset)

    @property
    def is_npc(self) -> bool:
        return self.player_id is None

    @property
    def public_name(self) -> str:
        """For text that players read."""
        return "Someone unseen" if self.hidden else self.name

    @property
    def portrait_url(self) -> str:
        """It changes with the picture, so that browsers can keep each one."""
        return f"{self.get_absolute_url()}portrait/?v={self.portrait.name[-17:-5]}" if self.portrait else ""

    @property
    def application(self) -> str:
        """Tells one submission of the sheet from the next."""
        return self.submitted_at.isoformat() if self.submitted_at else ""

    @property
    def sheet(self) -> Sheet:
        return Sheet(self.species, self.traits, frozenset(self.flags))


class FeatureKind(models.TextChoices):
    SPECIALTY = "specialty", "Specialty"
    MERIT = "merit", "Merit"
    FLAW = "flaw", "Flaw"
    POWER = "power", "Power"
    EQUIPMENT = "equipment", "Equipment"


class Feature(models.Model):
    """A line of a sheet that the player names, and that no rule reads."""

    USUAL_DOTS = 5
    MOST_DOTS = 10

    character = models.ForeignKey(Character, models.CASCADE, related_name="features")
    kind = models.CharField(max_length=20, choices=FeatureKind)
    name = models.CharField(max_length=100)
    dots = models.PositiveSmallIntegerField(default=0)
    notes = models.TextField(max_length=2_000, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_gear(self) -> bool:
        return self.kind == FeatureKind.EQUIPMENT

    @property
    def rated(self) -> str:
        return f"{self.name} {self.dots}" if self.dots else self.name
