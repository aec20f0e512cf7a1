"""Saying things in the table's scene, and reading it back as someone."""

import re

from campaigns.locking import locked
from combat.actions.harm import suffer
from scenes.actions import posts
from scenes.models import Entry, Scene
from scenes.rendering import render

HTMX = {"HX-Request": "true"}


def say(table, member, text, character=None, kind=None, **more):
    kind = kind or ("speech" if character else "aside")
    return posts.post(member, scene=table.scene, kind=kind, text=text, character=character, **more)[-1]


def befall(table, character, **event):
    with locked(table.campaign.pk):
        character.refresh_from_db()
        return suffer(table.st, character, event, scene=table.scene, cause="Fate", public="It happens.")


def fill(table, count):
    scene = Scene.objects.get(pk=table.scene.pk)
    numbers = range(scene.seq + 1, scene.seq + count + 1)
    entries = [Entry(scene=scene, seq=n, changed=n, kind="aside", author=table.bob, text=f"No. {n}") for n in numbers]
    for entry in entries:
        render(entry, table.campaign.ruleset)
    Entry.objects.bulk_create(entries)
    Scene.objects.filter(pk=scene.pk).update(seq=numbers[-1])


def texts(scene):
    return list(scene.entries.order_by("seq").values_list("text", flat=True))


def seqs(html):
    return [int(seq) for seq in re.findall(r'<li id="e(\d+)"', html)]


def body(response):
    assert response.status_code == 200
    return (b"".join(response.streaming_content) if response.streaming else response.content).decode()


def every_view(client, scene):
    """Each way there is of reading a scene, as text."""
    ways = ("", "?after=0", "?before=999999", "?from=0", "?at=0", "?show=mechanics", "log.md", "log.html", "../")
    url = scene.get_absolute_url()
    return {way: body(client.get(f"/c/{scene.campaign_id}/scenes/" if way == "../" else url + way)) for way in ways}


def where(word, views):
    return {way for way, text in views.items() if word in text}
