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


POSTS = frozenset({EntryKind.SPEECH, EntryKind.NARRATION, EntryKind.ASIDE, EntryKind.WHISPER})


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
    heard_by = models.TextField(blank=True, help_text="Its recipients' names.")
    typed_in = models.BooleanField(default=False, help_text="A result that was not rolled on this site.")
    may_reroll = models.BooleanField(default=False)
    edited = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)

    # Rendered once, from the fields above, so that a page only strings them together.
    html = models.TextField(editable=False)
    detailed_html = models.TextField(blank=True, editable=False)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["scene", "seq"], name="one_entry_per_seq")]
        indexes = [models.Index(fields=["scene", "changed"])]

    def __str__(self) -> str:
        return self.text[:80] or "A deleted post"

    def get_absolute_url(self) -> str:
        return f"{self.scene.get_absolute_url()}?at={self.seq}#e{self.seq}"

    @property
    def is_post(self) -> bool:
        return self.kind in POSTS


class Revision(models.Model):
    """What a post said before it was edited or deleted. Only storytellers read these."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="revisions")
    text = models.TextField()
    replaced_by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    replaced_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text[:80]


class Bookmark(models.Model):
    """How far someone has read."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="bookmarks", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    seq = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "member"], name="one_bookmark_each")]

    def __str__(self) -> str:
        return f"{self.member} in {self.scene}"
