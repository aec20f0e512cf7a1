import json
from typing import Any

from django import forms

from campaigns.models import Campaign
from characters.actions.experience import MOST_AT_ONCE
from characters.models import Character, Feature
from characters.queries.experience import Purchase, earners, purchases
from pages.choices import offer, some_of
from pages.forms import Dots
from pages.parameters import whole_number

MOST_LISTED = 200


class AwardForm(forms.Form):
    amount = forms.IntegerField(
        min_value=-MOST_AT_ONCE, max_value=MOST_AT_ONCE, help_text="To each. A negative amount corrects a mistake."
    )
    reason = forms.CharField(label="For", max_length=300, help_text="Their players read this.")

    def __init__(self, *, campaign: Campaign, chosen: list[str], **options: Any) -> None:
        """With `chosen` ids, only those are offered, and all are ticked. NPCs among them are left out."""
        super().__init__(**options)
        offered = earners(campaign).only("name", "campaign").order_by("name", "id")
        if chosen:
            offered = offered.filter(pk__in=[whole_number(each) for each in chosen])
        listed = self.offered = list(offered[:MOST_LISTED])
        field = self.fields["characters"] = some_of(
            listed,
            initial=[str(each.pk) for each in listed] if chosen else [],
            error_messages={"required": "Choose at least one character."},
        )
        if len(listed) == MOST_LISTED:
            field.help_text = f"The first {MOST_LISTED}. Award to others from their scene, or their own sheet."


class CostForm(forms.Form):
    cost = forms.IntegerField(min_value=0, max_value=MOST_AT_ONCE)


class SpendForm(forms.Form):
    purchase = forms.ChoiceField(
        label="Buy", error_messages={"invalid_choice": "The sheet has changed since you looked. Choose again."}
    )
    name = forms.CharField(max_length=100, required=False)
    dots = forms.IntegerField(initial=1, widget=Dots(Feature.USUAL_DOTS, lowest=1))
    cost = forms.IntegerField(
        min_value=0,
        max_value=MOST_AT_ONCE,
        required=False,
        help_text="Filled in where the game has a usual cost. Where it has none, or your table’s differs, type it.",
    )
    note = forms.CharField(
        label="How they learned it", max_length=2_000, required=False, widget=forms.Textarea({"rows": 2})
    )

    def __init__(self, *, campaign: Campaign, character: Character, **options: Any) -> None:
        super().__init__(**options)
        on_sale = purchases(campaign, character)
        groups: dict[str, list[tuple[str, str]]] = {}
        for code, each in on_sale.items():
            label = each.name if each.before is None else f"{each.name} {each.before} → {each.before + 1}"
            groups.setdefault(each.heading, []).append((code, label))
        offer(self, purchase=[("", "Choose…"), *groups.items()])
        terms = {code: _terms(campaign, each) for code, each in on_sale.items()}
        if all(cost is None for each in terms.values() for cost in each["costs"]):
            self.fields["cost"].required = True
            self.fields["cost"].help_text = "Required: this game has no usual costs, so type your table’s."
        self.fields["purchase"].widget.attrs["data-offers"] = json.dumps(terms)


def _terms(campaign: Campaign, purchase: Purchase) -> dict[str, Any]:
    """What sheet.js needs in order to show only the fields that apply, and the usual cost."""
    most = Feature.USUAL_DOTS if purchase.needs_dots else 1
    costs = [purchase.suggested(campaign, dots) for dots in range(1, most + 1)]
    return {"name": purchase.needs_name, "dots": purchase.needs_dots, "costs": costs}
