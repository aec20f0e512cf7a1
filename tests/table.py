"""The fixed cast that tests share."""

from dataclasses import dataclass

from campaigns.actions.founding import found_campaign
from campaigns.models import Campaign, Member, Role
from characters.models import Character
from characters.queries.health import health_of
from rules.registry import RULESETS
from scenes.models import Scene
from tests.factories import CharacterFactory, MemberFactory, SceneFactory, UserFactory


@dataclass
class Table:
    campaign: Campaign
    st: Member
    narrator: Member
    ann: Member
    bob: Member
    vera: Character  # Ann's: a vampire, where the game has them
    milo: Character  # Bob's: a mortal
    thug: Character  # an NPC
    scene: Scene  # open to the campaign, with all three in its cast

    def health(self, character):
        character.refresh_from_db()
        self.campaign.refresh_from_db()
        return health_of(self.campaign, character)

    def url(self, path=""):
        return f"/c/{self.campaign.pk}/{path}"


def lay_table(ruleset="crossover", *, suffix="", **founding):
    """`suffix` keeps a second table's usernames apart."""
    rules = RULESETS[ruleset]
    founding = {"name": f"Ashford by Night{suffix}", "death_policy": rules.death_policy} | founding
    st = found_campaign(UserFactory(username=f"Sam{suffix}"), ruleset=ruleset, **founding)
    campaign = st.campaign
    narrator = MemberFactory(campaign=campaign, name=f"Nell{suffix}", role=Role.NARRATOR)
    ann = MemberFactory(campaign=campaign, name=f"Ann{suffix}")
    bob = MemberFactory(campaign=campaign, name=f"Bob{suffix}")
    vera = CharacterFactory(player=ann, name="Vera", species="vampire" if "vampire" in rules.species else "mortal")
    milo = CharacterFactory(player=bob, name="Milo")
    thug = CharacterFactory(campaign=campaign, name="Thug")
    scene = SceneFactory(opened_by=st, title="The Docks", cast=[vera, milo, thug])
    return Table(campaign, st, narrator, ann, bob, vera, milo, thug, scene)
