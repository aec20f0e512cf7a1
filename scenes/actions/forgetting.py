"""Taking a deleted account's name out of the logs, which otherwise stay whole."""

from django.db.models import Q

from accounts.models import User
from campaigns.actions.identity import NOBODY, blot_name
from campaigns.locking import locked
from campaigns.models import Member
from scenes.actions.log import names_of
from scenes.models import POSTS, Entry
from scenes.rendering import render

BATCH = 500


def forget(user: User) -> None:
    for member in user.members.select_related("campaign").order_by("campaign_id"):
        with locked(member.campaign_id):
            # What someone wrote in a post is the story, and may name a character who shares their name.
            blot_name(member, Entry.objects.filter(author=member).exclude(kind__in=POSTS), "text")
            _render_without(member)


def _render_without(member: Member) -> None:
    whispers = Entry.recipients.through.objects.filter(member=member).values("entry")
    ids = list(Entry.objects.filter(Q(author=member) | Q(pk__in=whispers)).values_list("pk", flat=True))
    whole = Entry.objects.select_related("author", "character").prefetch_related("recipients")
    for start in range(0, len(ids), BATCH):
        entries = list(whole.filter(pk__in=ids[start : start + BATCH]))
        for entry in entries:
            recipients = list(entry.recipients.all())
            for each in (entry.author, *recipients):
                if each and each == member:
                    each.name = NOBODY
            entry.heard_by = names_of(recipients)
            render(entry, member.campaign.ruleset)
        Entry.objects.bulk_update(entries, ["heard_by", "html", "detailed_html"])
