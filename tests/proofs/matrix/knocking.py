"""One request as one person: what came back, what it wrote and whom it told. All of it is then undone."""

import io
import json
import re
from contextlib import contextmanager
from dataclasses import dataclass
from http.cookies import SimpleCookie
from zipfile import ZipFile

from django.conf import settings
from django.db import connection, transaction
from django.test import Client

from accounts.models import Notice
from campaigns.models import Channel, Delivery
from pages import rates
from tests.proofs.matrix.people import BOB, ST, leaks
from tests.proofs.matrix.world import FOREIGN

WRITE = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "?(\w+)')
# Sessions, counts of sign-in attempts, and when a token was last used.
BOOKKEEPING = re.compile(r'django_session|"cache"|"accounts_token" SET "last_used_at"')
POLICY = {
    "default-src 'self'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
    "form-action 'self' https://discord.com",
}
INLINE = re.compile(
    r'<script(?![^>]*\b(?:src="/|type="application/json"))|<style|<[^<>]*\s(?:style|on[a-z]+|hx-on\S*)=|="javascript:'
)
CHANNEL_HEARS_AS = {Channel.MEMBERS: BOB, Channel.STORYTELLERS: ST}
THE_RIVALS = "an id from another campaign"
_client = Client(raise_request_exception=False)


@dataclass
class Answer:
    status: int
    headers: dict
    text: str
    wrote: set  # the tables whose changes would have been committed
    told: list  # who was sent which words, by notice or through Discord
    error: object

    @property
    def lets_in(self):
        return self.status < 400 and not self.headers.get("Location", "").startswith("/accounts/login/")

    @property
    def html(self):
        """Whatever a browser would take as markup: a page, or the pieces of one that a scene asks for."""
        kind = self.headers.get("Content-Type", "")
        if kind == "application/json" and self.text.startswith('{"entries": "'):
            return "".join(piece for piece in json.loads(self.text).values() if isinstance(piece, str))
        return self.text if kind.startswith("text/html") else ""

    def faults(self, who):
        """What must be true of every answer, whoever asked for whatever."""
        if self.status >= 500:
            yield f"{self.status} {self.error!r:.200}"
        if self.wrote and not self.lets_in:
            yield f"refused, but wrote to {self.wrote}"
        if THE_RIVALS in self.wrote:
            yield f"wrote {THE_RIVALS}"
        for reader, text in [(who, f"{self.headers} {self.text}"), *self.told]:
            if leaked := leaks(reader, text):
                yield f"{reader.name} is shown {leaked}"
        if html := self.html:
            if (at := html.find("<x-x")) >= 0:
                yield f"unescaped markup: {html[max(at - 80, 0) : at + 5]!r}"
            if set(self.headers.get("Content-Security-Policy", "").split("; ")) != POLICY:
                yield "no strict content security policy"
            if "Content-Disposition" not in self.headers and (inline := INLINE.search(html)):
                yield f"inline code: {inline[0]}"


def knock(world, who, method, address, data=None, **options):
    rates.counts.reset()
    _client.cookies = SimpleCookie()
    if address.startswith("/api/") and who in world.tokens:
        options["HTTP_AUTHORIZATION"] = f"Bearer {world.tokens[who]}"
    elif who in world.sessions:
        _client.cookies[settings.SESSION_COOKIE_NAME] = world.sessions[who]
    with undone(), _watching() as written:
        if method == "GET":
            response = _client.get(address, data, **options)
        elif address.startswith("/api/"):
            response = _client.generic(method, address, json.dumps(data or {}), "application/json", **options)
        else:
            response = _client.post(address, data, **{"HTTP_HX_REQUEST": "true"} | options)
        content, wrote = response.getvalue(), set(written)
        told = list(messages(world)) if wrote & {"accounts_notice", "campaigns_delivery"} else []
    error = response.exc_info and response.exc_info[1]
    return Answer(response.status_code, dict(response.headers), text_of(content), wrote, told, error)


def text_of(content):
    if content.startswith(b"PK"):
        with ZipFile(io.BytesIO(content)) as archive:
            content = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    return content.decode(errors="replace")


def messages(world):
    people = {user.pk: who for who, user in world.users.items()}
    for user_id, text in Notice.objects.filter(user__in=people).values_list("user", "text"):
        yield people[user_id], text
    for channel, text in Delivery.objects.values_list("webhook__channel", "content"):
        yield CHANNEL_HEARS_AS[channel], text


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def _watching():
    """The tables written to, less what the product itself rolled back."""
    written, marks = [], {}

    def watch(execute, sql, parameters, *rest):
        if sql.startswith("SAVEPOINT"):
            marks[sql.split()[-1]] = len(written)
        elif sql.startswith("ROLLBACK TO"):
            del written[marks[sql.split()[-1]] :]
        elif (write := WRITE.match(sql)) and not BOOKKEEPING.search(sql):
            written.append(THE_RIVALS if FOREIGN in (parameters or ()) else write[1])
        return execute(sql, parameters, *rest)

    with connection.execute_wrapper(watch):
        yield written
