"""A scene as a file to keep, holding what one member may read. Each comes in pieces, so that any length streams."""

import re
from collections.abc import Iterator

from django.conf import settings
from django.template.loader import render_to_string

from campaigns.models import Member
from scenes.models import Entry
from scenes.queries.log import Log, shows_detail
from scenes.rendering import byline, marks_of

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&]")
_ENTRIES_GO_HERE = "<!-- entries -->"


def as_markdown(log: Log) -> Iterator[str]:
    scene = log.scene
    yield f"# {_plain(scene.title)}\n\n"
    if scene.place:
        yield f"*{_plain(scene.place)}*\n\n"
    if scene.content_notes:
        yield f"Content notes: {_plain(scene.content_notes)}\n\n"
    for entries in log.whole():
        yield "".join(_paragraph(log.member, entry) for entry in entries)


def as_html(log: Log) -> Iterator[str]:
    head, tail = render_to_string("scenes/transcript.html", {"scene": log.scene}).split(_ENTRIES_GO_HERE)
    yield head
    rulebook = f'<a href="{settings.SITE_URL}/rules/'
    for entries in log.whole():
        yield "".join(
            f'<li id="e{entry.seq}" class="{entry.kind}">'
            f"{entry.detailed_html if shows_detail(log.member, entry) else entry.html}</li>\n"
            for entry in entries
        ).replace('<a href="/rules/', rulebook)
    yield tail


def _paragraph(member: Member, entry: Entry) -> str:
    stamp = ", ".join([*marks_of(entry), f"{entry.at:%Y-%m-%d %H:%M} UTC"])
    if entry.is_post:
        name, note = map(_plain, byline(entry))
        # Quoted, so that no post can pass for other entries; and HTML stays text, as it did on the site.
        text = "*This post was deleted.*" if entry.deleted else entry.text.replace("<", "&lt;")
        quoted = "\n".join(f"> {line}".rstrip() for line in text.splitlines())
        return f"**{name}** ({note}, {stamp})\n\n{quoted}\n\n"
    lines = [f"- {_plain(entry.text)} ({stamp})"]
    if entry.detail and shows_detail(member, entry):
        if rolled := entry.detail.get("dice"):
            lines.append("  - Dice: " + ", ".join(f"{die['face']} {die['kind']}".strip() for die in rolled))
        lines += [f"  - {_plain(text)}" for text, _ in entry.detail.get("steps", ())]
    return "\n".join(lines) + "\n\n"


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
