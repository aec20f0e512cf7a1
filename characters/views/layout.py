"""A sheet as its templates want it. Each part is worked out only if the page shows it."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from campaigns.models import Member, Weapon
from characters import access
from characters.models import Character, FeatureKind, Stage
from characters.queries import schema
from characters.queries.health import Health, health_of
from characters.views import drawing
from characters.views.lines import FeatureList
from pages.templatetags.pages import prose
from rules.condition import Mark, Track
from rules.schema import Flag, Trait


@dataclass(frozen=True)
class Layout:
    """For a member who may see the sheet. With `editing`, its dots are live wherever they may change them."""

    member: Member
    character: Character
    editing: bool = False
    on_paper: bool = False

    @cached_property
    def url(self) -> str:
        return self.character.get_absolute_url()

    @cached_property
    def health(self) -> Health:
        return health_of(self.member.campaign, self.character)

    @property
    def species(self) -> str:
        return self.member.campaign.rules.species[self.character.species].name

    @cached_property
    def is_editor(self) -> bool:
        return access.is_editor(self.member, self.character)

    @cached_property
    def is_mine(self) -> bool:
        return access.controls(self.member, self.character)

    @cached_property
    def can_edit(self) -> bool:
        frozen = self.character.died_at or self.member.campaign.archived_at
        return self.is_editor and not frozen and not self.on_paper

    @cached_property
    def lock(self) -> str:
        return access.why_traits_locked(self.member, self.health) if self.can_edit else ""

    @cached_property
    def traits_open(self) -> bool:
        return self.can_edit and not self.lock

    @cached_property
    def live(self) -> bool:
        return (self.editing or self.in_the_making) and self.traits_open

    @property
    def in_the_making(self) -> bool:
        return self.character.stage in (Stage.DRAFT, Stage.RETURNED)

    @property
    def unapproved(self) -> bool:
        return self.character.stage not in access.PUBLIC_STAGES

    @property
    def status(self) -> str:
        return drawing.status_of(self.health)

    @property
    def may_delete(self) -> bool:
        return access.may_be_unplayed(self.character)

    @property
    def may_bring_back(self) -> bool:
        return access.may_bring_back(self.member, self.character)

    @property
    def attributes(self) -> SafeString:
        return drawing.trait_groups(self._traits["attribute"], self.character.traits, editable=self.live)

    @property
    def skills(self) -> SafeString:
        return drawing.trait_groups(self._traits["skill"], self.character.traits, editable=self.live)

    @cached_property
    def placed(self) -> dict[str, int]:
        """How many dots each kind of trait has in all."""
        values = self.character.traits
        return {kind: sum(values.get(trait.key, 0) for trait in traits) for kind, traits in self._traits.items()}

    @cached_property
    def ratings(self) -> SafeString:
        """Unless they can be changed, those at nothing are left out."""
        values = self.character.traits
        shown = [trait for trait in self._traits["rating"] if self.live or values.get(trait.key)]
        return drawing.trait_rows(shown, values, editable=self.live)

    @property
    def armour(self) -> SafeString:
        editable = self.can_edit and not access.why_traits_locked(self.member, self.health, gear=True)
        return drawing.trait_rows(self._traits["gear"], self.character.traits, editable=editable)

    @cached_property
    def pools(self) -> SafeString:
        return drawing.pool_rows(self.health.condition.pools, editable=self.can_edit)

    @cached_property
    def legend(self) -> list[tuple[Track, Mark]]:
        """Each kind of wound that is marked, with one box to show its sign."""
        marks = dict.fromkeys(mark for track in self.health.condition.tracks for mark, _ in track.wounds)
        return [(Track(mark.key, mark.name, 1, ((mark, 1),)), mark) for mark in marks]

    @property
    def why_not_healing(self) -> str:
        if self.health.kept_down:
            return "Healing is paused until the defeat is settled."
        if self.health.paused:
            return "Healing is paused while the fight lasts."
        if not self.member.campaign.span.running:
            return "The campaign’s clock stands still until a storyteller moves it."
        return ""

    @cached_property
    def flags(self) -> list[Flag]:
        return [flag for key, flag in self.member.campaign.rules.flags.items() if key in self.character.flags]

    @cached_property
    def weapons(self) -> list[str]:
        return list(Weapon.objects.filter(carriers=self.character).values_list("name", flat=True))

    @cached_property
    def features(self) -> dict[str, FeatureList]:
        lines, species = list(self.character.features.all()), self.character.species
        return {
            kind: FeatureList(
                schema.heading_for(self.member.campaign, species, kind),
                [line for line in lines if line.kind == kind],
                self.url if self.can_edit else "",
                kind if self.live or (self.can_edit and kind == FeatureKind.EQUIPMENT) else "",
            )
            for kind in FeatureKind.values
        }

    @cached_property
    def texts(self) -> dict[str, SafeString]:
        """Only those that this member may read."""
        readable = {"description": True, "notes": self.is_editor, "storyteller_notes": self.member.is_storyteller}
        return {name: prose(getattr(self.character, name)) for name, allowed in readable.items() if allowed}

    @property
    def advantages(self) -> list[FeatureList]:
        return [self.features[kind] for kind in (FeatureKind.POWER, FeatureKind.MERIT, FeatureKind.FLAW)]

    @property
    def has_advantages(self) -> bool:
        return bool(self.live or self.flags or self.ratings or any(each.features for each in self.advantages))

    @cached_property
    def _traits(self) -> dict[str, list[Trait]]:
        kinds: dict[str, list[Trait]] = {"attribute": [], "skill": [], "rating": [], "gear": []}
        for trait in schema.traits_for(self.member.campaign, self.character.species).values():
            kinds["gear" if schema.is_gear(trait) else trait.kind].append(trait)
        return kinds
