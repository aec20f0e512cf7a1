from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms

from campaigns.models import Campaign
from combat.actions.moves import event_for
from pages.forms import LONGEST_REASON, field_for
from rules.explanation import Refused
from rules.schema import Move

MOST_CHIPS = 7

# Each weapon's or hazard's name, and the inputs that it fills in.
Causes = Mapping[str, Mapping[str, Any]]


def causes_of(campaign: Campaign, move: Move) -> Causes:
    """Those of the campaign's weapons and hazards whose harm this move can mark."""
    causes = {}
    described = {spec.key for spec in campaign.rules.weapon_inputs}
    for weapon in campaign.weapons.all() if move.wounds else ():
        if campaign.rules.exposure(weapon.for_rules, 1)["do"] != move.key:
            continue
        inputs = {spec.key: weapon.profile.get(spec.key, spec.default) for spec in move.inputs if spec.key in described}
        with suppress(Refused):
            event_for(move, inputs)
            causes[weapon.name] = inputs
    return causes


class MoveInputs(forms.Form):
    def __init__(self, *, move: Move, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for spec in move.inputs:
            field = self.fields[spec.key] = field_for(spec)
            if 0 < len(spec.choices) <= MOST_CHIPS and "" not in dict(spec.choices):
                field.widget = forms.RadioSelect(choices=spec.choices)


class MoveForm(MoveInputs):
    """Picking a cause fetches the form again from `address`, filled in."""

    def __init__(self, *, move: Move, ruling: bool, causes: Causes, address: str, **kwargs: Any) -> None:
        super().__init__(move=move, **kwargs)
        self.causes = causes
        self.fields["reason"] = forms.CharField(
            label="Reason" if move.storyteller_only else "Note (optional)",
            help_text="It goes in the ledger and the audit trail, and to the player." if ruling else "For the ledger.",
            required=move.storyteller_only,
            max_length=LONGEST_REASON,
        )
        if causes:
            refetch = {"hx-get": address, "hx-include": "closest form", "hx-params": ",".join(["cause", *self.fields])}
            self.fields["cause"] = forms.ChoiceField(
                choices=[("", "Pick one, or describe it below"), *((name, name) for name in causes)],
                required=False,
                widget=forms.Select(refetch),
            )
            self.order_fields(["cause"])

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        # The ledger names a cause only while the rest still says what that cause does.
        if not self.causes.get(typed.get("cause", ""), {}).items() <= typed.items():
            typed["cause"] = ""
        return typed
