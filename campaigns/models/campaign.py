from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from rules.clock import Span
from rules.interface import RuleSet
from rules.registry import RULESETS
from rules.schema import HouseRule, Trait


def ruleset_choices() -> dict[str, str]:
    return {key: ruleset.name for key, ruleset in RULESETS.items()}


class DeathPolicy(models.TextChoices):
    CONSENT = "consent", "By consent"
    STORYTELLER = "storyteller", "By storyteller's ruling"


class ClockMode(models.TextChoices):
    REAL = "real", "Real time"
    STORY = "story", "Story time"


POLICY_TERMS: dict[str, str] = {
    DeathPolicy.CONSENT: "A character dies only if their player accepts it, or agreed to kill stakes and then "
    "knowingly declined two different injuries instead.",
    DeathPolicy.STORYTELLER: "A storyteller may openly set kill stakes without each player’s agreement, and their "
    "ruling is then enough for a character to die. Mortal wounds or an extreme circumstance can kill at injury "
    "stakes too.",
}
CLOCK_TERMS: dict[str, str] = {
    ClockMode.REAL: "Wounds heal and night falls as real hours pass, whether or not anyone is playing.",
    ClockMode.STORY: "Time stands still until a storyteller advances it.",
}


class Campaign(models.Model):
    name = models.CharField(max_length=100)
    description = models.TextField(max_length=20_000, blank=True)
    ruleset = models.CharField("rule set", max_length=20, choices=ruleset_choices)
    house_rules = models.JSONField(default=list, blank=True, help_text="The switches that are on.")
    custom_traits = models.JSONField(default=list, blank=True, help_text="Each has a key, name, kind and group.")
    death_policy = models.CharField(max_length=20, choices=DeathPolicy)
    answer_hours = models.PositiveIntegerField(
        "answer time, in hours", default=72, validators=[MinValueValidator(1), MaxValueValidator(24 * 60)]
    )
    presence_minutes = models.PositiveIntegerField(
        "presence window, in minutes", default=15, validators=[MinValueValidator(1), MaxValueValidator(60 * 24 * 14)]
    )
    open_sheets = models.BooleanField(default=False)
    sheets_need_approval = models.BooleanField(default=True)
    clock_mode = models.CharField(max_length=10, choices=ClockMode, default=ClockMode.REAL)
    clock = models.JSONField(help_text="The span now running: a copy of the newest clock span.")
    clock_paused = models.BooleanField(default=False)
    on_discord = models.BooleanField(default=False, editable=False, help_text="Saves looking for a webhook.")
    session_started_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    archived_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/c/{self.pk}/"

    @property
    def rules(self) -> RuleSet[Any]:
        return RULESETS[self.ruleset]

    @property
    def traits(self) -> Mapping[str, Trait]:
        return {**self.rules.traits, **{trait["key"]: Trait(**trait) for trait in self.custom_traits}}

    @property
    def policy_terms(self) -> str:
        return POLICY_TERMS[self.death_policy]

    @property
    def house_rules_on(self) -> list[HouseRule]:
        return [rule for key, rule in self.rules.house_rules.items() if key in self.house_rules]

    @property
    def span(self) -> Span:
        return Span(**self.clock)

    @property
    def answer_time(self) -> timedelta:
        return timedelta(hours=self.answer_hours)

    @property
    def presence_window(self) -> timedelta:
        return timedelta(minutes=self.presence_minutes)


class ClockSpan(models.Model):
    """A `rules.clock.Span`. Past ones say when each past night fell."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="clock_spans")
    span = models.JSONField()

    def __str__(self) -> str:
        return f"Clock span from night {self.span['night']}"
