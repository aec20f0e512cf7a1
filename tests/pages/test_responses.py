import json

import pytest
from django import forms
from django.contrib.auth.models import AnonymousUser
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponseRedirect
from django.test import RequestFactory
from pytest_django.asserts import assertContains, assertNotContains

from campaigns.models import Campaign, Member
from pages.dialogs import dialog
from pages.forms import Confirm, Reason
from pages.responses import done, refuse, signed_in
from rules.explanation import Refused

HTMX = {"HX-Request": "true"}


def asking(method="post", data=None, headers=None):
    request = getattr(RequestFactory(), method)("/here/", data, headers=headers)
    request.user = AnonymousUser()
    request.member = Member(campaign=Campaign(pk=7, name="Ashes", ruleset="v5"))
    request._messages = CookieStorage(request)
    return request


def refusing(**details):
    def act(cleaned):
        raise Refused("<b>Vane</b> has left.", **details)

    return act


def test_htmx_stays_on_the_page_and_is_told_to_refresh():
    response = done(asking(headers=HTMX), "Zoë is\nsaved.")
    assert (response.status_code, response["HX-Trigger"]) == (204, "changed")
    assert json.loads(response["X-Toast"])["text"] == "Zoë is\nsaved."


def test_a_message_follows_a_redirect():
    request = asking(headers=HTMX)
    response = done(request, "Saved.", to="/there/")
    assert (response.status_code, response["HX-Redirect"]) == (204, "/there/")
    assert [str(message) for message in request._messages] == ["Saved."]


@pytest.mark.parametrize(
    ("referrer", "destination"),
    [
        ("http://testserver/c/1/?tab=2", "http://testserver/c/1/?tab=2"),
        ("https://elsewhere.example/", "/"),
        ("//elsewhere.example/", "/"),
        ("/a\nb", "/"),
        ("http://testserver/here/", "/"),
        ("", "/"),
    ],
)
def test_a_plain_post_goes_back_only_within_the_site(referrer, destination):
    assert done(asking(headers={"Referer": referrer})).url == destination


def test_a_refusal_names_its_rule():
    refusal = Refused("No storyteller is present.", rule="death")
    toast = refuse(asking(headers=HTMX), refusal)
    assert (toast.status_code, toast["HX-Trigger"]) == (409, "changed")
    link = {"href": "/rules/v5/#death", "text": "Read the rule", "target": "_blank"}
    assert json.loads(toast["X-Toast"]) == {"text": "No storyteller is present.", "link": link}
    assertContains(refuse(asking(), refusal), 'is present. <a href="/rules/v5/#death">', status_code=409)


def test_a_stranger_is_not_signed_in():
    with pytest.raises(PermissionDenied):
        signed_in(asking())


def test_a_dialog_is_a_fragment_for_htmx_and_else_a_page():
    fragment, page = (
        dialog(asking("get", headers=headers), Reason, refusing(), title="Undo", submit="Go") for headers in (HTMX, {})
    )
    assertContains(fragment, 'hx-post="/here/"')
    assertNotContains(fragment, "<html")
    assertContains(page, "<h1>Undo</h1>")
    assertContains(page, '<a href="/c/7/scenes/">Scenes</a>')


def test_a_dialog_acts_only_on_valid_input():
    acted = []
    responses = [
        dialog(asking(data={"reason": reason}, headers=HTMX), Reason, acted.append, title="Undo", submit="Go")
        for reason in ("", "\0", "A slip")
    ]
    assert [response.status_code for response in responses] == [422, 422, 204]
    assert acted == [{"reason": "A slip"}]


@pytest.mark.parametrize(
    ("field", "place"), [("reason", 'id="dialog-reason_error"'), ("", 'class="notice danger"'), ("x", "notice danger")]
)
def test_a_refused_dialog_keeps_what_was_typed(field, place):
    request = asking(data={"reason": "My <long> story"}, headers=HTMX)
    response = dialog(request, Reason, refusing(field=field, rule="death"), title="Undo", submit="Go")
    for text in (place, "My &lt;long&gt; story", '&lt;b&gt;Vane&lt;/b&gt; has left. <a href="/rules/v5/#death"'):
        assertContains(response, text, status_code=422)


def test_a_redirect_from_a_dialog_moves_the_whole_page():
    response = dialog(asking(headers=HTMX), Confirm, lambda _: HttpResponseRedirect("/next/"), title="T", submit="Go")
    assert response["HX-Redirect"] == "/next/"


def test_a_dialog_takes_a_file():
    class Upload(forms.Form):
        file = forms.FileField()

    read = []
    request = asking(data={"file": SimpleUploadedFile("a.txt", b"ink"), "back": "/c/7/"})
    response = dialog(request, Upload, lambda cleaned: read.append(cleaned["file"].read()), title="T", submit="Go")
    assert (read, response.url) == ([b"ink"], "/c/7/")


@pytest.mark.django_db
def test_a_missing_page_says_what_to_do(client):
    assertContains(client.get("/nowhere/"), "ask one of its storytellers", status_code=404)
