"""What is going on tonight, which is the same however long the campaign has run."""

from dataclasses import dataclass
from decimal import Decimal
from io import BytesIO
from typing import Any

from PIL import Image

from accounts.models import Token
from benchmarks.seeded import history, prose
from benchmarks.seeded.community import FISTS, Community, signed_in
from benchmarks.sizes import Size
from campaigns.actions import invites, tables
from campaigns.models import Campaign, Member, Role
from characters.actions import approval, experience, portraits
from characters.models import Character
from combat.actions.defeats import compromise, death, victory
from combat.actions.objects import keeping
from combat.models import Defeat
from scenes.actions import cast, safety, seats
from scenes.models import Entry, Scene, Stakes

TABLE = 12
PLAYERS = 60


@dataclass(frozen=True)
class Setting:
    """Values for routes' arguments that belong together, and who would visit them."""

    people: dict[str, Member | None]  # None has not signed in
    ids: dict[str, Any]


class Stage:
    def __init__(self, size: Size) -> None:
        self.community = community = Community("The Long Night", PLAYERS)
        # Named to be on the roster's first page at any size.
        self.cast = [community.newcomer(name="Aaron Ash"), *(community.newcomer() for _ in range(TABLE - 1))]
        self.hero, self.player = self.cast[0], community.voice(self.cast[0])
        evening = history.play_an_evening(community, self.cast)
        history.add_years(community, self.cast, evening, size)
        self.closed = evening
        self.scenes = [self._scene(evening, count) for count in (100, size.long_scene // 10, size.long_scene)]
        self.fight_scene = self._scene(evening, size.long_scene // 10)
        history.address_whispers(community)
        self.settings = [self._fight(), *self._sheets(), *self._defeats(), self._door()]

    def _scene(self, evening: Scene, count: int) -> Scene:
        scene = self.community.gathering(self.cast)
        seats.take_seat(self.community.st, scene=scene)
        history.fill(scene, evening, count - scene.entries.count() - 1)
        self.community.say(scene, self.hero, f"The last word of {count}.")
        return scene

    def _fight(self) -> Setting:
        """Twelve in a fight, with an attack on the hero that waits, and one of everything else that has an id."""
        community, scene, hero, st = self.community, self.fight_scene, self.hero, self.community.st
        campaign = community.campaign
        community.fight(scene, Stakes.INJURY, *self.cast)
        cast.enter_scene(st, scene=scene, character=community.character(None, prose.name(), "mortal", "brawl 2"))
        community.hit(scene, self.cast[2], hero, FISTS, 3)
        community.attack(scene, self.cast[1], hero, FISTS, None)
        keeping.place_object(st, scene=scene, name="A door", material="wood", size=Decimal(3))
        tables.save_injury(st, name="Branded", description=prose.sentence(), tags=["social"], penalty=-1)
        tables.add_trait(st, name="Boating", kind="skill", group="physical")
        safety.report_scene(self.player, scene=scene, text=prose.sentence())
        experience.request_spend(self.player, character=hero, purchase="trait:occult:2", cost=9, note=prose.sentence())
        picture = BytesIO()
        Image.effect_noise((400, 400), 20).save(picture, "PNG")
        portraits.set_portrait(self.player, character=hero, encoded=portraits.encode_portrait(picture))
        invite = invites.make_invite(st)
        community.member("Odile", Role.NARRATOR)
        signed_in(self.player)
        token = Token.objects.get(user=self.player.user)
        newest = {
            "feature_id": hero.features,
            "spend_id": hero.spends,
            "report_id": scene.reports,
            "weapon_id": campaign.weapons,
            "injury_id": campaign.injuries,
            "announcement_id": campaign.announcements,
            "page_id": campaign.lore,
        }
        setting = around(hero, scene)
        setting.ids.update({name: records.latest("id").pk for name, records in newest.items()})
        setting.ids.update(member_id=self.player.pk, invite_id=invite.pk, token_id=token.pk)
        return setting

    def _sheets(self) -> list[Setting]:
        community = self.community
        draft, submitted = community.newcomer(approved=False), community.newcomer(approved=False)
        approval.submit(community.voice(submitted), character=submitted, text=prose.sentence())
        return [around(self.cast[1], self.scenes[0]), around(draft), around(submitted)]

    def _defeats(self) -> list[Setting]:
        community = self.community
        fresh, offered, doomed = community.defeat(Stakes.KILL), community.defeat(), community.defeat(Stakes.KILL)
        offer = community.offer(offered)
        assert doomed.victor
        death.attend(community.st, defeat=doomed)
        victory.declare_coup_de_grace(community.voice(doomed.victor), defeat=doomed)
        declined = community.defeat()
        refused, loser = community.offer(declined), community.voice(declined.loser)
        compromise.decline_offer(loser, defeat=declined, offer_id=refused.pk, knowing_it_may_kill=False)
        settings = [_at(each) for each in (offered, fresh, doomed, declined, history.bury(community))]
        settings[0].ids.update(offer_id=offer.pk, number=0)
        return settings

    def _door(self) -> Setting:
        return Setting({"visitor": None}, {"code": invites.make_invite(self.community.st).code})


def around(character: Character, scene: Scene | None = None) -> Setting:
    campaign = character.campaign
    people = {"player": character.player, "ST": campaign.members.get(role=Role.HEAD)}
    ids = {"campaign_id": campaign.pk, "character_id": character.pk, "key": campaign.ruleset, "move": "hit"}
    if scene:
        newest = {
            "entry_id": Entry.objects.filter(scene=scene, author=character.player, kind__in=["speech", "roll"]),
            "fight_id": scene.fights,
            "attack_id": scene.attacks.filter(result=""),
            "object_id": scene.things,
        }
        ids["scene_id"] = scene.pk
        ids |= {name: last.pk for name, records in newest.items() if (last := records.order_by("id").last())}
    return Setting({role: member for role, member in people.items() if member}, ids)


def in_other_games() -> dict[str, list[Setting]]:
    """The demo's campaigns, which must have been played."""
    return {
        campaign.ruleset: [
            around(each, each.parts.latest("id").scene) for each in campaign.characters.exclude(player=None)
        ]
        for campaign in Campaign.objects.exclude(ruleset="crossover")
    }


def _at(defeat: Defeat) -> Setting:
    setting = around(defeat.loser)
    setting.ids["defeat_id"] = defeat.pk
    if defeat.victor and defeat.victor.player:
        setting.people["victor"] = defeat.victor.player
    return setting
