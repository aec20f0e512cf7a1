from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.member import Member


class Ruling(models.Model):
    """One line of the audit trail, which only storytellers read."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rulings")
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    kind = models.CharField(max_length=30)
    text = models.TextField()
    reason = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["campaign", "id"]), models.Index(fields=["campaign", "kind", "id"])]

    def __str__(self) -> str:
        return self.text
