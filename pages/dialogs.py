"""One view for every form that opens over a page."""

from collections.abc import Callable, Mapping
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django.utils.html import format_html

from pages.responses import done, from_htmx, link_for, way_back
from rules.explanation import Refused


def dialog(
    request: HttpRequest,
    form_class: Callable[..., BaseForm],
    act: Callable[[dict[str, Any]], HttpResponse | None],
    *,
    title: str,
    submit: str,
    intro: str = "",
    danger: bool = False,
    template: str = "pages/dialog.html",
    context: Mapping[str, Any] | None = None,
    **form_kwargs: Any,
) -> HttpResponse:
    """Show the form on GET. On POST, hand its cleaned data to `act`, or show it again with what is wrong."""
    # The page underneath may have fields of the same names.
    form_kwargs.setdefault("auto_id", "dialog-%s")
    if request.method == "POST":
        form = form_class(data=request.POST, files=request.FILES, **form_kwargs)
        if form.is_valid():
            try:
                return _after(request, act(form.cleaned_data))
            except Refused as refusal:
                show_refusal(request, form, refusal)
    else:
        form = form_class(**form_kwargs)

    shown = {"form": form, "title": title, "submit": submit, "intro": intro, "danger": danger, **(context or {})}
    return show_dialog(request, template, shown, 422 if form.is_bound else 200)


def show_dialog(request: HttpRequest, template: str, context: Mapping[str, Any], status: int = 200) -> HttpResponse:
    """Over the page if htmx asked for it, and otherwise as a page of its own."""
    overlaid = from_htmx(request)
    frame = {"frame": "pages/overlay.html" if overlaid else "base.html", "overlaid": overlaid}
    response = render(request, template, {**frame, "back": way_back(request), **context}, status=status)
    patch_vary_headers(response, ["HX-Request"])
    return response


def show_refusal(request: HttpRequest, form: BaseForm, refusal: Refused) -> None:
    """Put a refusal at the field that it names, or at the top of the form."""
    message = refusal.message
    if link := link_for(request, refusal):
        message = format_html('{} <a href="{href}" target="{target}">{text}</a>', message, **link)
    form.add_error(refusal.field if refusal.field in form.fields else None, message)


def _after(request: HttpRequest, response: HttpResponse | None) -> HttpResponse:
    if response is None:
        return done(request)
    if isinstance(response, HttpResponseRedirect):
        # htmx would follow a plain redirect, and put the whole of that page in the dialog.
        return done(request, to=response.url)
    return response
