from typing import TypedDict

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models import Campaign, Member
from characters.models import Character, LedgerEntry
from scenes.models import Scene, Stakes


class Turn(models.TextChoices):
    """What an open defeat is waiting for."""

    VICTOR = "victor", "The victor's next step"
    CALLED = "called", "A storyteller to come"
    LOSER = "loser", "The loser's answer"
    COUNTER = "counter", "The victor's answer to a counter"
    APPROVAL = "approval", "Approval of the compromise"
    STALLED = "stalled", "A storyteller to pick or spare"
    DEATH = "death", "A ruling on the death"


class Ending(models.TextChoices):
    SPARED = "spared", "Spared"
    COMPROMISE = "compromise", "Compromise"
    DEATH = "death", "Death"
    VOID = "void", "Void"


class Defeat(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="defeats")
    scene = models.ForeignKey(Scene, models.RESTRICT, null=True, related_name="defeats")
    loser = models.ForeignKey(Character, models.RESTRICT, related_name="defeats")
    victor = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="victories")
    claimant = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    opened_at = models.DateTimeField(default=timezone.now)
    cause = models.CharField(max_length=300)
    blow = models.ForeignKey(
        LedgerEntry, models.RESTRICT, null=True, related_name="defeats", help_text="What brought the loser down."
    )
    consequences = models.ManyToManyField(LedgerEntry, related_name="+", help_text="Struck if the blow is undone.")
    stakes = models.PositiveSmallIntegerField(choices=Stakes, null=True)
    agreed_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    surrendered = models.BooleanField(default=False)

    faces_death = models.BooleanField(default=False)
    coup_de_grace = models.BooleanField("coup de grâce", default=False)
    extreme_circumstance = models.TextField(blank=True)
    death_accepted_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    death_barred = models.BooleanField(default=False)

    called = models.BooleanField(default=False)
    kept_down = models.BooleanField(default=False)
    turn = models.CharField(max_length=10, choices=Turn, default=Turn.VICTOR)
    answer_by = models.DateTimeField(null=True, help_text="When an ST may pick for a silent loser.")
    lapses_at = models.DateTimeField(null=True, help_text="When a silent victor spares the loser.")
    reminded = models.BooleanField(default=False)
    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["campaign"], condition=Q(ending=""), name="open_defeats"),
            models.Index(fields=["scene"], condition=Q(ending=""), name="open_defeats_in_scene"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["loser"], condition=Q(ending=""), name="one_open_defeat_each"),
            models.CheckConstraint(
                condition=Q(ending="", ended_at=None) | ~Q(ending="") & Q(ended_at__isnull=False),
                name="an_ending_has_its_time",
            ),
            models.CheckConstraint(condition=~Q(ending="death", death_barred=True), name="no_barred_death"),
        ]

    def __str__(self) -> str:
        return f"The defeat of {self.loser}"

    def get_absolute_url(self) -> str:
        return f"/c/{self.campaign_id}/defeats/{self.pk}/"


class Option(TypedDict):
    injuries: list[str]
    derangement: str
    terms: str


class OfferState(models.TextChoices):
    OPEN = "open", "Unanswered"
    DECLINED = "declined", "Declined"
    PICKED = "picked", "Picked"
    SENT_BACK = "sent_back", "Sent back"
    APPROVED = "approved", "Approved"
    CLOSED = "closed", "Overtaken"


class Offer(models.Model):
    defeat = models.ForeignKey(Defeat, models.CASCADE, related_name="offers")
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    counter = models.BooleanField(default=False, help_text="The loser's own, for the victor to accept.")
    options = models.JSONField()
    state = models.CharField(max_length=10, choices=OfferState, default=OfferState.OPEN)
    picked = models.PositiveSmallIntegerField(null=True)
    answered_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    knowingly_declined = models.JSONField(
        default=list, help_text="The table's injuries in each pickable option, if declined after the warning."
    )
    reason = models.TextField(blank=True, help_text="Why it was sent back.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{'Counter' if self.counter else 'Offer'} by {self.by}"
