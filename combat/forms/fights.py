from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.models import Member
from characters.models import Character
from characters.queries.schema import species_choices
from combat.actions.fights.extras import MOST_AT_ONCE
from combat.actions.fights.strokes import HIGHEST_SCORE, LONGEST_DESCRIPTION
from combat.actions.fights.turns import HIGHEST_INITIATIVE
from combat.queries.attacks import hazards_for
from pages.choices import offer, one_of, some_of
from pages.forms import Dots
from rules import death
from scenes.forms.scenes import stakes_field
from scenes.models import Stakes


class StakesForm(forms.Form):
    imposed = forms.BooleanField(
        required=False,
        label="Rule that it is to the death, without asking each player",
        help_text="For kill stakes. It is announced, and binds only players who accepted this death policy.",
    )

    def __init__(self, member: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields = {"stakes": stakes_field(member.campaign), **self.fields}
        if not (member.is_storyteller and member.campaign.death_policy == death.STORYTELLER):
            del self.fields["imposed"]


class StartForm(StakesForm):
    def __init__(self, member: Member, cast: Sequence[Character], **kwargs: Any) -> None:
        super().__init__(member, **kwargs)
        likely = [each.pk for each in cast if each.player_id == member.pk or len(cast) == 2]
        self.fields["stakes"].initial = Stakes.HARMLESS.value
        self.fields["characters"] = some_of(cast, label="Who is in it", initial=likely)
        self.order_fields(["characters"])


class BringInForm(forms.Form):
    def __init__(self, cast: Sequence[Character], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["characters"] = some_of(cast, label="Who")


class InitiativeForm(forms.Form):
    initiative = forms.IntegerField(min_value=0, max_value=HIGHEST_INITIATIVE, help_text="The highest goes first.")


class SurrenderForm(forms.Form):
    def __init__(self, others: Sequence[Character], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        initial = others[0].pk if len(others) == 1 else ""
        self.fields["victor"] = one_of(others, blank="Nobody in particular", label="To whom", initial=initial)


class HazardForm(forms.Form):
    amount = forms.IntegerField(
        min_value=1,
        max_value=HIGHEST_SCORE,
        initial=1,
        help_text="Its damage before any modifier, or what its name says.",
    )
    shown_as = forms.CharField(
        required=False, max_length=LONGEST_DESCRIPTION, label="Call it", help_text="Optional: “The burning roof”."
    )
    at_once = forms.BooleanField(
        required=False, label="Resolve it now", help_text="Otherwise it waits for each player to take it."
    )

    def __init__(self, member: Member, cast: Sequence[Character], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["hazard"] = one_of(hazards_for(member), label="Hazard")
        self.fields["targets"] = some_of(cast, label="Whom it reaches")
        self.order_fields(["hazard", "targets"])
        if not member.is_storyteller:
            del self.fields["at_once"]


class ExtrasForm(forms.Form):
    name = forms.CharField(max_length=90, help_text="Several are numbered: Guard 1, Guard 2.")
    count = forms.IntegerField(label="How many", min_value=1, max_value=MOST_AT_ONCE, initial=3)
    species = forms.ChoiceField()
    attributes = forms.IntegerField(label="Every attribute", min_value=1, max_value=5, initial=2, widget=Dots(5, 1))
    skills = forms.IntegerField(label="Every skill", min_value=0, max_value=5, initial=1, widget=Dots(5))
    hidden = forms.BooleanField(required=False, label="Hidden from the players")
    fighting = forms.BooleanField(required=False, initial=True, label="They join the fight")

    def __init__(self, member: Member, in_fight: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        campaign = member.campaign
        offer(self, species=species_choices(campaign))
        weapons = list(campaign.weapons.filter(hazard=False, innate=False))
        self.fields["weapon"] = one_of(weapons, blank="Unarmed", label="Weapon", initial="")
        self.order_fields(["name", "count", "species", "attributes", "skills", "weapon"])
        if not in_fight:
            del self.fields["fighting"]
