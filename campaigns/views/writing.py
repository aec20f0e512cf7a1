from typing import Any

from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaigns.access import visible_lore
from campaigns.actions import writing
from campaigns.forms.writing import AnnouncementForm, LoreForm
from campaigns.gate import member_view, storyteller_view
from campaigns.models import Announcement, LorePage, Member
from pages.dialogs import dialog
from pages.forms import Confirm
from pages.paging import paged
from pages.responses import done

ANNOUNCEMENTS_PER_PAGE = 10


@member_view
def announcements(request: HttpRequest, member: Member) -> HttpResponse:
    page = paged(request, member.campaign.announcements.select_related("by"), size=ANNOUNCEMENTS_PER_PAGE)
    return render(request, "campaigns/announcements.html", {"page": page})


@storyteller_view
def announce(request: HttpRequest, member: Member) -> HttpResponse:
    def post(answers: dict[str, Any]) -> HttpResponse:
        writing.post_announcement(member, **answers)
        return done(request, "Everyone has been told.")

    return dialog(request, AnnouncementForm, post, title="An announcement", submit="Tell everyone")


@storyteller_view
def edit_announcement(request: HttpRequest, member: Member, announcement_id: int) -> HttpResponse:
    announcement = get_object_or_404(member.campaign.announcements, pk=announcement_id)
    return dialog(
        request,
        AnnouncementForm,
        lambda answers: writing.edit_announcement(member, announcement=announcement, **answers),
        title="Edit the announcement",
        submit="Save",
        template="campaigns/removable.html",
        context={"removable": announcement},
        initial=model_to_dict(announcement),
    )


@storyteller_view
def remove_announcement(request: HttpRequest, member: Member, announcement_id: int) -> HttpResponse:
    announcement = get_object_or_404(member.campaign.announcements, pk=announcement_id)
    return _remove(request, member, announcement, "campaigns:announcements")


@member_view
def lore(request: HttpRequest, member: Member) -> HttpResponse:
    page = paged(request, visible_lore(member).defer("text"), ("title", "id"))
    return render(request, "campaigns/lore.html", {"page": page})


@member_view
def lore_page(request: HttpRequest, member: Member, page_id: int) -> HttpResponse:
    page = get_object_or_404(visible_lore(member).select_related("edited_by"), pk=page_id)
    return render(request, "campaigns/lore_page.html", {"page": page})


@storyteller_view
def edit_lore(request: HttpRequest, member: Member, page_id: int | None = None) -> HttpResponse:
    page = None if page_id is None else get_object_or_404(visible_lore(member), pk=page_id)

    def save(answers: dict[str, Any]) -> HttpResponse:
        return done(request, to=writing.save_lore(member, page=page, **answers).get_absolute_url())

    return dialog(
        request,
        LoreForm,
        save,
        title="Edit the page" if page else "A new page",
        submit="Save",
        template="campaigns/edit_lore.html",
        context={"removable": page},
        initial=model_to_dict(page) | {"version": page.version} if page else {},
    )


@storyteller_view
def remove_lore(request: HttpRequest, member: Member, page_id: int) -> HttpResponse:
    return _remove(request, member, get_object_or_404(visible_lore(member), pk=page_id), "campaigns:lore")


def _remove(request: HttpRequest, member: Member, written: Announcement | LorePage, then: str) -> HttpResponse:
    def remove(_: dict[str, Any]) -> HttpResponse:
        writing.remove_writing(member, writing=written)
        return done(request, "Deleted.", to=reverse(then, args=[member.campaign_id]))

    intro = f"“{written}” will be gone for good."
    return dialog(request, Confirm, remove, title="Delete it?", intro=intro, submit="Delete it", danger=True)
