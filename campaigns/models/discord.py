from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign


class Channel(models.TextChoices):
    STORYTELLERS = "storytellers", "Storytellers"
    MEMBERS = "members", "Members"


class Webhook(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="webhooks", db_index=False)
    channel = models.CharField(max_length=20, choices=Channel)
    # Whoever knows it can post to the channel, so no page, log, export or error ever shows it.
    url = models.CharField(max_length=300, editable=False)
    stopped = models.BooleanField(default=False, help_text="Discord said that it no longer exists.")
    next_try_at = models.DateTimeField(
        default=timezone.now, help_text="Nothing is sent before this: a send is under way, or it waits to try again."
    )
    delivered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "channel"], name="one_webhook_per_channel")]

    def __str__(self) -> str:
        return f"{self.campaign}: {self.get_channel_display().lower()}"


class Delivery(models.Model):
    """A message that Discord has not taken yet. It is deleted once it has."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    content = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.CharField(max_length=200, blank=True)
    given_up = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"Message {self.pk}"
