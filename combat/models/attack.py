from typing import Any, TypedDict

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models import Campaign, Member
from characters.models import Character, LedgerEntry
from combat.models.fight import Fight
from scenes.models import Scene, Stakes


class Means(TypedDict):
    """A weapon or hazard as it was when it was used. Only `shown_as` is public."""

    name: str
    profile: dict[str, Any]
    shown_as: str


class Result(models.TextChoices):
    LANDED = "landed", "Landed"
    MISSED = "missed", "Missed"
    WITHDRAWN = "withdrawn", "Withdrawn"
    LAPSED = "lapsed", "Unanswered when the fight ended"


class Attack(models.Model):
    """A blow, or with no attacker a hazard. It does nothing until it is answered."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="attacks")
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="attacks")
    fight = models.ForeignKey(Fight, models.CASCADE, null=True, related_name="attacks")
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    attacker = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="attacks_made")
    target = models.ForeignKey(Character, models.RESTRICT, related_name="attacks_faced")
    means = models.JSONField()
    stakes = models.PositiveSmallIntegerField(choices=Stakes, null=True, help_text="The attacker's own, at the time.")
    score = models.SmallIntegerField()
    summary = models.CharField(max_length=100, help_text="The score in words.")
    roll = models.JSONField(null=True, help_text="None unless the site rolled it.")
    returned = models.BooleanField(default=False, help_text="Struck back in a two-sided contest.")

    defence = models.SmallIntegerField(null=True)
    defence_roll = models.JSONField(null=True)
    riposte = models.JSONField(null=True, help_text="What the defender strikes back with.")

    reminded = models.BooleanField(default=False)
    result = models.CharField(max_length=10, choices=Result, blank=True)
    answered_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    wound = models.ForeignKey(LedgerEntry, models.RESTRICT, null=True, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["campaign"], condition=Q(result=""), name="open_attacks"),
            models.Index(fields=["scene"], condition=Q(result=""), name="open_attacks_in_scene"),
            models.Index(fields=["target"], condition=Q(result=""), name="open_attacks_on_target"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["scene", "attacker", "target"],
                condition=Q(result="", returned=False),
                name="one_unanswered_attack_each",
            )
        ]

    def __str__(self) -> str:
        return f"{self.source} against {self.target.public_name}"

    @property
    def address(self) -> str:
        return f"/c/{self.campaign_id}/attacks/{self.pk}/"

    @property
    def source(self) -> str:
        """What everyone may call it."""
        return f"{self.attacker.public_name}'s attack" if self.attacker else self.means["shown_as"]

    @property
    def two_sided(self) -> bool:
        return self.returned or self.riposte is not None

    @property
    def hits(self) -> bool:
        defence = self.defence or 0
        return self.score > defence or (self.two_sided and self.score == defence)
