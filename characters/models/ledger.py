from django.db import models

from campaigns.models import Member
from characters.models.character import Character
from rules.history import HOLD, NOTE, RELEASE, Record
from rules.situation import Moment, Sheet, Situation


class LedgerEntry(models.Model):
    """One hit, heal or ruling, with all that it depended on. Only `struck` ever changes."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="ledger", db_index=False)
    by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+", help_text="None for the clock.")
    at = models.DateTimeField()
    cause = models.CharField(max_length=300)
    reason = models.TextField(blank=True)
    event = models.JSONField()
    situation = models.JSONField(help_text="The sheet, house rules and clock in force.")
    summary = models.TextField(blank=True)
    steps = models.JSONField(default=list)
    prompts = models.JSONField(default=list)
    undoes = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    struck = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "ledger entries"
        indexes = [models.Index(fields=["character", "id"])]

    def __str__(self) -> str:
        return f"{self.cause}: {self.summary}" if self.summary else self.cause

    @property
    def can_be_undone(self) -> bool:
        """Pauses in healing and notes are bookkeeping: they follow from fights, defeats and sheets."""
        return not self.struck and (self.undoes_id is not None or self.event["do"] not in (HOLD, RELEASE, NOTE))

    @property
    def record(self) -> Record:
        stored = self.situation
        sheet = Sheet(stored["species"], stored["traits"], frozenset(stored["flags"]))
        situation = Situation(sheet, Moment(*stored["now"]), frozenset(stored["house_rules"]))
        return Record(self.event, situation, self.struck)

    @staticmethod
    def stored(situation: Situation) -> dict[str, object]:
        sheet, now = situation.sheet, situation.now
        return {
            "species": sheet.species,
            "traits": {trait: dots for trait, dots in sheet.traits.items() if dots},
            "flags": sorted(sheet.flags),
            "house_rules": sorted(situation.house_rules),
            "now": [now.story, now.real, now.night],
        }


class Hold(models.Model):
    """A pause in healing that is in force. It ends by itself at `lapses_at`, with nobody there to end it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="holds", db_index=False)
    key = models.CharField(max_length=50, db_index=True)
    lapses_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "key"], name="one_hold_per_key")]

    def __str__(self) -> str:
        return self.key
