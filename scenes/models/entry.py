from django.db import models
from django.utils import timezone

from campaigns.models import Member
from characters.models import Character, LedgerEntry
from scenes.models.scene import Scene


class EntryKind(models.TextChoices):
    SPEECH = "speech", "In character"
    NARRATION = "narration", "Narration"
    ASIDE = "aside", "Out of character"
    WHISPER = "whisper", "Whisper"
    ROLL = "roll", "Roll"
    WOUND = "wound", "Wound or healing"
    EVENT = "event", "Event"
    RULING = "ruling", "Ruling"
    DEATH = "death", "Death"


class Audience(models.TextChoices):
    """Storytellers, and its author, can read every entry."""

    EVERYONE = "everyone", "Everyone in the scene"
    STAFF = "staff", "Narrators too"
    CHOSEN = "chosen", "Its recipients too"


class Entry(models.Model):
    """One line of a scene's log."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="entries", db_index=False)
    seq = models.PositiveBigIntegerField(help_text="Its place in the log.")
    changed = models.PositiveBigIntegerField(help_text="The scene's seq when it last changed.")
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=10, choices=EntryKind)
    author = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    character = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.EVERYONE)
    recipients = models.ManyToManyField(Member, blank=True, related_name="+")
    text = models.TextField(help_text="Markdown in a post, else plain.")
    detail = models.JSONField(null=True, help_text="Only for those who may see the character's sheet.")
    ledger_entry = models.ForeignKey(LedgerEntry, models.RESTRICT, null=True, related_name="log_entries")
    struck = models.BooleanField(default=False)

    # Rendered once, from the fields above, so that a page only strings them together.
    html = models.TextField(editable=False)
    detailed_html = models.TextField(blank=True, editable=False)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["scene", "seq"], name="one_entry_per_seq")]
        indexes = [models.Index(fields=["scene", "changed"])]

    def __str__(self) -> str:
        return self.text[:80]
