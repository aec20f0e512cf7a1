"""Short ways to play a sample campaign."""

from collections.abc import Sequence
from typing import Any

from accounts.models import User
from campaigns.actions.founding import found_campaign
from campaigns.models import Member, Role, Weapon
from characters.actions.creation import create_character
from characters.models import Character, Feature
from combat.actions.fights import answers, attacks, stakes
from combat.actions.fights.strokes import Dice
from combat.models import Attack, Fight
from rules.registry import RULESETS
from scenes.actions import cast, posts, scenes
from scenes.models import EntryKind, Scene


class Troupe:
    """A new campaign, with the three people whom the demo's buttons sign in."""

    def __init__(self, name: str, ruleset: str, description: str, **founding: Any) -> None:
        policy = RULESETS[ruleset].death_policy
        self.st = found_campaign(
            _user("Marguerite"), name=name, ruleset=ruleset, description=description, death_policy=policy, **founding
        )
        self.campaign = self.st.campaign
        self.jonah, self.priya = self.member("Jonah"), self.member("Priya")

    def member(self, name: str, role: Role = Role.PLAYER) -> Member:
        policy = self.campaign.death_policy
        return self.campaign.members.create(user=_user(name), name=name, role=role, accepted_policy=policy)

    def weapon(self, name: str) -> Weapon:
        return self.campaign.weapons.get(name=name)

    def character(
        self,
        player: Member | None,
        name: str,
        species: str,
        dots: str,
        *,
        carries: Sequence[str] = (),
        lines: Sequence[tuple[str, str, int]] = (),
        approved: bool = True,
        **more: Any,
    ) -> Character:
        """`dots` reads "strength 3, brawl 2". Attributes that it leaves out are 2."""
        traits = {key: 2 for key, trait in self.campaign.traits.items() if trait.kind == "attribute"}
        traits |= {key: int(rating) for key, rating in map(str.split, dots.split(","))}
        return create_character(
            self.st,
            name=name,
            species=species,
            npc=player is None,
            player=player,
            approved=approved,
            traits=traits,
            weapons=[self.weapon(each) for each in carries],
            features=[Feature(kind=kind, name=label, dots=rating) for kind, label, rating in lines],
            **more,
        )

    def voice(self, character: Character) -> Member:
        return character.player or self.st

    def scene(self, title: str, place: str, present: Sequence[Character], **details: Any) -> Scene:
        scene = scenes.open_scene(self.st, title=title, place=place, **details)
        for each in present:
            cast.enter_scene(self.voice(each), scene=scene, character=each, agreed_stakes=scene.standing_stakes)
        return scene

    def narrate(self, scene: Scene, text: str) -> None:
        posts.post(self.st, scene=scene, kind=EntryKind.NARRATION, text=text)

    def say(self, scene: Scene, character: Character, text: str) -> None:
        posts.post(self.voice(character), scene=scene, kind=EntryKind.SPEECH, text=text, character=character)

    def fight(self, scene: Scene, at: int, *fighters: Character) -> Fight:
        fight = stakes.start_fight(self.st, scene=scene, stakes=at, characters=fighters)
        for each in fighters:
            if each.player:
                stakes.agree_to_stakes(each.player, fight=fight, character=each, stakes=at)
        return fight

    def attack(self, scene: Scene, attacker: Character, target: Character, weapon: str, score: int | None) -> Attack:
        """A typed-in `score` makes the story come out the same each time."""
        return attacks.make_attack(
            self.voice(attacker),
            scene=scene,
            attacker=attacker,
            target=target,
            weapon=self.weapon(weapon),
            shown_as=weapon,
            dice=Dice(typed=score),
        )

    def hit(self, scene: Scene, attacker: Character, target: Character, weapon: str, score: int | None) -> None:
        answers.let_land(self.voice(target), attack=self.attack(scene, attacker, target, weapon, score))


def _user(name: str) -> User:
    return User.objects.filter(username=name).first() or User.objects.create_user(name, f"{name.lower()}@example.com")
