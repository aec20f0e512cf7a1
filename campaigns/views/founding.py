from typing import Any
from uuid import uuid4

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.text import slugify

from accounts.models import RequestKey
from campaigns.actions.founding import found_campaign
from campaigns.forms.campaign import NewCampaign
from campaigns.models import DeathPolicy
from pages.dialogs import dialog
from pages.rates import limit
from pages.responses import done, signed_in
from rules.registry import RULESETS

FOUNDING_RATE = "20/hour"


@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)

    @transaction.atomic
    def found(answers: dict[str, Any]) -> HttpResponse:
        key = slugify(request.POST.get("request_key", ""))[:64] or uuid4().hex
        sent, is_new = RequestKey.objects.get_or_create(user=user, key=f"founding {key}")
        if is_new:
            limit("founding", user.pk, FOUNDING_RATE)
            sent.reply = {"to": found_campaign(user, **answers).campaign.get_absolute_url()}
            sent.save()
        return done(request, to=(sent.reply or {})["to"])

    first = next(iter(RULESETS.values()))
    usual = {key: DeathPolicy(rules.death_policy) for key, rules in RULESETS.items()}
    return dialog(
        request,
        NewCampaign,
        found,
        title="A new campaign",
        intro="You will be its head storyteller.",
        submit="Create the campaign",
        template="campaigns/new.html",
        context={"policies": {key: {"key": policy.value, "name": policy.label} for key, policy in usual.items()}},
        initial={
            "ruleset": first.key,
            "death_policy": first.death_policy,
            "zone": timezone.get_current_timezone_name(),
        },
    )
