"""Fields whose choices are known only once the form is made."""

from collections.abc import Callable, Iterable
from typing import Any, cast

from django import forms

MOST_CHIPS = 6


def offer(form: forms.BaseForm, **choices: Iterable[Any]) -> None:
    """Give each of these declared fields its choices."""
    for name, offered in choices.items():
        cast(forms.ChoiceField, form.fields[name]).choices = list(offered)


def one_of(rows: Iterable[Any], *, blank: str = "", chips: bool = False, **options: Any) -> forms.TypedChoiceField:
    """A choice among rows already fetched, which cleans to the row. A long list is a menu."""
    by_id = {str(row.pk): row for row in rows}
    choices = [("", blank)] * bool(blank) + [(key, str(row)) for key, row in by_id.items()]
    options.setdefault("widget", forms.RadioSelect if chips or len(choices) <= MOST_CHIPS else forms.Select)
    errors = {"invalid_choice": "That is no longer a choice. Pick another."}
    return forms.TypedChoiceField(
        choices=choices, coerce=by_id.get, empty_value=None, required=not blank, error_messages=errors, **options
    )


def some_of(
    rows: Iterable[Any], *, name_of: Callable[[Any], str] = str, **options: Any
) -> forms.TypedMultipleChoiceField:
    """Cleans to the rows that were ticked."""
    by_id = {str(row.pk): row for row in rows}
    errors = {"required": "Choose at least one.", "invalid_choice": "One of them is no longer here."}
    return forms.TypedMultipleChoiceField(
        choices=[(key, name_of(row)) for key, row in by_id.items()],
        coerce=by_id.get,
        widget=forms.CheckboxSelectMultiple,
        error_messages=errors | options.pop("error_messages", {}),
        **options,
    )
