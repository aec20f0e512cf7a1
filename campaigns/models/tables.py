"""The rules' tables that a campaign edits for itself."""

from typing import Any

from django.db import models

from campaigns.models.campaign import Campaign
from rules import schema
from rules.injuries import custom_injury


class Weapon(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="weapons")
    name = models.CharField(max_length=80)
    profile = models.JSONField()
    hazard = models.BooleanField(default=False)
    innate = models.BooleanField("everyone has it", default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def for_rules(self) -> schema.Weapon:
        return schema.Weapon(self.name, self.profile, self.hazard, self.innate)

    @property
    def summary(self) -> str:
        """What sets it apart, in the words of the form that made it."""
        facts = []
        for spec in self.campaign.rules.weapon_inputs:
            value = self.profile.get(spec.key, spec.default)
            if value is True:
                facts.append(spec.label)
            elif value:
                facts.append(dict(spec.choices).get(value, f"{spec.label} {value}"))
        return " · ".join(facts)


class CustomInjury(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="injuries")
    key = models.SlugField(max_length=100)
    name = models.CharField(max_length=80)
    description = models.CharField(max_length=500, blank=True)
    tags = models.JSONField(default=list, blank=True, help_text="The rolls that it hinders.")
    penalty = models.SmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "custom injuries"
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_injury_per_key")]

    def __str__(self) -> str:
        return self.name

    @property
    def for_rules(self) -> dict[str, Any]:
        return dict(custom_injury(self.key, self.name, self.description, self.tags, self.penalty))
