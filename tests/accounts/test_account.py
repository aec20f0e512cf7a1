import re

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.test import Client
from django_tasks_db.models import DBTaskResult

from accounts import mail, notices, tokens
from accounts.models import Kind, Notice, Token, User
from tests.browser.entrance import PASSWORD


def errors(response):
    return list(response.context["form"].errors)


def test_changing_name_and_time_zone(as_ada, ada):
    as_ada.post("/account/profile/", {"username": "Ada L.", "time_zone": "America/New_York"})
    ada.refresh_from_db()
    assert (ada.username, ada.time_zone) == ("Ada L.", "America/New_York")


def test_anothers_name_and_an_unknown_zone_are_refused(as_ada, bram):
    response = as_ada.post("/account/profile/", {"username": "bram", "time_zone": "../etc"})
    assert errors(response) == ["username", "time_zone"]


def test_changing_email_takes_the_password_and_an_address_of_ones_own(as_ada, ada, bram):
    assert errors(as_ada.post("/account/email/", {"email": "new@example.org", "password": "no"})) == ["password"]
    assert errors(as_ada.post("/account/email/", {"email": bram.email, "password": PASSWORD})) == ["email"]
    as_ada.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    assert list(EmailAddress.objects.values_list("email", flat=True)) == ["ada@example.org"]

    as_ada.post("/account/email/", {"email": "New@example.org", "password": PASSWORD})
    ada.refresh_from_db()
    assert (ada.email, EmailAddress.objects.count()) == ("new@example.org", 0)


def test_deleting_an_account_leaves_nothing_of_it(as_ada, ada, bram, mail_on):
    notices.send([ada.pk, bram.pk], Kind.OTHER, "Dawn comes.", "/")
    tokens.issue(ada, "bot", can_write=False)
    mail.queue(ada.email, "Hello", "Ada")
    mail.queue(bram.email, "Hello", "Bram")
    assert errors(as_ada.post("/account/delete/", {"password": "no"})) == ["password"]

    as_ada.post("/account/delete/", {"password": PASSWORD})
    assert list(User.objects.all()) == [bram]
    assert [notice.user for notice in Notice.objects.all()] == [bram]
    assert (Token.objects.count(), EmailAddress.objects.count()) == (0, 0)
    queued = str(list(DBTaskResult.objects.values("args_kwargs")))
    assert (ada.email in queued, bram.email in queued) == (False, True)


def test_an_admin_can_delete_anyone_but_the_only_admin(admin_client, admin_user, ada):
    notices.send([ada.pk], Kind.OTHER, "Dawn comes.", "/")
    admin_client.post(f"/admin/accounts/user/{ada.pk}/delete/", {"post": "yes"})
    response = admin_client.post(f"/admin/accounts/user/{admin_user.pk}/delete/", {"post": "yes"}, follow=True)
    assert "only admin" in response.text
    assert list(User.objects.all()) == [admin_user]


def test_a_link_from_an_admin_resets_a_password_once(admin_client, ada):
    page = admin_client.post(
        "/admin/accounts/user/", {"action": "issue_reset_link", "_selected_action": ada.pk}, follow=True
    )
    link = re.search(r"<code>(.*?)</code>", page.text)[1]
    visitor = Client()
    visitor.post(visitor.get(link).url, {"password1": "another dusk", "password2": "another dusk"})
    ada.refresh_from_db()
    assert (ada.check_password("another dusk"), get_user(visitor)) == (True, ada)
    assert "This link is spent" in Client().get(link, follow=True).text


@pytest.mark.parametrize(("choice", "can_write"), [("read", False), ("write", True)])
def test_a_token_is_shown_once_kept_hashed_and_revoked(as_ada, ada, choice, can_write):
    page = as_ada.post("/account/tokens/new/", {"name": "Dice bot", "can_write": choice})
    secret = page.context["secret"]
    token = tokens.authenticate(secret)
    assert (token.user, token.can_write) == (ada, can_write)
    assert secret in page.text
    assert secret not in str(list(Token.objects.values())) + as_ada.get("/account/tokens/").text
    as_ada.post(f"/account/tokens/{token.pk}/revoke/")
    assert tokens.authenticate(secret) is None


def test_nobody_revokes_anothers_token_and_a_disabled_account_has_none(as_ada, bram):
    secret = tokens.issue(bram, "bot", can_write=True)
    assert as_ada.post(f"/account/tokens/{Token.objects.get().pk}/revoke/").status_code == 404
    assert tokens.authenticate(secret).user == bram
    User.objects.filter(pk=bram.pk).update(is_active=False)
    assert tokens.authenticate(secret) is None


def test_every_account_page_in_admin_shows_its_rows(admin_client, ada):
    notices.send([ada.pk], Kind.OTHER, "Dawn comes.", "/")
    tokens.issue(ada, "bot", can_write=False)
    for page in ("user/", f"user/{ada.pk}/change/", "notice/?q=ada", "token/?q=bot"):
        assert "Ada" in admin_client.get(f"/admin/accounts/{page}").text
    admin_client.post(
        "/admin/accounts/user/add/",
        {"username": "Cleo d’Arc", "usable_password": "true", "password1": PASSWORD, "password2": PASSWORD},
    )
    assert User.objects.get(username="Cleo d’Arc").check_password(PASSWORD)
