"""One person's data as a zip: their account, their sheets, and the scenes that they can see."""

import json
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.utils.text import slugify

from accounts.models import User
from campaigns.models import Member
from characters.models import Character
from characters.queries.exporting import character_file
from nightledger.transfer.packing import Progress
from scenes.access import visible_scenes
from scenes.queries.log import Log
from scenes.transcripts import as_markdown


def pack_own_data(user: User, target: IO[bytes], progress: Progress) -> None:
    members = list(user.members.select_related("campaign").order_by("id"))
    # Someone who has left keeps their characters, but no longer reads the campaign's scenes.
    logs = [Log(member, scene) for member in members if member.is_active for scene in visible_scenes(member)]
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        _write(archive, "account.json", _account(user, members))
        for member in members:
            for character in member.characters.all():
                _write_character(archive, member, character)
        for done, log in enumerate(logs):
            name = f"{_named(log.member.campaign)}/scenes/{_named(log.scene)}.md"
            with archive.open(name, "w", force_zip64=True) as file:
                for piece in as_markdown(log):
                    file.write(piece.encode())
            progress(done, len(logs))


def _account(user: User, members: list[Member]) -> dict[str, Any]:
    return {
        "name": user.username,
        "email": user.email,
        "time_zone": user.time_zone,
        "joined": user.date_joined,
        "campaigns": [
            {"name": each.campaign.name, "role": each.role, "lines": each.lines, "veils": each.veils}
            for each in members
        ],
        "notices": list(user.notices.order_by("id").values("at", "text")),
    }


def _write_character(archive: ZipFile, member: Member, character: Character) -> None:
    stem = f"{_named(member.campaign)}/characters/{_named(character)}"
    # A removed storyteller is owed their own sheet, and no longer the storytellers' notes on it.
    reader = member if member.is_active else Member(pk=member.pk, campaign=member.campaign)
    _write(archive, f"{stem}.json", character_file(reader, character))
    history = {
        "ledger": list(character.ledger.order_by("id").values("at", "cause", "reason", "summary", "steps", "struck")),
        "experience": list(character.experience_entries.order_by("id").values("at", "amount", "reason")),
    }
    _write(archive, f"{stem}.history.json", history)
    if character.portrait and character.portrait.storage.exists(character.portrait.name or ""):
        with character.portrait.open("rb") as picture:
            archive.writestr(f"{stem}.webp", picture.read())


def _write(archive: ZipFile, name: str, content: dict[str, Any]) -> None:
    archive.writestr(name, json.dumps(content, cls=DjangoJSONEncoder, indent=2, ensure_ascii=False))


def _named(record: Any) -> str:
    return f"{record.pk}-{slugify(record)}"
