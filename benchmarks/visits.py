"""What a first visit downloads, and how soon a restarted site answers one."""

import re
from contextlib import closing
from statistics import median
from urllib.parse import urljoin

from bs4 import BeautifulSoup

from benchmarks.client import Client
from benchmarks.figures import Figure
from benchmarks.probes import Call
from benchmarks.servers import Server, Site

MOST_KILOBYTES = 75
RESTART_SECONDS = 2
RESTARTS = 3
IN_CSS = re.compile(r"""url\(["']?(?!data:|#|%23)([^"')]+)""")


def weigh(server: Server, scene: Call) -> list[Figure]:
    """The page, all that it and its stylesheets name, and their headers."""
    with closing(Client(server.port)) as client:
        page = client.send(scene)
        tags = BeautifulSoup(page.body, "html.parser").select("link[href], script[src], img[src^='/static/']")
        replies = {path: client.send(Call(path, {})) for path in {str(tag.get("href") or tag["src"]) for tag in tags}}
        for path in [each for each in replies if each.endswith(".css")]:
            for named in IN_CSS.findall(replies[path].body.decode()):
                replies[urljoin(path, named)] = client.send(Call(urljoin(path, named), {}))
    total = page.transferred + sum(each.transferred for each in replies.values())
    asked_again = [path for path, each in replies.items() if "immutable" not in each.headers.get("Cache-Control", "")]
    parts = f"the page {page.transferred / 1000:.1f} KB, and {len(replies)} static files"
    return [
        Figure("A first visit to a scene transfers", total / 1000, MOST_KILOBYTES, "KB", parts),
        Figure(
            "Static files that a later page would ask for again", len(asked_again), 0, "files", " ".join(asked_again)
        ),
    ]


def restart(site: Site, scene: Call) -> Figure:
    times = []
    for _ in range(RESTARTS):
        with site.serving() as server, closing(Client(server.port)) as client:
            times.append(client.send(scene).received_at - server.started_at)
    return Figure("From starting the server to holding a scene's page", median(times), RESTART_SECONDS, "s")
