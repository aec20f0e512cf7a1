from django.db import models
from django.utils import timezone

from campaigns.models import Member
from scenes.models.scene import Scene


class Report(models.Model):
    """Someone's concern about a scene, for the storytellers alone."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="reports")
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    text = models.TextField()
    seq = models.PositiveBigIntegerField(help_text="It carries the log up to here.")
    at = models.DateTimeField(default=timezone.now)
    resolved_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    resolved_at = models.DateTimeField(null=True, db_index=True)
    resolution = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Report on {self.scene}"

    def get_absolute_url(self) -> str:
        return f"/c/{self.scene.campaign_id}/reports/{self.pk}/"
