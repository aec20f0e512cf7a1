from django.db import models
from django.utils import timezone

from campaigns.models import Member
from characters.models.character import Character, Feature


class SpendState(models.TextChoices):
    WAITING = "waiting", "Waiting"
    APPROVED = "approved", "Approved"
    DECLINED = "declined", "Declined"
    WITHDRAWN = "withdrawn", "Withdrawn"


class Spend(models.Model):
    """A request to buy dots with experience."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="spends")
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=20, help_text="A trait, a flag, or a kind of feature.")
    key = models.CharField(max_length=100, blank=True, help_text="Which trait or flag.")
    feature = models.ForeignKey(Feature, models.SET_NULL, null=True, related_name="+", help_text="None for a new one.")
    name = models.CharField(max_length=100)
    before = models.PositiveSmallIntegerField(null=True, help_text="None if it was not on the sheet.")
    after = models.PositiveSmallIntegerField()
    cost = models.PositiveIntegerField()
    suggested = models.PositiveIntegerField(null=True)
    note = models.TextField(max_length=2_000, blank=True)
    state = models.CharField(max_length=20, choices=SpendState, default=SpendState.WAITING)
    decided_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    answer = models.TextField(max_length=2_000, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["character"], condition=models.Q(state="waiting"), name="waiting_spends"),
            models.Index(fields=["state"]),
        ]

    def __str__(self) -> str:
        if self.before is not None:
            return f"{self.name} {self.before} → {self.after}"
        return f"{self.name} {self.after} (new)" if self.after else f"{self.name} (new)"


class ExperienceEntry(models.Model):
    """An award, a correction, or what an approved spend cost."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="experience_entries", db_index=False)
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    amount = models.IntegerField()
    balance = models.PositiveIntegerField(help_text="Unspent, after this entry.")
    reason = models.CharField(max_length=300)
    spend = models.OneToOneField(Spend, models.RESTRICT, null=True, related_name="payment")

    class Meta:
        verbose_name_plural = "experience entries"
        indexes = [models.Index(fields=["character", "id"])]

    def __str__(self) -> str:
        return f"{self.amount:+d}: {self.reason}"
