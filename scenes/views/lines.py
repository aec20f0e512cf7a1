"""Stringing stored entries together. A template's loop would cost more than the rest of the page."""

from collections.abc import Iterable

from django.utils.safestring import SafeString, mark_safe

from scenes.queries.log import Line


def strung(lines: Iterable[Line], scene_url: str, *, read_to: int = 0, more_unread: bool = False) -> SafeString:
    """With `read_to`, the first entry past it that someone else wrote is marked as where the unread begin."""
    words = f'<a href="?at={read_to + 1}">More above: go to where you left off</a>' if more_unread else "New"
    items = []
    for line in lines:
        first_unread = 0 < read_to < line.seq and not line.mine
        if first_unread:
            read_to = 0
        url = f"{scene_url}entries/{line.id}/"
        reroll = _opener(f"{url}reroll/", 'class="button reroll"', "Re-roll") if line.mine and line.may_reroll else ""
        menu = _opener(url, 'class="entry-menu" aria-label="Options for this entry"', "")
        mark = f'<p class="unread">{words}</p>' if first_unread else ""
        items.append(f'<li id="e{line.seq}" class="{line.kind}">{mark}<div>{line.html}{reroll}{menu}</div></li>')
    return mark_safe("".join(items))


def _opener(url: str, attributes: str, label: str) -> str:
    return f'<a {attributes} href="{url}" hx-get="{url}" hx-target="#dialog">{label}</a>'
