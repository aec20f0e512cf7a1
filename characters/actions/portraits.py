"""Portraits. What is stored is always Pillow's own work, so nothing else in an upload survives."""

import io
import secrets
from functools import partial
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from PIL import Image, ImageOps

from campaigns.locking import action
from campaigns.models import Member
from characters import access
from characters.actions.history import log_change
from characters.models import Character
from rules.explanation import Refused

LARGEST_UPLOAD_MB = 15
MOST_MEGAPIXELS = 52  # a phone's camera at its full 50
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
SIZE = (480, 600)


def encode_portrait(upload: IO[bytes]) -> bytes:
    """Slow, so call it before taking the campaign's lock."""
    if upload.seek(0, io.SEEK_END) > LARGEST_UPLOAD_MB * 2**20:
        raise Refused(f"That file is larger than {LARGEST_UPLOAD_MB} MB.", field="portrait")
    too_many = Refused(f"That picture has more than {MOST_MEGAPIXELS} megapixels.", field="portrait")
    encoded = io.BytesIO()
    try:
        with Image.open(upload, formats=FORMATS) as picture:
            if picture.width * picture.height > MOST_MEGAPIXELS * 10**6:
                raise too_many
            picture.draft("RGB", (max(SIZE), max(SIZE)))
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
            # Faces are usually above the middle.
            ImageOps.fit(upright, SIZE, centering=(0.5, 0.3)).save(encoded, "WEBP", quality=82)
    except Image.DecompressionBombError:
        raise too_many from None
    except (OSError, ValueError, SyntaxError):
        raise Refused("That is not a JPEG, PNG, WebP or GIF picture that can be read.", field="portrait") from None
    return encoded.getvalue()


@action
def set_portrait(actor: Member, *, character: Character, encoded: bytes | None) -> None:
    """`encoded` comes from `encode_portrait`. None takes the portrait away."""
    access.require_editor(actor, character)
    discard_file(character.portrait.name)
    if encoded:
        store_portrait(character, encoded)
    else:
        character.portrait = ""
        character.save(update_fields=["portrait"])
    log_change(actor, character, "Portrait")


def store_portrait(character: Character, encoded: bytes) -> None:
    character.portrait.save(f"{secrets.token_hex(12)}.webp", ContentFile(encoded), save=False)
    character.save(update_fields=["portrait"])


def discard_file(name: str | None) -> None:
    if name:
        transaction.on_commit(partial(default_storage.delete, name), robust=True)
