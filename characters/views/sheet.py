"""Reading a character: the sheet, its printed form, its history and its portrait."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.gate import member_view
from campaigns.models import Member
from characters import access
from characters.models import Character, Comment
from characters.queries.health import health_of
from characters.views.layout import Layout
from characters.views.lines import ledger_lines
from pages.paging import paged

LEDGER_PAGE = 8
THREAD_PAGE = 20
LATEST_COMMENTS = 3


@member_view
def sheet(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_character(member, character_id)
    if not access.may_see_sheet(member, character):
        context = {"character": character, "rough": health_of(member.campaign, character).rough}
        return render(request, "characters/stranger.html", context)
    layout = Layout(member, character, editing="edit" in request.GET)
    page = paged(request, character.ledger.select_related("by"), size=LEDGER_PAGE)
    return render(
        request,
        "characters/sheet.html",
        {
            "member": member,
            "character": character,
            "sheet": layout,
            "page": page,
            "ledger": ledger_lines(member.campaign, page, may_undo=member.is_storyteller and layout.can_edit),
            "comments": _latest_comments(character) if layout.is_editor and layout.unapproved else [],
        },
    )


@member_view
def printable(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_character(member, character_id)
    if not access.may_see_sheet(member, character):
        raise Http404
    context = {"member": member, "character": character, "sheet": Layout(member, character, on_paper=True)}
    return render(request, "characters/print.html", context)


@member_view
def history(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.find_editable(member, character_id)
    return render(
        request,
        "characters/history.html",
        {
            "character": character,
            "sheet": Layout(member, character),
            "changes": paged(request, character.changes.select_related("by"), size=THREAD_PAGE),
            "comments": paged(request, character.comments.select_related("by"), size=THREAD_PAGE, parameter="said"),
        },
    )


@member_view
def portrait(request: HttpRequest, member: Member, character_id: int) -> FileResponse:
    picture = access.find_character(member, character_id).portrait
    if not picture or not picture.storage.exists(picture.name or ""):
        raise Http404
    headers = {"Cache-Control": "private, max-age=604800"}
    return FileResponse(picture.open("rb"), content_type="image/webp", headers=headers)


def _latest_comments(character: Character) -> list[Comment]:
    """While the sheet is under discussion. The whole thread is in its history."""
    return list(character.comments.exclude(text="").select_related("by").order_by("-id")[:LATEST_COMMENTS])[::-1]
