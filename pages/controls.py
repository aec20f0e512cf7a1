"""Form controls, drawn from a widget's context. Django's own take two templates for every option of a menu."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.utils.html import conditional_escape as escape

Widget = dict[str, Any]


def _attributes(attrs: dict[str, Any]) -> str:
    return "".join(
        f" {name}" if value is True else f' {name}="{escape(value)}"'
        for name, value in attrs.items()
        if value is not False and value is not None
    )


def _input(widget: Widget) -> str:
    value = "" if widget["value"] is None else f' value="{escape(widget["value"])}"'
    return f'<input type="{widget["type"]}" name="{escape(widget["name"])}"{value}{_attributes(widget["attrs"])}>'


def _textarea(widget: Widget) -> str:
    text = escape(widget["value"] or "")
    return f'<textarea name="{escape(widget["name"])}"{_attributes(widget["attrs"])}>\n{text}</textarea>'


def _option(option: Widget) -> str:
    return f'<option value="{escape(option["value"])}"{_attributes(option["attrs"])}>{escape(option["label"])}</option>'


def _select(widget: Widget) -> str:
    groups = []
    for group, options, _ in widget["optgroups"]:
        drawn = "".join(map(_option, options))
        groups.append(f'<optgroup label="{escape(group)}">{drawn}</optgroup>' if group else drawn)
    return f'<select name="{escape(widget["name"])}"{_attributes(widget["attrs"])}>{"".join(groups)}</select>'


def _choices(look: str, widget: Widget) -> str:
    parts = []
    for group, options, _ in widget["optgroups"]:
        if group:
            parts.append(f'<p class="eyebrow">{escape(group)}</p>')
        parts += [f"<label>{_input(option)}<span>{escape(option['label'])}</span></label>" for option in options]
    return f'<div class="{look}"{_attributes({"id": widget["attrs"].get("id")})}>{"".join(parts)}</div>'


def _moment(widget: Widget) -> str:
    name, zone = escape(widget["name"]), escape(widget["zone"])
    return (
        f'<span class="moment">{_input(widget)}<input type="hidden" name="{name}_zone" value="{zone}">'
        f"<small>{zone}</small></span>"
    )


CONTROLS: dict[str, Callable[[Widget], str]] = {
    **{
        f"django/forms/widgets/{kind}.html": _input
        for kind in ("text", "number", "email", "url", "password", "hidden", "checkbox", "search")
    },
    "django/forms/widgets/textarea.html": _textarea,
    "django/forms/widgets/select.html": _select,
    "django/forms/widgets/radio.html": partial(_choices, "chips"),
    "django/forms/widgets/checkbox_select.html": partial(_choices, "chips"),
    "cards": partial(_choices, "choice-cards"),
    "dots": partial(_choices, "dot-picker"),
    "moment": _moment,
}
