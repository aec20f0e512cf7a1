"""Naming a file that the browser saves."""

from django.utils.http import content_disposition_header
from django.utils.text import slugify


def file_stem(name: str, otherwise: str) -> str:
    """A name may be nothing but emoji or punctuation."""
    return slugify(name, allow_unicode=True) or otherwise


def saved_as(file_name: str) -> dict[str, str]:
    return {"Content-Disposition": content_disposition_header(True, file_name) or ""}
