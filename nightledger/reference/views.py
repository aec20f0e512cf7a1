"""The rulebooks and the calculator. All but a campaign's copy are public."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.models import Member
from nightledger.reference import book
from nightledger.reference.calculator.forms import CALCULATORS
from nightledger.reference.calculator.results import work_out
from pages.rates import limit
from rules.explanation import Refused
from rules.registry import RULESETS

CALCULATIONS = "300/minute"  # from one address, which a whole live game may share


@require_safe
def shelf(request: HttpRequest) -> HttpResponse:
    return render(request, "reference/shelf.html", {"rulesets": RULESETS.values()})


@require_safe
def rulebook(request: HttpRequest, key: str) -> HttpResponse:
    if key not in RULESETS:
        raise Http404
    return render(request, "reference/rulebook.html", {"book": book.public(key), "rulesets": RULESETS.values()})


@require_safe
def campaign_rules(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    return render(request, "reference/rulebook.html", {"book": book.of_campaign(campaign), "campaign": campaign})


@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    try:
        limit("calculator", request.META.get("REMOTE_ADDR"), CALCULATIONS)
    except Refused:
        return render(request, "429.html", status=429)
    target = request.GET.get("target", "")
    if target not in CALCULATORS:
        target = next(iter(CALCULATORS))
    form = CALCULATORS[target].from_query(request.GET.dict())
    # Swapping the form would lose what is being typed, so that happens only to show or clear a field's message.
    wants_result = request.headers.get("HX-Target") == "result"
    only_result = wants_result and form.is_valid()
    context = {
        "only_result": only_result,
        "target": target,
        "titles": {key: each.title for key, each in CALCULATORS.items()},
        "form": form,
        "result": work_out(form) if form.is_valid() else None,
        "address": request.build_absolute_uri(),
    }
    response = render(request, "reference/result.html" if only_result else "reference/calculator.html", context)
    response["Vary"] = "HX-Target"
    if wants_result and not only_result:
        response["HX-Retarget"], response["HX-Reselect"] = "#calculator", "#calculator > *"
    return response
