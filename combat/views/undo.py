from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.gate import storyteller_view
from campaigns.models import Member
from characters.models import LedgerEntry
from characters.queries.replay import replay
from combat.actions.undo import undo_entry
from pages.dialogs import dialog
from pages.forms import Reason
from pages.responses import done


@storyteller_view
def undo(request: HttpRequest, member: Member, entry_id: int) -> HttpResponse:
    entries = LedgerEntry.objects.filter(character__campaign=member.campaign).select_related("character")
    entry = get_object_or_404(entries, pk=entry_id)

    def strike(data: dict[str, Any]) -> HttpResponse:
        undo_entry(member, entry=entry, **data)
        return done(request, "Undone.")

    return dialog(
        request,
        Reason,
        strike,
        title="Undo an entry",
        intro=f"“{entry}” stays in the ledger, struck through. {entry.character}'s health is worked out again as if "
        "it had never happened, and a defeat that it caused is void.",
        submit="Undo it",
        template="defeats/undo.html",
        context={
            "restated": lambda: replay(member.campaign, entry.character, {entry.pk, entry.undoes_id or 0}).restated
        },
    )
