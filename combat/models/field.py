"""Game sessions, and calls for a storyteller during one."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models import Campaign, Member
from characters.models import Character
from scenes.models import Scene


class GameSession(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="game_sessions")
    started_by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    started_at = models.DateTimeField(default=timezone.now)
    ended_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    ended_at = models.DateTimeField(null=True)
    kept_down = models.ManyToManyField(
        Character, related_name="+", help_text="A defeat kept them from recovering at its end."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=Q(ended_at=None), name="one_session_at_a_time")
        ]

    def __str__(self) -> str:
        return f"Game session of {self.started_at:%Y-%m-%d}"


class Call(models.Model):
    """Somebody in a live game wants a storyteller to come to them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="calls")
    scene = models.ForeignKey(Scene, models.RESTRICT, null=True, related_name="+")
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    place = models.CharField("where", max_length=150, blank=True)
    at = models.DateTimeField(default=timezone.now)
    answered_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    answered_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "by"], condition=Q(answered_at=None), name="one_open_call_each")
        ]

    def __str__(self) -> str:
        return f"{self.by} calls a storyteller{': ' if self.place else ''}{self.place}"
