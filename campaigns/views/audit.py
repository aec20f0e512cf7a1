from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.gate import storyteller_view
from campaigns.models import Member
from pages.paging import paged
from pages.parameters import searched_for

RULINGS_PER_PAGE = 30


@storyteller_view
def audit_trail(request: HttpRequest, member: Member) -> HttpResponse:
    rulings = member.campaign.rulings.select_related("by").only("campaign", "kind", "text", "reason", "at", "by__name")
    if kind := request.GET.get("kind", ""):
        rulings = rulings.filter(kind=kind)
    if words := searched_for(request):
        rulings = rulings.filter(Q(text__icontains=words) | Q(reason__icontains=words) | Q(by__name__icontains=words))
    context = {"page": paged(request, rulings, size=RULINGS_PER_PAGE), "kind": kind, "words": words}
    return render(request, "campaigns/audit.html", context)
