import re
import socket
import subprocess

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.urls import path

from accounts.models import SiteInvite
from nightledger import urls
from nightledger.server.middleware import MAX_BODY_BYTES, body_limit
from tests.factories import UserFactory
from tests.server import NIGHTLEDGER, free_port, site_environment


def run(*arguments, **environment):
    return subprocess.run(
        [NIGHTLEDGER, *arguments], env=site_environment(**environment), capture_output=True, text=True, timeout=60
    )


def test_pages_are_compressed_under_a_strict_policy_and_static_files_never_expire(site):
    client = site.client()
    page = client.get("/accounts/login/")
    assert page.headers["content-encoding"] == "gzip"
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    style = client.get(re.search(r"/static/css/site\.\w{12}\.css", page.text)[0])
    assert (style.headers["content-encoding"], "immutable" in style.headers["cache-control"]) == ("gzip", True)


def test_the_data_directory_and_the_demos_door_are_not_served(site, settings):
    UserFactory(username="Jonah")
    settings.MEDIA_ROOT.mkdir(exist_ok=True)
    (settings.MEDIA_ROOT / "face.webp").write_text("A portrait")
    client = site.client()
    assert client.get("/media/face.webp").status_code == 404
    assert client.get("/static/%2e%2e/secret_key").status_code == 404
    assert client.post("/demo/sign-in/Jonah/").status_code == 404


def test_the_log_names_requests_but_not_their_secrets(site):
    invite = SiteInvite.objects.create(note="Cleo")
    user = UserFactory()
    site.client(user).get(f"/welcome/{invite.code}/")
    assert re.search(rf"GET /welcome/\*/ 302 \d+ms user={user.pk} from=127.0.0.1", site.log)
    assert invite.code not in site.log


def test_senders_who_stall_do_not_hold_up_other_people(site, settings):
    half = b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken=%s\r\n" % (b"a" * 32)
    half += b"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 99\r\n\r\nlogin="
    stalled = [socket.create_connection(("127.0.0.1", site.port)) for _ in range(settings.REQUEST_THREADS + 1)]
    for sender in stalled:
        sender.sendall(half)
    assert site.client().get("/health").json() == {"status": "ok"}
    for sender in stalled:
        sender.setblocking(False)
        with sender, pytest.raises(BlockingIOError):  # Still waiting: the answer above did not need them to time out.
            sender.recv(1)


urlpatterns = [
    path("large/", body_limit(2 * MAX_BODY_BYTES)(lambda request: HttpResponse(request.FILES["file"].size))),
    *urls.urlpatterns,
]


@pytest.mark.urls(__name__)
def test_only_a_signed_in_person_sends_a_large_body_and_only_where_it_is_expected(client, visit, db):
    def send(sender, address):
        return sender.post(address, {"file": SimpleUploadedFile("large", bytes(MAX_BODY_BYTES))}).text

    refusal = "That is too large. The most that you can send here is 20 MB."
    member = visit(UserFactory())
    assert send(member, "/large/") == str(MAX_BODY_BYTES)
    assert send(member, "/account/profile/") == refusal
    assert send(client, "/large/") == refusal


@pytest.mark.parametrize("address", ["/welcome/a%00b/", "/accounts/confirm-email/%00/", "/admin/accounts/user/?q=%00"])
def test_a_nul_in_an_address_never_reaches_the_database(admin_client, address):
    assert admin_client.get(address).status_code == 400


def test_the_documented_production_settings_pass_djangos_deployment_check():
    result = run("manage", "check", "--deploy", "--fail-level", "WARNING", SITE_URL="https://ledger.example.org")
    assert (result.stdout, result.stderr) == ("System check identified no issues (0 silenced).\n", "")


def test_mistakes_in_starting_are_named_without_a_traceback(site):
    assert run("serve", "--port", str(site.port)).stderr.startswith(f"Error: Cannot listen on 127.0.0.1:{site.port}")
    port = str(free_port())
    assert run("serve", "--port", port, SITE_URL="example.org").stderr.startswith("Error: SITE_URL must look like")
    assert "needs PostgreSQL" in run("serve", "--port", port, "--workers", "2", DATABASE_URL="").stderr
