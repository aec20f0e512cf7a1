"""Editing a sheet in place: a tap on a dot, or a dialog for anything typed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from campaigns.gate import button_view, member_view
from campaigns.models import Member
from characters import access
from characters.actions import editing, features, portraits
from characters.actions.history import Outdated
from characters.forms import sheet as forms
from characters.models import Character
from characters.queries import schema
from characters.queries.health import health_of
from pages.dialogs import dialog
from pages.rates import limit
from pages.responses import done
from rules.explanation import Refused

PORTRAIT_RATE = "30/hour"


@button_view
def rate(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)
    form = forms.RatingForm(request.POST)
    if not form.is_valid():
        raise Refused("That is not a rating that this sheet can take.")
    set_rating = editing.set_pool if form.cleaned_data.pop("sort") == "pool" else editing.set_trait
    set_rating(member, character=character, **form.cleaned_data)
    return done(request)


@member_view
def details(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)
    fields = forms.detail_fields(member, character, traits_open=_shows_traits(request, member, character))
    return _edit_sheet(request, member, character, fields, title="Who they are")


@member_view
def notes(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)
    readers = "storytellers and narrators" if character.is_npc else "the player and the storytellers"
    intro = f"Only {readers} can read these, even where sheets are open."
    return _edit_sheet(
        request, member, character, forms.note_field("notes", "Notes"), title="Private notes", intro=intro
    )


@member_view
def storyteller_notes(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)
    if not member.is_storyteller:
        raise PermissionDenied("These notes are for the campaign's storytellers.")
    fields = forms.note_field("storyteller_notes", "Notes")
    return _edit_sheet(request, member, character, fields, title="Storytellers’ notes", intro="No player sees these.")


@member_view
def flags(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)
    intro = "The site applies these by itself."
    return _edit_sheet(
        request, member, character, forms.flag_fields(member, character), title="Rules merits", intro=intro
    )


@member_view
def weapons(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)
    fields = forms.weapon_fields(member, list(character.weapons.values_list("pk", flat=True)))
    intro = "From the campaign’s list. Nobody needs to choose bare hands."
    return _edit_sheet(request, member, character, fields, title="Weapons", intro=intro)


@member_view
def add_feature(request: HttpRequest, member: Member, character_id: int, kind: str) -> HttpResponse:
    character = access.find_editable(member, character_id)
    form = _bound(request, forms.feature_fields(kind), {"name": "", "dots": 1, "notes": ""})

    def add(_: dict[str, Any]) -> None:
        features.add_feature(member, character=character, kind=kind, **form.changes)

    heading = schema.heading_for(member.campaign, character.species, kind)
    return dialog(request, lambda **_: form, add, title=f"Add to {heading}", submit="Add")


@member_view
def edit_feature(request: HttpRequest, member: Member, character_id: int, feature_id: int) -> HttpResponse:
    feature = access.find_feature(member, character_id, feature_id)
    whole = feature.is_gear or _shows_traits(request, member, feature.character)
    fields = forms.feature_fields(feature.kind, only_notes=not whole, dots=feature.dots)
    return _edit(
        request,
        _bound(request, fields, features.values_of(feature)),
        partial(features.edit_feature, member, feature=feature),
        title=feature.name,
        template="characters/removable.html",
        context={"remove_url": f"{request.path}remove/" if whole else ""},
    )


@button_view
def remove_feature(request: HttpRequest, member: Member, character_id: int, feature_id: int) -> HttpResponse:
    feature = access.find_feature(member, character_id, feature_id)
    features.remove_feature(member, feature=feature)
    return done(request, f"{feature.name} is off the sheet.")


@partial(member_view, locks=False)
def change_portrait(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)

    def save(data: dict[str, Any]) -> None:
        limit("portrait", member.user_id, PORTRAIT_RATE)
        portraits.set_portrait(member, character=character, encoded=portraits.encode_portrait(data["portrait"]))

    return dialog(
        request,
        forms.PortraitForm,
        save,
        title="Portrait",
        submit="Upload",
        template="characters/removable.html",
        context={"remove_url": f"{character.get_absolute_url()}portrait/remove/" if character.portrait else ""},
    )


@button_view
def remove_portrait(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    portraits.set_portrait(member, character=access.find_editable(member, character_id), encoded=None)
    return done(request)


def _shows_traits(request: HttpRequest, member: Member, character: Character) -> bool:
    """A form that opened before the traits were locked keeps its name field, so that the refusal is heard."""
    return "name" in request.POST or not access.why_traits_locked(member, health_of(member.campaign, character))


def _bound(request: HttpRequest, fields: dict[str, Any], current: dict[str, Any]) -> forms.SeenForm:
    return forms.SeenForm(fields, current, data=request.POST if request.method == "POST" else None)


def _edit_sheet(
    request: HttpRequest, member: Member, character: Character, fields: dict[str, Any], **words: Any
) -> HttpResponse:
    form = _bound(request, fields, editing.values_of(character))
    return _edit(request, form, partial(editing.edit_sheet, member, character=character), **words)


def _edit(request: HttpRequest, form: forms.SeenForm, save: Callable[..., None], **words: Any) -> HttpResponse:
    def act(_: dict[str, Any]) -> None:
        try:
            save(changes=form.changes, seen=form.seen)
        except Outdated as clash:
            form.catch_up(clash.field)
            raise

    return dialog(request, lambda **_: form, act, submit="Save", **words)
