from typing import Any

from django import forms

from campaigns.models import CustomInjury, Weapon
from pages.forms import Cards, card, field_for
from rules.injuries import INJURY_TAGS
from rules.interface import RuleSet

HEAVIEST_PENALTY = 20
TRAIT_KINDS = {
    "skill": card("Skill", "Learned, and rolled with an attribute."),
    "attribute": card("Attribute", "Inborn, like Strength."),
    "rating": card("Rating", "Any other row of dots: Status, Renown, a Path."),
}
TRAIT_GROUPS = {"physical": "Physical", "social": "Social", "mental": "Mental", "": "None of these"}


class WeaponForm(forms.ModelForm):
    """The rule set's own questions are cleaned into `profile`."""

    class Meta:
        model = Weapon
        fields = ["name", "hazard", "innate"]
        labels = {"hazard": "It is a hazard"}
        help_texts = {
            "hazard": "Nobody wields it and nobody defends against it: a fire, a fall.",
            "innate": "It needs no place on a sheet, like fists.",
        }

    def __init__(self, *, rules: RuleSet[Any], weapon: Weapon | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.inputs = {f"profile_{spec.key}": spec for spec in rules.weapon_inputs}
        self.fields.update({name: field_for(spec) for name, spec in self.inputs.items()})
        self.order_fields(["name", *self.inputs])
        if weapon:
            profile = {f"profile_{key}": value for key, value in weapon.profile.items()}
            self.initial = forms.model_to_dict(weapon) | profile

    def clean(self) -> dict[str, Any]:
        super().clean()
        answers = self.cleaned_data
        answers["profile"] = {spec.key: answers.pop(name, None) for name, spec in self.inputs.items()}
        return answers


class InjuryForm(forms.ModelForm):
    tags = forms.MultipleChoiceField(
        label="It hinders", choices=INJURY_TAGS, required=False, widget=forms.CheckboxSelectMultiple
    )
    penalty = forms.IntegerField(
        min_value=0, max_value=HEAVIEST_PENALTY, help_text="Taken off each of those rolls, once."
    )

    class Meta:
        model = CustomInjury
        fields = ["name", "description", "tags", "penalty"]
        widgets = {"description": forms.Textarea({"rows": 3})}

    def __init__(self, *, rules: RuleSet[Any], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if not rules.uses_dice:
            del self.fields["tags"], self.fields["penalty"]

    def clean(self) -> dict[str, Any]:
        super().clean()
        answers = {"tags": [], "penalty": 0} | self.cleaned_data
        if not self.errors and bool(answers["tags"]) != bool(answers["penalty"]):
            self.add_error("penalty" if answers["tags"] else "tags", "Give both the rolls and a penalty, or neither.")
        return answers


class TraitForm(forms.Form):
    name = forms.CharField(max_length=40)
    kind = forms.ChoiceField(choices=TRAIT_KINDS, widget=Cards, initial="skill")
    group = forms.ChoiceField(choices=TRAIT_GROUPS, widget=forms.RadioSelect, required=False, initial="physical")

    def clean(self) -> dict[str, Any]:
        answers = self.cleaned_data
        if answers.get("kind") == "rating":
            answers["group"] = ""
        elif answers.get("group") == "":
            self.add_error("group", "A skill or an attribute is physical, social or mental.")
        return answers
