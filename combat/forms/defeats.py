from typing import Any

from django import forms

from characters.queries.health import Health
from combat.actions.defeats.compromise import LONGEST_DERANGEMENT, LONGEST_TERMS
from combat.models.defeat import Option
from combat.queries.options import Catalogue
from pages.forms import LONGEST_REASON, Cards, ManyCards, card

OWN_OPTIONS = ("first", "second")


def injury_cards(catalogue: Catalogue, keys: list[str], loser: Health | None = None) -> list[tuple[str, str]]:
    previews = {key: catalogue.preview(key, loser) for key in keys}
    return [
        (key, card(preview.name if loser else preview.neutral_name, ". ".join(preview.effects)))
        for key, preview in previews.items()
        if not preview.barred
    ]


def option_fields(catalogue: Catalogue) -> dict[str, forms.Field]:
    names = [(key, catalogue.preview(key).neutral_name) for key in catalogue.all()]
    return {
        "injuries": forms.MultipleChoiceField(
            label="Injuries, all together", choices=names, required=False, widget=forms.CheckboxSelectMultiple
        ),
        "terms": forms.CharField(
            label="Terms",
            help_text="Exile, a debt, a service.",
            max_length=LONGEST_TERMS,
            required=False,
            widget=forms.Textarea({"rows": 2}),
        ),
        "derangement": forms.CharField(
            label="Derangement or phobia",
            help_text="Permanent, and only with disfigurement.",
            max_length=LONGEST_DERANGEMENT,
            required=False,
        ),
    }


def option_from(cleaned: dict[str, Any], prefix: str = "") -> Option:
    return Option(
        injuries=cleaned[f"{prefix}injuries"],
        derangement=cleaned[f"{prefix}derangement"],
        terms=cleaned[f"{prefix}terms"],
    )


class OfferForm(forms.Form):
    def __init__(self, catalogue: Catalogue, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["injuries"] = forms.MultipleChoiceField(
            label="Each injury that you tick is one option",
            choices=injury_cards(catalogue, catalogue.all()),
            required=False,
            widget=ManyCards,
        )
        for prefix in OWN_OPTIONS:
            self.fields.update({f"{prefix}_{name}": field for name, field in option_fields(catalogue).items()})

    def own_options(self) -> list[dict[str, Any]]:
        groups = [[field for field in self if field.name.startswith(f"{prefix}_")] for prefix in OWN_OPTIONS]
        return [{"fields": fields, "used": any(field.value() for field in fields)} for fields in groups]

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if not self.errors:
            single = [Option(injuries=[key], derangement="", terms="") for key in cleaned["injuries"]]
            own = [option_from(cleaned, f"{prefix}_") for prefix in OWN_OPTIONS]
            cleaned["options"] = single + [option for option in own if any(option.values())]
            if not cleaned["options"]:
                self.add_error("injuries", "Tick an injury, or write an option of your own.")
        return cleaned


class CounterForm(forms.Form):
    def __init__(self, catalogue: Catalogue, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields.update(option_fields(catalogue))


class ImposeForm(forms.Form):
    def __init__(self, choices: list[tuple[str, str]], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["injury"] = forms.ChoiceField(choices=choices, widget=Cards)


class DeclineForm(forms.Form):
    def __init__(self, warning: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if warning:
            self.fields["knowing_it_may_kill"] = forms.BooleanField(label=warning)


class ClaimForm(forms.Form):
    def __init__(self, characters: Any, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["claimant"] = forms.ModelChoiceField(
            characters, label="Who won?", widget=forms.RadioSelect, initial=characters.first()
        )


class CircumstanceForm(forms.Form):
    reason = forms.CharField(
        label="What happened?",
        help_text="Everyone in the scene reads this.",
        max_length=LONGEST_REASON,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, scenes: Any, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["scene"] = forms.ModelChoiceField(
            scenes, required=False, empty_label="Outside any scene", initial=scenes.first()
        )


class EpitaphForm(forms.Form):
    epitaph = forms.CharField(max_length=300, required=False, widget=forms.Textarea({"rows": 2}))
