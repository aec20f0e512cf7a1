import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.member import Member, Role, Standing


def new_code() -> str:
    return secrets.token_urlsafe(16)


class Invite(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    code = models.CharField(max_length=40, unique=True, default=new_code, editable=False)
    role = models.CharField(max_length=20, choices=Role, default=Role.PLAYER)
    claims = models.ForeignKey(
        Member,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="The member of a restored campaign whose place, and characters, the guest takes.",
    )
    single_use = models.BooleanField(default=False)
    uses = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["campaign", "expires_at", "id"], name="invites_by_expiry")]

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:join", args=[self.code])

    @property
    def link(self) -> str:
        return settings.SITE_URL + self.get_absolute_url()

    @property
    def fault(self) -> str:
        """Why it no longer works; empty while it does."""
        if self.revoked or not self.by.is_active or self.role not in self.by.grantable_roles:
            return "This invitation was withdrawn."
        if (self.single_use and self.uses) or (self.claims and self.claims.standing != Standing.UNCLAIMED):
            return "This invitation has already been used."
        if self.expires_at <= timezone.now():
            return "This invitation has expired."
        return "This campaign is archived." if self.campaign.archived_at else ""
