"""The forms that make a character and edit its sheet."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.models import Member
from characters.actions.history import fingerprint
from characters.actions.portraits import LARGEST_UPLOAD_MB
from characters.models import Character, Feature, FeatureKind
from characters.queries import schema
from pages.choices import offer
from pages.forms import Dots, ManyCards, card

TEXT_AREA = {"rows": 6}
EXAMPLES: dict[str, str] = {
    FeatureKind.SPECIALTY: "Melee (knives)",
    FeatureKind.MERIT: "A friend at the morgue",
    FeatureKind.FLAW: "Owes the wrong people",
    FeatureKind.EQUIPMENT: "Lockpicks",
}


def _like(model: type[Character | Feature], name: str, **options: Any) -> Any:
    field: Any = model._meta.get_field(name)
    return field.formfield(**options)


def _hidden() -> forms.BooleanField:
    return forms.BooleanField(required=False, help_text="Players cannot tell that a hidden NPC exists.")


class NewCharacterForm(forms.Form):
    name = _like(Character, "name")
    species = forms.ChoiceField(widget=forms.RadioSelect)
    concept = _like(Character, "concept", help_text="A few words, such as “night nurse who saw too much”. Optional.")
    npc = forms.BooleanField(label="This is an NPC", required=False)
    hidden = _hidden()

    def __init__(self, *, member: Member, **options: Any) -> None:
        super().__init__(**options)
        offer(self, species=schema.species_choices(member.campaign))
        if not member.campaign.open_sheets:
            self.fields["species"].help_text = "Other players are not told."
        if not member.runs_scenes:
            del self.fields["npc"], self.fields["hidden"]


class RatingForm(forms.Form):
    sort = forms.ChoiceField(choices=[("trait", "trait"), ("pool", "pool")])
    key = forms.CharField(max_length=200)
    value = forms.IntegerField()
    seen = forms.IntegerField()


class SeenForm(forms.Form):
    """Sends, beside each field, the fingerprint of the value that it opened with."""

    def __init__(self, editable: dict[str, forms.Field], current: Mapping[str, Any], **options: Any) -> None:
        super().__init__(auto_id="dialog-%s", initial=dict(current), **options)
        self.current, self.editable = current, list(editable)
        self.fields.update(editable)
        for name in editable:
            seen = forms.CharField(widget=forms.HiddenInput, initial=fingerprint(current[name]))
            self.fields[f"seen_{name}"] = seen

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.editable}

    @property
    def seen(self) -> dict[str, str]:
        return {name: self.cleaned_data[f"seen_{name}"] for name in self.editable}

    def catch_up(self, name: str) -> None:
        """The editor has now been shown the other person's value, so a second save is a choice."""
        data: Any = self.data
        self.data = data = data.copy()
        data[f"seen_{name}"] = fingerprint(self.current[name])


def detail_fields(member: Member, character: Character, *, traits_open: bool) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {}
    if traits_open:
        fields["name"] = _like(Character, "name")
        fields["species"] = forms.ChoiceField(choices=schema.species_choices(member.campaign))
    fields["concept"] = _like(Character, "concept", help_text="Shown only with the sheet.")
    fields["description"] = _like(
        Character,
        "description",
        widget=forms.Textarea(TEXT_AREA),
        help_text="What anyone would see. Every member can read it, so leave secrets out. Markdown works.",
    )
    if character.is_npc:
        fields["hidden"] = _hidden()
    return fields


def note_field(name: str, label: str) -> dict[str, forms.Field]:
    return {name: _like(Character, name, label=label, widget=forms.Textarea({"rows": 10}), help_text="Markdown works.")}


def flag_fields(member: Member, character: Character) -> dict[str, forms.Field]:
    flags = schema.flags_for(member.campaign, npc=character.is_npc)
    choices = [(key, card(flag.name, flag.help)) for key, flag in flags.items()]
    return {"flags": forms.MultipleChoiceField(label="Has", choices=choices, required=False, widget=ManyCards)}


def weapon_fields(member: Member, carried: list[int]) -> dict[str, forms.Field]:
    rules = member.campaign.rules
    choices = [
        (weapon.pk, weapon.name)
        for weapon in member.campaign.weapons.filter(hazard=False, innate=False)
        if member.is_storyteller or weapon.pk in carried or not rules.storyteller_only(weapon.for_rules)
    ]
    field = forms.TypedMultipleChoiceField(
        label="Carries", choices=choices, coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    return {"weapons": field}


def feature_fields(kind: str, *, only_notes: bool = False, dots: int = 0) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {}
    if not only_notes:
        example = f"Such as “{EXAMPLES[kind]}”." if kind in EXAMPLES else ""
        fields["name"] = _like(Feature, "name", help_text=example)
        if kind not in (FeatureKind.SPECIALTY, FeatureKind.EQUIPMENT):
            highest = max(dots, Feature.USUAL_DOTS)
            fields["dots"] = forms.IntegerField(min_value=0, max_value=Feature.MOST_DOTS, widget=Dots(highest))
    fields["notes"] = _like(
        Feature, "notes", widget=forms.Textarea({"rows": 3}), help_text="In your own words. Optional."
    )
    return fields


class PortraitForm(forms.Form):
    portrait = forms.FileField(
        label="Picture",
        widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif"}),
        help_text=f"JPEG, PNG, WebP or GIF, up to {LARGEST_UPLOAD_MB} MB. Other members see it.",
    )
