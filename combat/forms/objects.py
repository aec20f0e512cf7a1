from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django import forms

from campaigns.models import Member, Weapon
from characters.access import visible_characters
from characters.queries.roster import in_play
from combat.actions.objects.keeping import LARGEST, RULED_DAMAGE, SMALLEST
from combat.models.objects import LONGEST_NAME
from pages.choices import offer, one_of
from pages.forms import Reason
from pages.parameters import whole_number
from rules.wording import menu
from scenes.actions.rolls import MOST_SUCCESSES
from scenes.models import Scene
from scenes.queries.cast import cast_of

MOST_OWNERS = 60  # besides the cast; a search finds the rest


class PlaceObject(forms.Form):
    field_order = ["name", "material", "size", "building"]  # The owner is last, beside the search for one.
    name = forms.CharField(max_length=LONGEST_NAME, widget=forms.TextInput({"placeholder": "The cellar door"}))
    material = forms.ChoiceField(initial="wood")
    size = forms.DecimalField(
        label="Size, in metres",
        help_text="Of the whole thing: the wall, not one brick.",
        initial=1,
        min_value=SMALLEST,
        max_value=LARGEST,
        decimal_places=2,
    )
    owner = forms.TypedChoiceField(
        required=False,
        coerce=int,
        empty_value=None,
        help_text="While they are away, destroying it needs their permission.",
    )
    building = forms.BooleanField(label="It is a building, which can be broken but never destroyed", required=False)

    def __init__(self, *, member: Member, scene: Scene, search: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        materials = groupby(member.campaign.rules.objects.materials.values(), lambda material: material.strength)
        groups = [(f"Strength {strength}", [(each.key, each.name) for each in group]) for strength, group in materials]
        known = in_play(visible_characters(member)).order_by("name", "id").values_list("pk", "name")
        matches = list(known.filter(name__icontains=search)[: MOST_OWNERS + 1])
        self.search, self.has_more_owners = search, bool(search) or len(matches) > MOST_OWNERS
        cast = [] if search else in_play(cast_of(member, scene)).values_list("pk", "name")
        chosen = known.filter(pk=whole_number(self.data.get("owner", "")) or 0) if self.is_bound else []
        owners = dict([*cast, *matches[:MOST_OWNERS], *chosen])
        offer(self, material=groups, owner=[("", "Nobody"), *owners.items()])
        if search and matches:
            self.initial["owner"] = matches[0][0]


class StrikeObject(forms.Form):
    successes = forms.IntegerField(
        label="Successes rolled elsewhere",
        help_text="Leave it empty, and the site rolls.",
        required=False,
        min_value=0,
        max_value=MOST_SUCCESSES,
    )

    def __init__(self, *, weapons: Sequence[Weapon], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["weapon"] = one_of(weapons, widget=forms.Select)
        self.order_fields(["weapon"])


class RuleOnObject(Reason):
    field_order = ["condition"]
    condition = forms.ChoiceField(choices=menu(RULED_DAMAGE), widget=forms.RadioSelect)
