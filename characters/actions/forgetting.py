"""Taking a deleted account's name out of sheets' histories and ledgers."""

from accounts.models import User
from campaigns.actions.identity import blot_name
from campaigns.locking import locked
from characters.models import Change, LedgerEntry


def forget(user: User) -> None:
    for member in user.members.order_by("campaign_id"):
        with locked(member.campaign_id):
            hand_overs = Change.objects.filter(character__campaign=member.campaign_id, what="Player")
            blot_name(member, hand_overs, "before")
            blot_name(member, hand_overs, "after")
            blot_name(member, LedgerEntry.objects.filter(by=member), "cause")
