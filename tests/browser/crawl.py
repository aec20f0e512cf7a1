"""Finds the pages and dialogs that somebody can reach by following links."""

from collections import deque
from dataclasses import dataclass
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from django.test import Client
from django.urls import resolve

# Django's admin and the API's documentation are their makers' own pages.
NOT_OURS = ("/admin/", "/api/", "/static/")


@dataclass(frozen=True)
class Place:
    route: str
    url: str
    opened_from: str  # for a dialog, the page that it lies over
    parts: frozenset[str]  # the kinds of element that it is made of


class _Reader(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.links, self.parts = [], set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.parts.add(f"{tag}.{attributes.get('class', '')}:{attributes.get('type', '')}")
        if tag == "a" and "href" in attributes and "download" not in attributes:
            self.links.append((attributes["href"], attributes.get("hx-target") == "#dialog"))


def crawl(user, *starts):
    """Every page but for its query string, and one dialog of each route from each page."""
    client = Client()
    if user:
        client.force_login(user)
    queue, queued = deque((url, "") for url in starts), set(starts)
    while queue:
        url, opened_from = queue.popleft()
        response = client.get(url, headers={"HX-Request": "true"} if opened_from else {})
        assert response.status_code in (200, 302, 409), f"{user} is offered {url}, which gives {response.status_code}"
        if response.status_code != 200 or response.has_header("Content-Disposition"):
            continue
        reader, page = _Reader(response.text), opened_from or url
        yield Place(route_of(url), url, opened_from, frozenset(reader.parts))
        for link, is_dialog in reader.links:
            address = urlsplit(urljoin(url, link))
            if address.scheme or address.path.startswith(NOT_OURS):
                continue
            key = (page, route_of(address.path)) if is_dialog else address.path
            if key not in queued:
                queued.add(key)
                queue.append((address._replace(fragment="").geturl(), page if is_dialog else ""))


def route_of(url):
    return resolve(urlsplit(url).path).route
