from collections.abc import Sequence
from typing import Any

from django import forms

from characters.models import Character
from pages.forms import Cards, card
from scenes.models import Stakes

STAKES = {
    Stakes.HARMLESS: "Whoever goes down is spared.",
    Stakes.INJURY: "A victor may offer injuries. Nobody can be finished off.",
    Stakes.KILL: "A victor may declare a coup de grâce, with a storyteller present.",
}


class LiveGame(forms.Form):
    title = forms.CharField(max_length=150)
    stakes = forms.TypedChoiceField(
        help_text="Each player agrees to them by joining.",
        coerce=int,
        initial=Stakes.INJURY,
        choices=[(stakes.value, card(stakes.label, meaning)) for stakes, meaning in STAKES.items()],
        widget=Cards,
    )


class CallForm(forms.Form):
    place = forms.CharField(label="Where are you?", max_length=150, required=False)


class Waking(forms.Form):
    characters = forms.TypedMultipleChoiceField(
        label="Who wakes",
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose somebody.", "invalid_choice": "One of them has just woken. Choose again."},
    )

    def __init__(self, *, sleepers: Sequence[Character], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        field: Any = self.fields["characters"]
        field.choices = [(character.pk, character.name) for character in sleepers]
