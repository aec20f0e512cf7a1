"""An entry's HTML, made when it is written.

It is built in Python, since restoring an archive renders a whole campaign's log. It holds no id and no address but
the rulebook's, and reads only the entry's own fields and the names of its `author` and `character`.
"""

from collections.abc import Mapping
from html import escape
from typing import Any

from pages import markdown
from pages.templatetags.pages import dice, steps, when
from scenes.models import Audience, Entry, EntryKind

BODY = '<div class="prose" dir="auto">'
OUTCOMES = {"messy": "messy critical", "bestial": "bestial failure", "fail": "failure", "total_fail": "total failure"}


def render(entry: Entry, ruleset: str) -> None:
    marks = "".join(f'<span class="badge">{mark}</span>' for mark in marks_of(entry))
    stamp = f"{marks}{when(entry.at)}"
    if entry.is_post:
        entry.html, entry.detailed_html = _post(entry, stamp), ""
        return
    words = f'<span dir="auto">{escape(entry.text)}</span>'
    line = f'<p>{f"<s>{words}</s>" if entry.struck else words} <span class="meta">{stamp}</span></p>'
    entry.html = line
    entry.detailed_html = line + _arithmetic(entry.detail, ruleset) if entry.detail else ""


def byline(entry: Entry) -> tuple[str, str]:
    """A post's heading, and the lesser words that follow it."""
    author = entry.author.name if entry.author else ""
    if entry.kind == EntryKind.SPEECH and entry.character:
        return entry.character.name, author
    if entry.kind == EntryKind.NARRATION:
        return "Narration", author
    if entry.kind == EntryKind.WHISPER:
        return author, f"whispers to {entry.heard_by or 'the storytellers'}"
    return author, "out of character"


def plain_text(entry: Entry) -> str:
    """A post's words without their Markdown, which was parsed when it was written."""
    return markdown.words_in(entry.html.partition(BODY)[2]) if entry.is_post else entry.text


def marks_of(entry: Entry) -> list[str]:
    marks = {
        "hidden from players": entry.audience == Audience.STAFF,
        "secret": entry.audience == Audience.CHOSEN and entry.kind != EntryKind.WHISPER,
        "typed in": entry.typed_in,
        "edited": entry.edited and not entry.deleted,
        "undone": entry.struck,
    }
    return [mark for mark, applies in marks.items() if applies]


def _post(entry: Entry, stamp: str) -> str:
    name, note = map(escape, byline(entry))
    body = '<p class="muted"><i>This post was deleted.</i></p>' if entry.deleted else markdown.render(entry.text)
    return (
        f'<p class="byline"><bdi>{name}</bdi> <span class="meta"><bdi>{note}</bdi> {stamp}</span></p>{BODY}{body}</div>'
    )


def _arithmetic(detail: Mapping[str, Any], ruleset: str) -> str:
    gist = dice(detail.get("dice", ())) or escape(detail.get("summary") or "The working")
    if outcome := detail.get("outcome"):
        gist = f'{gist} <span class="badge gilt">{escape(OUTCOMES.get(outcome, outcome))}</span>'
    prompts = "".join(f'<p class="prompt">{escape(prompt)}</p>' for prompt in detail.get("prompts", ()))
    return f"<details><summary>{gist}</summary>{steps(detail.get('steps', ()), ruleset)}</details>{prompts}"
