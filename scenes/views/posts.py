"""The composer, and what can be done to an entry."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.html import escape

from campaigns.gate import button_view, member_view
from campaigns.models import Member
from characters.access import visible_character
from pages.dialogs import dialog, show_dialog
from pages.forms import Confirm
from pages.parameters import whole_number
from pages.responses import done, from_htmx
from rules.explanation import Refused
from scenes import access
from scenes.actions import posts
from scenes.forms.posts import EditForm, WhisperForm
from scenes.models import EntryKind, Scene
from scenes.queries.rolls import rollable


@button_view
def post(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = access.find_scene(member, scene_id)
    try:
        posts.post(member, scene=scene, text=request.POST.get("text", ""), **_voice(request, member, scene))
    except Refused as refusal:
        if not from_htmx(request):
            raise
        return HttpResponse(escape(refusal.message), status=422)
    return done(request)


def _voice(request: HttpRequest, member: Member, scene: Scene) -> dict[str, Any]:
    voice = request.POST.get("voice", "")
    if character_id := whole_number(voice):
        for character in visible_character(member, character_id):
            return {"kind": EntryKind.SPEECH, "character": character}
    if voice != EntryKind.WHISPER:
        return {"kind": voice}
    form = WhisperForm(data=request.POST, people=_listeners(member, scene))
    if not form.is_valid():
        raise Refused(str(form.errors["recipients"][0]))
    return {"kind": voice, "recipients": list(set(form.cleaned_data["recipients"]) - {None})}


def _listeners(member: Member, scene: Scene) -> list[Member]:
    """Those in the scene come first."""
    people = access.readers(scene).exclude(pk=member.pk).only("name").order_by("name")
    here = set(scene.parts.filter(left=False).values_list("character__player", flat=True))
    return sorted(people, key=lambda each: each.pk not in here)


@member_view
def listeners(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    form = WhisperForm(people=_listeners(member, access.find_scene(member, scene_id)))
    return HttpResponse(form["recipients"].as_field_group())


@member_view
def composer_help(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    access.find_scene(member, scene_id)
    campaign = member.campaign
    context = {"member": member, "rules": campaign.rules, "traits": rollable(campaign).values()}
    return show_dialog(request, "scenes/help.html", context | {"title": "Writing and rolling"})


@member_view
def entry_menu(request: HttpRequest, member: Member, scene_id: int, entry_id: int) -> HttpResponse:
    scene = access.find_scene(member, scene_id)
    entry = access.find_entry(member, scene, entry_id)
    standing = entry.is_post and not entry.deleted
    context = {
        "title": entry.get_kind_display(),
        "entry": entry,
        "url": request.path,
        "link": request.build_absolute_uri(entry.get_absolute_url()),
        "may_edit": standing and entry.author_id == member.pk and not scene.closed_at,
        "may_delete": standing and (entry.author_id == member.pk or member.is_storyteller),
        "may_undo": member.is_storyteller and entry.ledger_entry and entry.ledger_entry.can_be_undone,
        "revisions": entry.revisions.select_related("replaced_by") if member.is_storyteller else (),
    }
    return show_dialog(request, "scenes/entry_menu.html", context)


@member_view
def edit_post(request: HttpRequest, member: Member, scene_id: int, entry_id: int) -> HttpResponse:
    entry = access.find_entry(member, access.find_scene(member, scene_id), entry_id)
    return dialog(
        request,
        EditForm,
        lambda typed: posts.edit_post(member, entry=entry, **typed),
        title="Edit your post",
        intro="It will be marked as edited, and the storytellers can read what it said before.",
        submit="Save",
        initial={"text": entry.text},
    )


@member_view
def delete_post(request: HttpRequest, member: Member, scene_id: int, entry_id: int) -> HttpResponse:
    entry = access.find_entry(member, access.find_scene(member, scene_id), entry_id)
    return dialog(
        request,
        Confirm,
        lambda _: posts.delete_post(member, entry=entry),
        title="Delete this post",
        intro="The log will say that a post was deleted, and the storytellers can still read it.",
        submit="Delete",
        danger=True,
    )
