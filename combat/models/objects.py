from fractions import Fraction

from django.db import models

from campaigns.models import Member
from characters.models import Character
from rules.objects import MATERIALS, Thing
from scenes.models import Scene

LONGEST_NAME = 80


class Permission(models.TextChoices):
    """What the owner has said about destroying it while they are away."""

    UNASKED = "", "Not asked"
    ASKED = "asked", "Asked"
    GIVEN = "given", "Given"
    REFUSED = "refused", "Refused"


class SceneObject(models.Model):
    """A door, a cage or a car."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="things")
    placed_by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    name = models.CharField(max_length=LONGEST_NAME)
    material = models.CharField(max_length=30)
    size = models.DecimalField("size, in metres", max_digits=6, decimal_places=2)
    building = models.BooleanField(default=False)
    owner = models.ForeignKey(Character, models.RESTRICT, null=True, blank=True, related_name="+")
    damage = models.CharField(max_length=50, default="0", help_text="An exact fraction of the whole.")
    permission = models.CharField(max_length=10, choices=Permission, blank=True)
    asked_by = models.ForeignKey(Member, models.RESTRICT, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = "object"
        indexes = [models.Index(fields=["permission"])]

    def __str__(self) -> str:
        return self.name

    @property
    def material_name(self) -> str:
        return MATERIALS[self.material].name

    @property
    def for_rules(self) -> Thing:
        """Whether its owner is there is for the caller to add."""
        return Thing(self.material, self.size, self.building, damage=Fraction(self.damage))

    @property
    def condition(self) -> str:
        """All that anyone is told of its damage: the fraction would show what health its attackers faced."""
        thing = self.for_rules
        return "damaged" if thing.damage and thing.condition == "intact" else thing.condition
