"""An entry's HTML, made when it is written."""

from django.template.loader import render_to_string

from scenes.models import Entry


def render(entry: Entry, ruleset: str) -> None:
    context = {"entry": entry, "ruleset": ruleset}
    entry.html = render_to_string("scenes/entry.html", context)
    entry.detailed_html = (
        render_to_string("scenes/entry.html", context | {"detail": entry.detail}) if entry.detail else ""
    )
