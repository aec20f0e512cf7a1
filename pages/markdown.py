"""What people write, as HTML that is safe to show to others."""

from html import unescape

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

DEEPEST_NESTING = 20


def _demote_headings(state: StateCore) -> None:
    """The page has its own first heading."""
    for token in state.tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"


# Without images, nobody can make other readers' browsers call a server of their choosing.
_parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": DEEPEST_NESTING})
_parser.enable(["table", "strikethrough"]).disable("image")
_parser.core.ruler.push("demote_headings", _demote_headings)

_cleaner = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"img"},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)
_stripper = nh3.Cleaner(tags=set())


def render(text: str) -> SafeString:
    return mark_safe(_cleaner.clean(_parser.render(text)))


def words_in(html: str) -> str:
    """What a reader sees of it, as plain text."""
    return " ".join(unescape(_stripper.clean(html)).split())
