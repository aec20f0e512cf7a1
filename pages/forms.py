"""The site's form renderer, and the fields and widgets that its apps share."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.forms.renderers import DjangoTemplates
from django.template import loader
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from pages.controls import CONTROLS
from rules.fields import LONGEST_INPUT
from rules.schema import Input

LONGEST_REASON = 2000
YEARS = range(1971, 3000)


class Renderer(DjangoTemplates):
    form_template_name = "pages/form.html"
    field_template_name = "pages/field.html"

    def get_template(self, template_name: str) -> Any:
        if template_name.startswith(("django/", "admin/", "auth/")):
            return super().get_template(template_name)
        return loader.get_template(template_name)

    def render(self, template_name: str, context: dict[str, Any], request: Any = None) -> str:
        if draw := CONTROLS.get(template_name):
            return draw(context["widget"])
        return super().render(template_name, context, request)


class Confirm(forms.Form):
    """Asks only "are you sure?"."""


class Reason(forms.Form):
    reason = forms.CharField(max_length=LONGEST_REASON, widget=forms.Textarea({"rows": 3}))


class Cards(forms.RadioSelect):
    """One of a few choices that need explaining. Make each label with `card`."""

    template_name = "cards"


class ManyCards(forms.CheckboxSelectMultiple):
    template_name = "cards"


def card(name: str, detail: str) -> SafeString:
    return format_html("<strong>{}</strong> <small>{}</small>", name, detail)


class Dots(forms.RadioSelect):
    """A rating to tap, for an `IntegerField` with the same bounds."""

    template_name = "dots"

    def __init__(self, highest: int = 5, lowest: int = 0, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, [(rating, rating) for rating in range(lowest, highest + 1)])


class MomentInput(forms.DateTimeInput):
    """Sent in UTC. site.js moves it to the reader's zone, and names that zone in a second input."""

    template_name = "moment"

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> tuple[str, str]:
        return data.get(name, ""), data.get(f"{name}_zone") or "UTC"

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        if isinstance(value, datetime):
            value = (f"{value.astimezone(UTC):%Y-%m-%dT%H:%M}", "UTC")
        clock, zone = value or ("", "UTC")
        context = super().get_context(name, clock, attrs)
        context["widget"].update(type="datetime-local", zone=zone)
        return context


class MomentField(forms.DateTimeField):
    """A date and time as the reader's own clock shows it."""

    widget = MomentInput

    def prepare_value(self, value: Any) -> Any:
        return value

    def to_python(self, value: Any) -> datetime | None:
        if not isinstance(value, tuple):
            return super().to_python(value)
        clock, zone_name = value
        try:
            zone = ZoneInfo(zone_name)
        except (KeyError, ValueError, OSError):
            raise forms.ValidationError("That time zone is not known here. Choose one in your account.") from None
        with timezone.override(zone):
            moment = super().to_python(clock)
        if moment and moment.year not in YEARS:
            raise forms.ValidationError(f"Enter a year from {YEARS[0]} to {YEARS[-1]}.")
        return moment


def field_for(spec: Input) -> forms.Field:
    """The form field for something that a rule set asks."""
    shared: dict[str, Any] = {"label": spec.label, "help_text": spec.help, "initial": spec.default}
    if spec.choices:
        return forms.ChoiceField(choices=spec.choices, required="" not in dict(spec.choices), **shared)
    if isinstance(spec.default, bool):
        return forms.BooleanField(required=False, **shared)
    if isinstance(spec.default, int):
        return forms.IntegerField(min_value=spec.lowest, max_value=spec.highest, **shared)
    return forms.CharField(required=False, max_length=LONGEST_INPUT, **shared)
