from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.models import Campaign
from characters.models import Character
from pages.choices import some_of
from scenes.forms.scenes import stakes_field
from scenes.models import Stakes


class LiveGame(forms.Form):
    title = forms.CharField(max_length=150)

    def __init__(self, *, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        agreeing = "Each player agrees to them by joining."
        self.fields["stakes"] = stakes_field(campaign, help_text=agreeing, initial=Stakes.INJURY)


class CallForm(forms.Form):
    place = forms.CharField(label="Where are you?", max_length=150, required=False)


class Waking(forms.Form):
    def __init__(self, *, sleepers: Sequence[Character], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        errors = {"required": "Choose somebody.", "invalid_choice": "One of them has just woken. Choose again."}
        self.fields["characters"] = some_of(sleepers, label="Who wakes", error_messages=errors)
