"""A rulebook's tables and marks, as HTML."""

from collections.abc import Iterable, Sequence
from html import escape

from django.utils.safestring import SafeData, SafeString, mark_safe

RULING = mark_safe('<span class="badge gilt">Ruling</span>')
OUTSIDE = mark_safe('<span class="badge">Outside</span>')


def cell(value: object) -> str:
    return str(value) if isinstance(value, SafeData) else escape(str(value))


def table(head: Sequence[str], rows: Iterable[Sequence[object]], *, stacks: bool = False) -> SafeString:
    """The first cell names its row. A table too wide for a phone `stacks`."""
    labels = [escape(name) for name in head]
    body = "".join(
        f'<tr><th scope="row">{cell(name)}</th>'
        + "".join(
            f'<td data-label="{label}">{cell(value)}</td>' for label, value in zip(labels[1:], values, strict=True)
        )
        + "</tr>"
        for name, *values in rows
    )
    top = "".join(f'<th scope="col">{label}</th>' for label in labels)
    style = ' class="stacks"' if stacks else ""
    return mark_safe(f"<table{style}><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>")
