import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts import signup
from accounts.models import SiteInvite, SiteSettings, User
from tests.browser.entrance import PASSWORD

pytestmark = pytest.mark.django_db


def sign_up(client, name="Cleo", **fields):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD, **fields})


def everyone():
    return dict(User.objects.values_list("username", "is_superuser"))


def test_a_new_site_is_by_invitation(client):
    assert "By invitation" in sign_up(client).text
    assert everyone() == {}


def test_the_admin_can_open_it_to_anyone(admin_client):
    admin_client.get("/admin/accounts/sitesettings/")
    admin_client.post("/admin/accounts/sitesettings/1/change/", {"sign_up": "open"})
    sign_up(Client(), "Cleo d’Arc")
    assert everyone() == {"admin": True, "Cleo d’Arc": False}


def test_the_first_admin_link_works_once_even_for_two_who_opened_it():
    link = signup.first_admin_link()
    assert signup.first_admin_link() == link
    first, second = Client(), Client()
    first.get(link)
    second.get(link)
    sign_up(first, "Ada")
    sign_up(second, "Bram")
    assert everyone() == {"Ada": True}
    assert Client().get(link).status_code == 404
    assert signup.first_admin_link() is None


def test_an_admins_invitation_admits_one_ordinary_person(admin_client):
    admin_client.post(
        "/admin/accounts/siteinvite/add/", {"note": "Cleo", "expires_at_0": "2999-01-01", "expires_at_1": "00:00"}
    )
    link = SiteInvite.objects.get().link
    assert link in admin_client.get("/admin/accounts/siteinvite/").text
    for name in ("Cleo", "Dov"):
        visitor = Client()
        visitor.get(link)
        sign_up(visitor, name)
    assert everyone() == {"admin": True, "Cleo": False}


def test_an_expired_invitation_admits_nobody(client):
    invite = SiteInvite.objects.create(note="Cleo", expires_at=timezone.now() - timedelta(seconds=1))
    assert "This link is spent" in client.get(invite.link).text
    sign_up(client)
    assert everyone() == {}


@pytest.mark.parametrize(("minutes", "people"), [(59, {"Cleo": False}), (61, {})])
def test_a_campaigns_invitation_admits_for_an_hour(client, rf, time_machine, minutes, people):
    request = rf.get("/")
    request.session = client.session
    signup.admit(request)
    request.session.save()
    time_machine.move_to(timezone.now() + timedelta(minutes=minutes))
    sign_up(client)
    assert everyone() == people


@pytest.mark.parametrize("name", ["", "ADA", "x" * 41, "a\0b", "<b>", "🦇", "\u202eadA"])
def test_a_bad_name_is_refused_at_its_field(client, ada, name):
    SiteSettings.objects.create(sign_up="open")
    response = sign_up(client, name, email="cleo@example.org")
    assert list(response.context["form"].errors) == ["username"]
    assert "cleo@example.org" in response.text


@pytest.mark.parametrize("login", ["Ada", "ada", "ADA@example.org"])
def test_signing_in_by_name_or_email(client, ada, login):
    client.post("/accounts/login/", {"login": login, "password": PASSWORD})
    assert get_user(client) == ada


def test_five_wrong_passwords_shut_the_door_even_on_the_right_one(client, ada):
    for _ in range(5):
        client.post("/accounts/login/", {"login": "Ada", "password": "wrong"})
    response = client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert "Too many failed login attempts" in response.text
    assert not get_user(client).is_authenticated


def test_the_admins_own_sign_in_page_takes_no_password(client):
    User.objects.create_superuser("Root", password=PASSWORD)
    response = client.post("/admin/login/", {"username": "Root", "password": PASSWORD})
    assert urlsplit(response.url).path == "/accounts/login/"
    assert not get_user(client).is_authenticated


def test_discord_is_absent_without_its_keys(client):
    assert "Discord" not in client.get("/accounts/login/").text
    assert client.post("/accounts/discord/login/").status_code == 404


class Discord(BaseHTTPRequestHandler):
    """Answers both the exchange of a code and the request for a profile."""

    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"access_token": "t", "id": "42", "username": "cleo_x", "verified": True}).encode())

    do_POST = do_GET


@pytest.fixture
def through_discord(settings, monkeypatch):
    settings.SOCIALACCOUNT_PROVIDERS = {"discord": {"APP": {"client_id": "17", "secret": "s"}}}

    def visit(client):
        address = urlsplit(client.post("/accounts/discord/login/").url)
        query = parse_qs(address.query)
        assert (address.netloc, query["client_id"]) == ("discord.com", ["17"])
        return client.get("/accounts/discord/login/callback/", {"code": "c", "state": query["state"]}, follow=True)

    with HTTPServer(("127.0.0.1", 0), Discord) as stand_in:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for name in ("access_token_url", "profile_url"):
            monkeypatch.setattr(DiscordOAuth2Adapter, name, f"http://127.0.0.1:{stand_in.server_port}/")
        threading.Thread(target=stand_in.serve_forever, args=[0.01]).start()
        yield visit
        stand_in.shutdown()


def test_discord_signs_up_only_the_invited_and_then_signs_them_in(client, through_discord):
    assert "Continue with Discord" in client.get("/accounts/login/").text
    assert "By invitation" in through_discord(client).text
    client.get(SiteInvite.objects.create(note="Cleo").link)
    assert 'value="cleo_x"' in through_discord(client).text
    client.post("/accounts/3rdparty/signup/", {"username": "Cleo"})
    assert SiteInvite.objects.filter(used_at=None).count() == 0
    another_day = Client()
    through_discord(another_day)
    assert get_user(another_day).username == "Cleo"
