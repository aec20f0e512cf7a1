"""Tags for every template. They build HTML in Python because they run in long loops."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any
from uuid import uuid4

from django.template import Context, Library
from django.utils.html import conditional_escape as escape
from django.utils.safestring import SafeString, mark_safe

from pages import markdown
from pages.links import rule_url
from rules.condition import Track
from rules.explanation import Step
from rules.rolls import Die

register = Library()
# Descriptions, notes and lore are read far more often than written. The key is the text, so none goes stale.
prose = lru_cache(maxsize=256)(markdown.render)
register.filter("markdown", prose)

MOST_DRAWN = 100  # a restored archive can hold any number
CAMPAIGN_TABS = ("scenes", "characters", "lore", "memorial", "rules", "search", "members")
TAB_NAMES = {"": "Overview", "rules": "Our rules"}  # the site has a Home and Rules of its own


def _repeat(html: str, times: int) -> str:
    return html * min(times, MOST_DRAWN)


def _hidden(name: str, value: Any) -> str:
    return f'<input type="hidden" name="{name}" value="{escape(value)}">'


@register.simple_tag(takes_context=True)
def form_keys(context: Context) -> SafeString:
    """The CSRF token, and a key by which an action knows a form that is sent twice."""
    return mark_safe(
        _hidden("csrfmiddlewaretoken", context.get("csrf_token", "")) + _hidden("request_key", uuid4().hex)
    )


@register.simple_tag(takes_context=True)
def button(context: Context, url: str, label: str, /, style: str = "", **values: object) -> SafeString:
    url = escape(url)
    fields = form_keys(context) + "".join(_hidden(name, value) for name, value in values.items())
    return mark_safe(
        f'<form class="tap" method="post" action="{url}" hx-post="{url}" hx-target="this" hx-swap="none">{fields}'
        f'<button class="button {escape(style)}">{escape(label)}</button></form>'
    )


@register.simple_tag
def opener(url: str, label: str, style: str = "") -> SafeString:
    url = escape(url)
    return mark_safe(
        f'<a class="button {escape(style)}" href="{url}" hx-get="{url}" hx-target="#dialog" hx-swap="innerHTML" '
        f'aria-haspopup="dialog">{escape(label)}</a>'
    )


@register.simple_tag
def dots(value: int, highest: int = 5) -> SafeString:
    drawn = _repeat("<b></b>", value) + _repeat("<i></i>", highest - value)
    return mark_safe(f'<span class="dots" role="img" aria-label="{value:d} of {highest:d}">{drawn}</span>')


@register.simple_tag
def track(shown: Track) -> SafeString:
    wounds = [(mark, count) for mark, count in shown.wounds if count]
    boxes = "".join(
        _repeat(f'<b title="{escape(mark.name)}" data-sign="{escape(mark.sign)}"></b>', count) for mark, count in wounds
    )
    words = ", ".join([f"{shown.left} of {shown.size} left", *(f"{n} {mark.name.lower()}" for mark, n in wounds)])
    return mark_safe(
        f'<span class="track" role="img" aria-label="{escape(shown.name)}: {escape(words)}">'
        f"{boxes}{_repeat('<i></i>', shown.left)}</span>"
    )


@register.simple_tag
def steps(lines: Iterable[Step | Sequence[str]], ruleset: str) -> SafeString:
    items = []
    for line in lines:
        text, rule = (line.text, line.rule) if isinstance(line, Step) else line
        words = escape(text)
        items.append(
            f'<li><a href="{escape(rule_url(ruleset, rule))}">{words}</a></li>' if rule else f"<li>{words}</li>"
        )
    return mark_safe(f'<ol class="steps">{"".join(items)}</ol>' if items else "")


@register.simple_tag
def dice(rolled: Iterable[Die | Mapping[str, Any]]) -> SafeString:
    """`Die` objects, or the same as they are stored in JSON."""
    drawn, words = [], []
    for each in rolled:
        die = asdict(each) if isinstance(each, Die) else each
        face, notes = (
            escape(die["face"]),
            escape(f"{die.get('kind', '')} {'success' * bool(die.get('success'))}".strip()),
        )
        drawn.append(f'<b class="{notes}">{face}</b>')
        words.append(f"{face} ({notes})" if notes else face)
    label = ", ".join(words)
    return mark_safe(
        f'<span class="dice" role="img" aria-label="Dice: {label}">{"".join(drawn)}</span>' if drawn else ""
    )


@register.simple_tag
def when(moment: datetime | float | None, *, dated: bool = False) -> SafeString:
    """Written in UTC, so that it can be stored. site.js shows it in the reader's zone.

    There, today's date is left out unless it is `dated`, as a record should be.
    """
    if isinstance(moment, int | float):
        moment = datetime.fromtimestamp(moment, UTC)
    if not moment:
        return mark_safe("")
    utc = moment.astimezone(UTC)
    attributes = f'datetime="{utc:%Y-%m-%dT%H:%M:%S}Z"{" data-dated" * dated}'
    return mark_safe(f"<time {attributes}>{utc.day} {utc:%b %Y, %H:%M} UTC</time>")


@register.filter
def duration(seconds: float) -> str:
    """The two largest units, rounded up to a minute so that a wait never reads as over."""
    days, minutes = divmod(max(0, int(-(-seconds // 60))), 24 * 60)
    hours, minutes = divmod(minutes, 60)
    units = [(days, "day" if days == 1 else "days"), (hours, "h")] if days else [(hours, "h"), (minutes, "min")]
    return " ".join(f"{count} {unit}" for count, unit in units if count) or "0 min"


@register.simple_tag
def campaign_tabs(member: Any, path: str) -> SafeString:
    home = f"/c/{member.campaign_id}/"
    here = path.removeprefix(home).partition("/")[0]
    field = ["field"] if member.campaign.rules.played_live else []
    tabs = ["", *field, *CAMPAIGN_TABS, *(["settings"] if member.is_storyteller else [])]
    current = ' aria-current="page"'
    return mark_safe(
        "".join(
            f'<a href="{home}{tab and tab + "/"}"{current * (tab == here)}>{TAB_NAMES.get(tab) or tab.title()}</a>'
            for tab in tabs
        )
    )
