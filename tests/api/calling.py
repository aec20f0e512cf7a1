"""Calling the API as one member of a campaign."""

import json
from functools import cache

from django.test import Client

from accounts import tokens


class Bot:
    """Paths are under the member's campaign, unless they start with a slash."""

    def __init__(self, member, *, can_write=True):
        self.root = f"/api/v1/campaigns/{member.campaign_id}"
        self.token = tokens.issue(member.user, "A bot", can_write=can_write)
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})

    def send(self, method, path, body=None, key=None):
        url = f"/api/v1{path.removeprefix('/api/v1')}" if path.startswith("/") else f"{self.root}/{path}".rstrip("/")
        data = body if isinstance(body, str) else "" if body is None else json.dumps(body)
        return self.client.generic(
            method, url, data, "application/json", headers={"Idempotency-Key": key} if key else {}
        )

    def call(self, method, path, body=None):
        response = self.send(method, path, body)
        assert response.status_code == 200, response.content
        return response.json()

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, **body):
        return self.call("POST", path, body or None)

    def refused(self, path, **body):
        response = self.send("POST", path, body or None)
        assert response.status_code == 409, response.content
        return response.json()


@cache
def schema():
    return Client().get("/api/v1/openapi.json").json()


def operations():
    """Every method and path, so that a new one cannot be left out of a test."""
    return [(method.upper(), path) for path, methods in schema()["paths"].items() for method in methods]


def at(table, rest=""):
    return f"scenes/{table.scene.pk}/{rest}".rstrip("/")


def texts(page):
    return [entry["text"] for entry in page["entries"]]
