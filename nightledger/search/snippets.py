"""The part of a text in which the words were found, as safe HTML."""

import re
import unicodedata
from collections.abc import Sequence

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

LEAD = 60
LENGTH = 240
WORD = r"[^\W_]"

# One letter for one, so that a place in the folded text is the same place in the text.
UNACCENTED = {
    code: unicodedata.normalize("NFD", chr(code))[0] for code in (*range(0xC0, 0x530), *range(0x1E00, 0x2000))
}


def snippet(text: str, words: Sequence[str]) -> SafeString:
    wanted = "|".join(re.findall(f"{WORD}+", " ".join(words).translate(UNACCENTED)))
    pattern = re.compile(f"(?<!{WORD})(?:{wanted})(?!{WORD})", re.IGNORECASE)
    folded = text.translate(UNACCENTED)
    first = pattern.search(folded)
    start = 0
    if first and first.start() > LEAD:
        start = max(text.find(" ", first.start() - LEAD, first.start()) + 1, first.start() - LEAD)
    end = min(start + LENGTH, len(text))

    parts, shown = ["…" * (start > 0)], start
    for found in pattern.finditer(folded, start):
        if found.start() >= end:
            break
        parts += [escape(text[shown : found.start()]), f"<mark>{escape(text[found.start() : found.end()])}</mark>"]
        shown = found.end()
    parts += [escape(text[shown:end]), "…" * (max(end, shown) < len(text))]
    return mark_safe("".join(parts))
