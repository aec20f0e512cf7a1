from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign, DeathPolicy
from rules.death import binding_policy


class Role(models.TextChoices):
    HEAD = "head", "Head storyteller"
    STORYTELLER = "storyteller", "Storyteller"
    NARRATOR = "narrator", "Narrator"
    PLAYER = "player", "Player"


class Standing(models.TextChoices):
    ACTIVE = "active", "Active"
    LEFT = "left", "Left"
    REMOVED = "removed", "Removed"
    BANNED = "banned", "Banned"
    UNCLAIMED = "unclaimed", "Not yet claimed"


STORYTELLERS = (Role.HEAD, Role.STORYTELLER)
ROLE_TERMS: dict[str, str] = {
    Role.PLAYER: "Plays their own characters.",
    Role.NARRATOR: "Also runs scenes and NPCs, but makes no rulings.",
    Role.STORYTELLER: "Sees every sheet, makes rulings and approves deaths.",
    Role.HEAD: "Also appoints storytellers and sets the death policy.",
}


class MemberQuerySet(models.QuerySet["Member"]):
    def active(self) -> "MemberQuerySet":
        return self.filter(standing=Standing.ACTIVE)

    def with_places(self) -> "MemberQuerySet":
        """Also those who have yet to claim theirs, after a restore."""
        return self.filter(standing__in=(Standing.ACTIVE, Standing.UNCLAIMED))

    def storytellers(self) -> "MemberQuerySet":
        return self.filter(standing=Standing.ACTIVE, role__in=STORYTELLERS)


class Member(models.Model):
    """A person in one campaign. Every record of play points here, so it outlives an account and a site."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="members")
    name = models.CharField(max_length=150)
    role = models.CharField(max_length=20, choices=Role, default=Role.PLAYER)
    standing = models.CharField(max_length=20, choices=Standing, default=Standing.ACTIVE)
    accepted_policy = models.CharField(max_length=20, choices=DeathPolicy, default=DeathPolicy.CONSENT)
    lines = models.TextField(max_length=2_000, blank=True)
    veils = models.TextField(max_length=2_000, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)
    departed_at = models.DateTimeField(null=True, blank=True)
    former_names = models.JSONField(default=list, editable=False, help_text="Each with the time when it ended.")

    SHAPES_QUERIES = ("role", "campaign")  # See pages.prepared.

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "campaign"], name="one_membership_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_active(self) -> bool:
        return self.standing == Standing.ACTIVE

    @property
    def is_storyteller(self) -> bool:
        return self.role in STORYTELLERS

    @property
    def runs_scenes(self) -> bool:
        return self.role != Role.PLAYER

    @property
    def is_head(self) -> bool:
        return self.role == Role.HEAD

    @property
    def title(self) -> str:
        return f"a {self.get_role_display().lower()}"

    @property
    def grantable_roles(self) -> tuple[Role, ...]:
        if self.is_head:
            return (Role.PLAYER, Role.NARRATOR, Role.STORYTELLER, Role.HEAD)
        return (Role.PLAYER, Role.NARRATOR) if self.is_storyteller else ()

    @property
    def has_policy_to_accept(self) -> bool:
        policy = self.campaign.death_policy
        return binding_policy(policy, self.accepted_policy) != policy
