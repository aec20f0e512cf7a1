import io
from zipfile import Path

from PIL import Image

from characters.actions.portraits import SIZE, store_portrait
from characters.models import Character
from nightledger.transfer.format import MEGABYTE
from rules.explanation import Refused


def restore_portrait(character: Character, archive: Path, name: str) -> None:
    """Kept byte for byte, since encoding it again at each move would blur it. It must be one that this site makes."""
    try:
        with (archive / name).open("rb") as file:
            picture = file.read(MEGABYTE)
        with Image.open(io.BytesIO(picture), formats=["WEBP"]) as opened:
            if opened.size != SIZE:
                raise ValueError
            opened.load()
    except (OSError, ValueError, Image.DecompressionBombError):
        raise Refused(f"The portrait of {character} is missing from the archive, or damaged.") from None
    store_portrait(character, picture)
