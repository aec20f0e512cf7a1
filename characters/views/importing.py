from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.gate import button_view, member_view
from campaigns.models import Campaign, Member
from characters.actions.importing import campaign_warnings, import_characters
from characters.forms.importing import ImportForm, UploadForm
from characters.importers import v5
from characters.importers.fitting import condition_of
from characters.importers.preview import Arrival, Preview
from characters.importers.reading import MOST_WARNINGS
from characters.models import FeatureKind
from characters.queries import schema
from pages import rates
from pages.responses import done
from rules.explanation import Refused

UPLOAD_RATE = "30/minute"
MOST_ROWS_SHOWN = 200


@partial(member_view, locks=False)
def upload(request: HttpRequest, member: Member) -> HttpResponse:
    """Reads a file and shows what it holds. Nothing is stored."""
    context = {"member": member, "takes_other_tools": member.campaign.ruleset == v5.RULESET}
    if request.method != "POST":
        return render(request, "characters/import.html", context | {"form": UploadForm(member)})
    rates.limit("import", member.user_id, UPLOAD_RATE)
    form = UploadForm(member, request.POST, request.FILES)
    if not form.is_valid():
        return render(request, "characters/import.html", context | {"form": form}, status=422)
    preview = form.cleaned_data["preview"]
    return render(request, "characters/import_preview.html", _shown(member, preview, form.cleaned_data["sealed"]))


@button_view
def confirm(request: HttpRequest, member: Member) -> HttpResponse:
    form = ImportForm(member, request.POST)
    if not form.is_valid():
        raise Refused("That preview is out of date, and nothing was imported. Choose the file again.")
    first, *others = import_characters(member, **form.arguments())
    if not others:
        return done(request, f"{first} is imported.", to=first.get_absolute_url())
    roster = f"{member.campaign.get_absolute_url()}characters/"
    return done(request, f"{len(others) + 1:,} characters are imported.", to=roster)


def _shown(member: Member, preview: Preview, sealed: str) -> dict[str, Any]:
    campaign, arrivals = member.campaign, preview.characters
    form = ImportForm(member, initial={"preview": sealed})
    context = {
        "member": member,
        "form": form,
        "source": preview.source,
        "count": len(arrivals),
        "warnings": [*preview.warnings, *islice(campaign_warnings(member, preview), MOST_WARNINGS)],
        "rows": [
            (each, campaign.rules.species[each.species].name, ", ".join(_unusual(campaign, each)))
            for each in arrivals[:MOST_ROWS_SHOWN]
        ],
    }
    if len(arrivals) > 1 or arrivals[0].player:
        form.fields["owner"].label = "Who gets the characters that have no player?"
        return context
    ratings = [(trait, arrivals[0].traits[key]) for key, trait in campaign.traits.items() if key in arrivals[0].traits]
    return context | {
        "condition": condition_of(campaign.rules, arrivals[0]),
        "ratings": [(trait, rating) for trait, rating in ratings if rating or trait.default],
        "lines": [
            (schema.heading_for(campaign, arrivals[0].species, kind), line)
            for kind in FeatureKind.values
            for line in arrivals[0].features
            if line.kind == kind
        ],
    }


def _unusual(campaign: Campaign, arrival: Arrival) -> Iterator[str]:
    for key, trait in campaign.traits.items():
        if (rating := arrival.traits.get(key, trait.default)) != trait.default:
            yield f"{trait.name} {rating}"
    yield from (campaign.rules.flags[flag].name for flag in arrival.flags)
    yield from (f"{pool.title()} {value}" for pool, value in arrival.pools.items())
