"""Runs deploy/nginx.conf, with only its ports and certificate changed, in front of a site whose address is https."""

import socket
import ssl
import subprocess
from contextlib import suppress

import httpx
import pytest
from django.conf import settings
from websockets.sync.client import connect

from accounts import notices
from accounts.models import SiteSettings, User
from tests.browser.entrance import PASSWORD
from tests.server import Server, free_port, installed, wait_until

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def is_listening(port):
    with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
        return True


@pytest.fixture
def proxied(transactional_db, tmp_path):
    nginx, openssl, port = installed("nginx", "/usr/sbin/nginx"), installed("openssl"), free_port()
    certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout privkey.pem -out fullchain.pem"
    subject = "-subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([openssl, *certify.split(), *subject.split()], cwd=tmp_path, check=True, capture_output=True)
    with Server(SITE_URL=f"https://127.0.0.1:{port}") as server:
        site = (
            (settings.BASE_DIR / "deploy/nginx.conf")
            .read_text()
            .replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
            .replace("listen 80", f"listen 127.0.0.1:{free_port()}")
            .replace("listen 443", f"listen 127.0.0.1:{port}")
            .replace("/etc/letsencrypt/live/ledger.example.org", str(tmp_path))
        )
        folders = "".join(f"{name}_temp_path {name};" for name in TEMPORARY)
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; pid pid; error_log stderr; events {{}} http {{ access_log off; {folders}\n{site} }}"
        )
        with subprocess.Popen([nginx, "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf"]) as proxy:
            try:
                wait_until(lambda: is_listening(port))
                yield f"https://127.0.0.1:{port}", ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
            finally:
                proxy.terminate()


def test_signing_up_and_live_updates_work_through_nginx_over_https(proxied):
    url, trust = proxied
    SiteSettings.objects.create(sign_up="open")
    client = httpx.Client(base_url=url, verify=trust, trust_env=False, headers={"Origin": url}, timeout=30)
    assert "max-age=31536000" in client.get("/accounts/signup/").headers["strict-transport-security"]
    form = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    client.post("/accounts/signup/", data=form | {"csrfmiddlewaretoken": client.cookies["csrftoken"]})
    secure = {cookie.name: cookie.secure for cookie in client.cookies.jar}
    assert (secure["sessionid"], secure["csrftoken"]) == (True, True)

    cookie = {"Cookie": f"sessionid={client.cookies['sessionid']}"}
    address = f"{url.replace('https', 'wss')}/ws/"
    with connect(address, ssl=trust, origin=url, additional_headers=cookie, proxy=None) as listening:
        notices.nudge([User.objects.get().pk])
        assert listening.recv(20) == "user"
