from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Member
from characters.models import Character
from combat.models.defeat import Defeat


class Grounds(models.TextChoices):
    COUP_DE_GRACE = "coup_de_grace", "A coup de grâce"
    EXTREME = "extreme", "An extreme circumstance"
    WOUNDS = "wounds", "Mortal wounds"
    ASKED = "asked", "The player's wish"


class Death(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="deaths")
    defeat = models.OneToOneField(Defeat, models.RESTRICT, related_name="death")
    character = models.ForeignKey(Character, models.RESTRICT, related_name="deaths")
    at = models.DateTimeField(default=timezone.now)
    grounds = models.CharField(max_length=20, choices=Grounds)
    approver = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    approver_had_stake = models.BooleanField(help_text="Allowed only when every storyteller had one.")
    witnesses = models.ManyToManyField(Character, related_name="+")
    epitaph = models.CharField(max_length=300, blank=True)

    appeal = models.TextField(blank=True)
    appealed_at = models.DateTimeField(null=True)
    reviewed_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    review = models.TextField(blank=True, help_text="Why it was upheld or reversed.")
    reversed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["campaign", "reviewed_by"],
                condition=models.Q(appealed_at__isnull=False),
                name="appealed_deaths",
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["character"], condition=models.Q(reversed_at=None), name="one_death_each")
        ]

    def __str__(self) -> str:
        return f"The death of {self.character}"

    @property
    def under_appeal(self) -> bool:
        return self.appealed_at is not None and self.reviewed_by_id is None
