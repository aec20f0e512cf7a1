from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, DeathPolicy, Member
from characters.models import Character


class Stakes(models.IntegerChoices):
    """Ordered, so that agreeing to higher stakes covers lower ones."""

    HARMLESS = 1, "No lasting harm"
    INJURY = 2, "Injury"
    KILL = 3, "Kill"

    def meaning(self, campaign: Campaign) -> str:
        if self == Stakes.INJURY:
            return f"{STAKES_MEAN[self]} {DEATH_AT_INJURY_STAKES[campaign.death_policy]}"
        return STAKES_MEAN[self]


STAKES_MEAN = {
    Stakes.HARMLESS: "Nothing permanent happens to a character unless their player accepts it.",
    Stakes.INJURY: "A beaten character may be left with a lasting injury.",
    Stakes.KILL: "A beaten character may die for good, under the campaign’s death policy.",
}
DEATH_AT_INJURY_STAKES: dict[str, str] = {
    DeathPolicy.CONSENT: "They die only if their player accepts it.",
    DeathPolicy.STORYTELLER: "There is no coup de grâce, but a storyteller may still rule a death from mortal wounds "
    "or an extreme circumstance.",
}


class Scene(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    opened_by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    title = models.CharField(max_length=150)
    place = models.CharField(max_length=150, blank=True)
    starts_at = models.DateTimeField(null=True, blank=True)
    content_notes = models.CharField(max_length=1_000, blank=True)
    private = models.BooleanField(default=False, help_text="Only its cast and the storytellers can see it.")
    standing_stakes = models.PositiveSmallIntegerField(choices=Stakes, null=True, blank=True)
    relayed = models.BooleanField("send its public posts to Discord", default=False)
    paused = models.BooleanField(default=False)
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)
    active_at = models.DateTimeField(default=timezone.now, help_text="When its last public entry was written.")
    seq = models.PositiveBigIntegerField(default=0, editable=False, help_text="Goes up with every change.")
    stirred = models.PositiveBigIntegerField(
        default=0, editable=False, help_text="Its seq when something besides the log last changed."
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["campaign", "active_at", "id"], condition=models.Q(closed_at=None), name="open_scenes"
            ),
            models.Index(fields=["campaign", "closed_at", "id"]),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/c/{self.campaign_id}/scenes/{self.pk}/"


class Part(models.Model):
    """A character in a scene's cast. One who has left or is only invited has a row, so their player sees it."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="parts")
    character = models.ForeignKey(Character, models.RESTRICT, related_name="parts")
    agreed_stakes = models.PositiveSmallIntegerField(
        choices=Stakes, null=True, blank=True, help_text="The standing stakes that its own player agreed to."
    )
    left = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "character"], name="one_part_each")]

    def __str__(self) -> str:
        return f"{self.character} in {self.scene}"


class Seat(models.Model):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="seats")
    storyteller = models.ForeignKey(Member, models.CASCADE, related_name="seats")
    acted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "storyteller"], name="one_seat_each")]

    def __str__(self) -> str:
        return f"{self.storyteller} in {self.scene}"
