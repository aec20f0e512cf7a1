"""A campaign of sixty players, played through the site's own actions."""

from functools import cache

from django.conf import settings
from django.test import Client

from accounts import tokens
from benchmarks.probes import Person, Room
from benchmarks.seeded import prose
from campaigns.models import Member
from characters.models import Character
from combat.actions.defeats import compromise
from combat.models import Defeat, Offer
from combat.models.defeat import Option
from nightledger.demo.sample.troupe import Troupe
from scenes.models import Scene, Stakes

SPECIES = ("vampire", "werewolf", "mage", "mortal", "changeling")
DOTS = "strength 4, dexterity 2, stamina 5, wits 3, brawl 4, melee 4, athletics 1, occult 2, stealth 2"
LINES = [("power", "Celerity", 2), ("power", "Potence", 3), ("merit", "Resources", 3), ("flaw", "Enemy", 2)]
FISTS = "Fists and feet"


class Community(Troupe):
    def __init__(self, name: str, players: int) -> None:
        super().__init__(name, "crossover", prose.paragraphs(2))
        self.players = [self.member(f"{prose.name()} {self.campaign.pk}-{number}") for number in range(players)]
        self._made = 0

    def newcomer(self, species: str = "", name: str = "", **more: bool) -> Character:
        """A full sheet, for the next player in turn."""
        self._made += 1
        return self.character(
            self.players[self._made % len(self.players)],
            name or prose.name(),
            species or SPECIES[self._made % len(SPECIES)],
            DOTS,
            carries=["Blade"],
            lines=LINES,
            concept=prose.words(4),
            description=prose.paragraphs(1),
            notes=prose.paragraphs(1),
            **more,
        )

    def gathering(self, cast: list[Character]) -> Scene:
        return self.scene(prose.name(), prose.words(3), cast)

    def defeat(self, stakes: int = Stakes.INJURY) -> Defeat:
        """A duel, just won."""
        victor, loser = self.newcomer(), self.newcomer("mortal")
        scene = self.gathering([victor, loser])
        self.fight(scene, stakes, victor, loser)
        self.hit(scene, victor, loser, FISTS, 12)
        return loser.defeats.get()

    def offer(self, defeat: Defeat) -> Offer:
        assert defeat.victor
        options = [Option(injuries=[injury], derangement="", terms="") for injury in ("muted", "one_arm")]
        return compromise.offer_compromise(self.voice(defeat.victor), defeat=defeat, options=options)

    def room(self, scene: Scene, cast: list[Character]) -> Room:
        return Room(scene.pk, scene.get_absolute_url(), [(signed_in(self.voice(each)), each.pk) for each in cast])


@cache
def signed_in(member: Member) -> Person:
    assert member.user
    client, name = Client(), settings.SESSION_COOKIE_NAME
    client.force_login(member.user)
    return Person(f"{name}={client.cookies[name].value}", tokens.issue(member.user, "A bot", can_write=True))
