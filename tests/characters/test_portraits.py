import io
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from characters.actions.portraits import LARGEST_UPLOAD_MB, encode_portrait, set_portrait
from rules.explanation import Refused
from tests.factories import CharacterFactory


def picture(size=(300, 200), kind="JPEG", mode="RGB", **options):
    saved = io.BytesIO()
    Image.new(mode, size).save(saved, kind, **options)
    return saved.getvalue()


@pytest.fixture(autouse=True)
def _own_media(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def test_an_upload_is_encoded_afresh_and_loses_its_metadata(table, visit):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "WHERE-I-LIVE"
    upload = SimpleUploadedFile("me.jpg", picture(exif=exif) + b"<script>")
    visit(table.ann).post(f"{table.vera.get_absolute_url()}portrait/change/", {"portrait": upload})
    table.vera.refresh_from_db()
    served = visit(table.bob).get(table.vera.portrait_url).getvalue()
    stored = Image.open(io.BytesIO(served))
    assert (stored.format, stored.size) == ("WEBP", (480, 600))
    assert (b"WHERE-I-LIVE" in served, b"<script>" in served) == (False, False)


@pytest.mark.parametrize(
    ("make", "refusal"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (lambda: picture(kind="TIFF"), "not a JPEG"),
        (lambda: picture(kind="PNG")[:80], "not a JPEG"),
        (lambda: picture((8000, 8000), "PNG", "1"), "megapixels"),
        (lambda: bytes(LARGEST_UPLOAD_MB * 2**20 + 1), "larger than"),
    ],
)
def test_what_is_not_a_reasonable_picture_is_refused(make, refusal):
    with pytest.raises(Refused, match=refusal):
        encode_portrait(io.BytesIO(make()))


def test_a_hidden_npcs_portrait_is_served_to_those_who_know_of_them(table, visit):
    watcher = CharacterFactory(campaign=table.campaign, hidden=True)
    set_portrait(table.st, character=watcher, encoded=encode_portrait(io.BytesIO(picture())))
    served = [visit(member).get(watcher.portrait_url) for member in (table.narrator, table.bob)]
    assert [response.getvalue().startswith(b"RIFF") for response in served] == [True, False]


def test_a_replaced_portrait_leaves_no_file(table, tmp_path, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        for _ in range(2):
            set_portrait(table.ann, character=table.vera, encoded=encode_portrait(io.BytesIO(picture())))
    assert list(tmp_path.glob("portraits/*")) == [Path(table.vera.portrait.path)]
