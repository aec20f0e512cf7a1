from dataclasses import dataclass
from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.gate import member_view
from campaigns.models import Member
from characters.models import Character
from nightledger.search import finding
from nightledger.search.snippets import snippet
from pages import markdown
from pages.paging import Page
from scenes.models import Entry, Scene
from scenes.rendering import plain_text

LONGEST_QUERY = 200
PAGE_SIZE = 20
GLANCE_SIZE = 5


@dataclass(frozen=True)
class Result:
    url: str
    heading: str
    text: str
    note: str = ""
    at: datetime | None = None
    struck: bool = False


def _character(character: Character, words: list[str]) -> Result:
    description = markdown.words_in(markdown.render(character.description))
    return Result(character.get_absolute_url(), snippet(character.name, words), snippet(description, words))


def _scene(scene: Scene, words: list[str]) -> Result:
    return Result(
        scene.get_absolute_url(), snippet(scene.title, words), snippet(scene.place, words), at=scene.opened_at
    )


def _entry(entry: Entry, words: list[str]) -> Result:
    note = " · ".join(str(part) for part in (entry.character or entry.author, entry.get_kind_display()) if part)
    return Result(
        entry.get_absolute_url(), entry.scene.title, snippet(plain_text(entry), words), note, entry.at, entry.struck
    )


SECTIONS: dict[str, tuple[str, Any, Any, int]] = {
    "characters": ("Characters", finding.characters, _character, GLANCE_SIZE),
    "scenes": ("Scenes", finding.scenes, _scene, GLANCE_SIZE),
    "entries": ("In the logs", finding.entries, _entry, PAGE_SIZE),
}


class SearchForm(forms.Form):
    q = forms.CharField(
        label="Words to find",
        help_text="Finds whatever holds all of these whole words, newest first. Capitals and accents do not matter.",
        max_length=LONGEST_QUERY,
        required=False,
        widget=forms.SearchInput({"autofocus": True}),
    )


class Place(forms.Form):
    """Where "Show more" carries on from."""

    only = forms.ChoiceField(choices=[(key, key) for key in SECTIONS])
    before = forms.IntegerField(min_value=1, max_value=finding.NEWEST)


@require_safe
@member_view
def search(request: HttpRequest, member: Member) -> HttpResponse:
    form, place = SearchForm(request.GET), Place(request.GET)
    query = form.cleaned_data["q"] if form.is_valid() else ""
    words = finding.words_of(query)
    sections = []
    for key, (title, find, describe, size) in SECTIONS.items():
        if not place.is_valid():
            found = find(member, words, size=size)
        elif place.cleaned_data["only"] == key:
            found = find(member, words, size=PAGE_SIZE, before=place.cleaned_data["before"])
        else:
            continue
        if found.rows:
            onward = f"{request.path}?{urlencode({'q': query, 'only': key, 'before': found.rows[-1].pk})}"
            sections.append((key, title, Page([describe(row, words) for row in found.rows], onward * found.more)))
    return render(request, "search/search.html", {"form": form, "query": query, "sections": sections})
