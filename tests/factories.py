import factory

from accounts.models import User
from campaigns.models import Member
from characters.models import Character, Stage
from scenes.models import Scene


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"person{n}")
    email = factory.LazyAttribute(lambda user: f"{user.username.lower()}@example.com")


class MemberFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Member

    name = factory.Sequence(lambda n: f"member{n}")
    user = factory.SubFactory(UserFactory, username=factory.SelfAttribute("..name"))
    accepted_policy = factory.SelfAttribute("campaign.death_policy")


class CharacterFactory(factory.django.DjangoModelFactory):
    """`dots={"stamina": 3}` changes some traits; other attributes are 2."""

    class Meta:
        model = Character

    class Params:
        dots = {}

    campaign = factory.SelfAttribute("player.campaign")
    player = None
    name = factory.Sequence(lambda n: f"Character {n}")
    species = "mortal"
    stage = Stage.APPROVED

    @factory.lazy_attribute
    def traits(self):
        schema = self.campaign.rules.traits
        return {key: 2 if trait.kind == "attribute" else trait.default for key, trait in schema.items()} | self.dots


class SceneFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Scene
        skip_postgeneration_save = True

    campaign = factory.SelfAttribute("opened_by.campaign")
    title = factory.Sequence(lambda n: f"Scene {n}")

    @factory.post_generation
    def cast(self, create, characters):
        for character in characters or ():
            self.parts.create(character=character, agreed_stakes=self.standing_stakes)
