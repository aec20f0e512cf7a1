from uuid import uuid4

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from campaigns.models import Campaign, Member
from characters.models import Character
from scenes.models import Scene, Stakes


class FightEnding(models.TextChoices):
    AGREED = "agreed", "By agreement"
    RULED = "ruled", "By a storyteller"
    DESERTED = "deserted", "Nobody was left to fight"
    LAPSED = "lapsed", "Nobody acted within the answer time"
    CLOSED = "closed", "The scene closed"


class Fight(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="fights")
    key = models.UUIDField(default=uuid4, editable=False, help_text="Names the pause in its fighters' healing.")
    started_by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    started_at = models.DateTimeField(default=timezone.now)
    stakes = models.PositiveSmallIntegerField(choices=Stakes)
    imposed = models.BooleanField(default=False, help_text="An ST set kill stakes without asking each player.")
    round = models.PositiveIntegerField(default=1)  # the last in which anyone has acted
    turn = models.ForeignKey(
        Character, models.RESTRICT, null=True, related_name="+", help_text="Whose turn was last announced."
    )
    lapses_at = models.DateTimeField(help_text="When it ends if nobody acts.")
    reminded = models.BooleanField(default=False)
    ending = models.CharField(max_length=10, choices=FightEnding, blank=True)

    class Meta:
        indexes = [models.Index(fields=["campaign"], condition=Q(ending=""), name="running_fights")]
        constraints = [
            models.UniqueConstraint(fields=["scene"], condition=Q(ending=""), name="one_fight_per_scene"),
            models.CheckConstraint(condition=Q(imposed=False) | Q(stakes=Stakes.KILL), name="only_kill_is_imposed"),
        ]

    def __str__(self) -> str:
        return f"The fight in {self.scene}"

    @property
    def address(self) -> str:
        return f"/c/{self.campaign_id}/fights/{self.pk}/"

    @property
    def hold(self) -> str:
        return f"fight:{self.key}"

    @property
    def is_over(self) -> bool:
        """True as soon as the time has run out, though it is only written down later."""
        return bool(self.ending) or self.lapses_at <= timezone.now()


class Footing(models.TextChoices):
    INVITED = "invited", "Has not joined"
    FIGHTING = "fighting", "Fighting"
    OUT = "out", "Out of it"


class Fighter(models.Model):
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="fighters", db_index=False)
    character = models.ForeignKey(Character, models.RESTRICT, related_name="fighters")
    footing = models.CharField(max_length=10, choices=Footing, default=Footing.INVITED)
    asked = models.BooleanField(default=False, help_text="Its player has yet to say yes or no to the stakes.")
    agreed_stakes = models.PositiveSmallIntegerField(choices=Stakes, null=True)
    agreed_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    sealed_stakes = models.PositiveSmallIntegerField(
        choices=Stakes, null=True, help_text="What it has attacked or defended under, which cannot be taken back."
    )
    initiative = models.SmallIntegerField(null=True)
    acted_in = models.PositiveIntegerField(default=0, help_text="The last round in which it had its turn.")
    would_end = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["fight", "character"], name="one_fighter_each"),
            models.CheckConstraint(
                condition=Q(agreed_stakes=None, agreed_by=None)
                | Q(agreed_stakes__isnull=False, agreed_by__isnull=False),
                name="somebody_agreed",
            ),
            models.CheckConstraint(
                condition=Q(sealed_stakes=None) | Q(agreed_stakes__isnull=False, sealed_stakes__lte=F("agreed_stakes")),
                name="only_the_agreed_is_sealed",
            ),
        ]

    def __str__(self) -> str:
        return str(self.character)

    @property
    def address(self) -> str:
        return f"{self.fight.address}fighters/{self.character_id}/"

    @property
    def is_fighting(self) -> bool:
        return self.footing == Footing.FIGHTING

    @property
    def agreement(self) -> int | None:
        """What the character's present player agreed to: a character handed over brings no consent along."""
        return self.agreed_stakes if self.agreed_by_id == self.character.player_id else None

    @property
    def can_take_back(self) -> bool:
        unsealed = bool(self.agreement) and self.agreement != self.sealed_stakes
        return self.is_fighting and unsealed and not self.character.defeated
