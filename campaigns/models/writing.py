"""What storytellers write for their campaign, in Markdown."""

from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.member import Member


class Announcement(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="announcements", db_index=False)
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    title = models.CharField(max_length=150)
    text = models.TextField(max_length=10_000, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["campaign", "id"])]

    def __str__(self) -> str:
        return self.title


class LorePage(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="lore", db_index=False)
    title = models.CharField(max_length=150)
    text = models.TextField(max_length=100_000, blank=True)
    storytellers_only = models.BooleanField("for storytellers only", default=False)
    edited_by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    edited_at = models.DateTimeField(default=timezone.now)
    version = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        indexes = [models.Index(fields=["campaign", "title", "id"])]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/c/{self.campaign_id}/lore/{self.pk}/"
