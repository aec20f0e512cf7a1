from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models import Campaign


class Job(models.Model):
    """An archive being made or restored in the background."""

    class Kind(models.TextChoices):
        EXPORT = "export", "Export"
        OWN_DATA = "own_data", "Own data"
        RESTORE = "restore", "Restore"

    class State(models.TextChoices):
        WORKING = "working", "Working"
        DONE = "done", "Done"
        FAILED = "failed", "Failed"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    as_exporter = models.BooleanField(default=False)
    file = models.FileField(upload_to="archives", blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.WORKING)
    percent = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    started_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"
