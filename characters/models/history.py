"""What has been said about a sheet, and done to it."""

from django.db import models
from django.utils import timezone

from campaigns.models import Member
from characters.models.character import Character, Stage


class Comment(models.Model):
    """A line of the one thread between a character's player and the storytellers."""

    LONGEST = 5_000

    character = models.ForeignKey(Character, models.CASCADE, related_name="comments")
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    stage = models.CharField(
        max_length=20, choices=Stage, blank=True, help_text="Where this moved the sheet, if at all."
    )
    text = models.TextField(max_length=LONGEST, blank=True)

    def __str__(self) -> str:
        return self.text or self.get_stage_display()


class Change(models.Model):
    """One edit of a sheet that is past its draft."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="changes", db_index=False)
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    what = models.CharField(max_length=200)
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)
    reason = models.CharField(max_length=300, blank=True)

    class Meta:
        indexes = [models.Index(fields=["character", "id"])]

    def __str__(self) -> str:
        if not self.before and not self.after:
            return f"{self.what} changed"
        if self.before and self.after:
            return f"{self.what}: {self.before} → {self.after}"
        return f"{self.what} added: {self.after}" if self.after else f"{self.what} removed: {self.before}"
