"""People who keep playing over HTTP while things break, and remember what the server acknowledged."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from random import Random
from threading import Event
from time import sleep

import httpx

from characters.queries.replay import replay
from rules import history
from scenes.models import Stakes
from tests.combat.beating import set_stakes
from tests.combat.fighting import lost, weapon
from tests.server import wait_until

MOST_IN_A_ROW = 30  # requests from one person between two disasters: far below the site's limit on writing
LONGEST_RESPITE = 0.08  # seconds; a few requests' worth, so that the blow falls at any point of one
# What each kind of request leaves behind, all of it or none.
TRACES = {
    "post": {"speech": 1, "roll": 1},
    "attack": {"attack": 1, "roll": 1},
    "answer": {"answer": 1, "ledger": 1, "wound": 1},
}


@dataclass
class Deed:
    kind: str
    mark: str  # appears in everything that it writes
    client: httpx.Client
    path: str
    form: dict
    acknowledged: bool = False
    cut_off: bool = False

    def send(self):
        form = {**self.form, "request_key": f"{self.kind}-{self.mark}"}
        try:
            response = self.client.post(self.path, data=form, headers={"HX-Request": "true"})
        except httpx.TransportError as error:
            self.cut_off |= not isinstance(error, httpx.ConnectError)
            return False
        if response.is_server_error:
            self.cut_off = True
            return False
        assert response.status_code == 204, response.text
        self.acknowledged = True
        return True


class Crowd:
    """Ann and Bob each post with rolls, while the Thug hits Milo again and again and Bob lets it land."""

    def __init__(self, table, server):
        self.table, self.random, self.marks = table, Random(0), map("mark{}".format, count())
        set_stakes(table, Stakes.HARMLESS)
        table.milo.traits["stamina"] = 900  # so that every blow leaves a wound that can be counted
        table.milo.save(update_fields=["traits"])
        self.address, self.fists = table.scene.get_absolute_url(), weapon(table, "Fists and feet").pk
        self.scripts = [
            self._posts(server.client(table.ann.user), table.vera),
            self._posts(server.client(table.bob.user), table.milo),
            self._blows(server.client(table.st.user), server.client(table.bob.user)),
        ]
        self.sent = [[] for _ in self.scripts]

    @property
    def deeds(self):
        return [deed for deeds in self.sent for deed in deeds]

    def play_until(self, disaster):
        """Returns once the disaster has struck, in the middle of play, and everyone has stopped."""
        struck, before = Event(), [len(deeds) for deeds in self.sent]
        with ThreadPoolExecutor(len(self.scripts)) as threads:
            playing = [threads.submit(self._play, *each, struck) for each in zip(self.scripts, self.sent, strict=True)]
            try:
                wait_until(
                    lambda: (
                        any(each.done() for each in playing)
                        or all(len(deeds) > 1 + had for deeds, had in zip(self.sent, before, strict=True))
                    )
                )
                sleep(self.random.uniform(0, LONGEST_RESPITE))
                disaster()
            finally:
                struck.set()
        for each in playing:
            each.result()

    def send_again(self):
        """Each person's last two: one that probably got no answer, and one that did."""
        for deeds in self.sent:
            for deed in deeds[-2:]:
                wait_until(deed.send)

    def audit(self):
        """Returns how many deeds have landed although nobody was told so."""
        table, found = self.table, Counter()
        attacks = list(table.scene.attacks.values_list("means__shown_as", "wound"))
        for what, text in [
            *table.scene.entries.values_list("kind", "text"),
            *(("ledger", cause) for cause in table.milo.ledger.values_list("cause", flat=True)),
            *(("attack", mark) for mark, _ in attacks),
            *(("answer", mark) for mark, wound in attacks if wound),
        ]:
            found.update((mark, what) for mark in re.findall(r"mark\d+", text))
        unannounced = 0
        for deed in self.deeds:
            left = {what: found[deed.mark, what] for what in TRACES[deed.kind]}
            if deed.acknowledged or any(left.values()):
                assert left == TRACES[deed.kind], deed
                unannounced += not deed.acknowledged
        assert lost(table, table.milo).get("bashing", 0) == sum(bool(wound) for _, wound in attacks)
        if table.milo.snapshot:
            assert table.milo.snapshot == history.dump(
                table.campaign.rules, replay(table.campaign, table.milo).snapshot
            )
        return unannounced

    def _play(self, script, deeds, struck):
        for _ in range(MOST_IN_A_ROW):
            if struck.is_set() or not (deed := next(script)):
                return
            deeds.append(deed)
            if not deed.send():
                return

    def _posts(self, client, character):
        for mark in self.marks:
            form = {"voice": character.pk, "text": f"She shouts {mark}.\n/roll strength + brawl: {mark}"}
            yield Deed("post", mark, client, f"{self.address}post/", form)

    def _blows(self, attacker, defender):
        for mark in self.marks:
            form = {"target": self.table.milo.pk, "weapon": self.fists, "typed": 1, "shown_as": mark}
            yield Deed("attack", mark, attacker, f"{self.address}attack/{self.table.thug.pk}/", form)
            while not (button := self._find_button(defender)):
                yield None
            yield Deed("answer", mark, defender, button, {})

    def _find_button(self, defender):
        try:
            page = defender.get(self.address)
        except httpx.TransportError:
            return None
        return None if page.is_server_error else re.search(r"/c/\d+/attacks/\d+/land/", page.text)[0]
