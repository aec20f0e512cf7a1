from collections.abc import Iterable
from typing import Any

from django import forms

from campaigns.models import Member
from pages.forms import LONGEST_REASON


class EditForm(forms.Form):
    # The action checks the length. A maxlength would cut a long paste short without a word.
    text = forms.CharField(label="Your post", widget=forms.Textarea({"rows": 8}))


class ReportForm(forms.Form):
    text = forms.CharField(label="What is wrong?", max_length=LONGEST_REASON, widget=forms.Textarea({"rows": 4}))


class ResolveForm(forms.Form):
    resolution = forms.CharField(
        label="What was done",
        max_length=LONGEST_REASON,
        widget=forms.Textarea({"rows": 3}),
        help_text="It goes to the person who made the report, and into the audit trail.",
    )


class WhisperForm(forms.Form):
    STORYTELLERS = "storytellers"

    def __init__(self, *, people: Iterable[Member], **arguments: Any) -> None:
        super().__init__(**arguments)
        known = {str(each.pk): each for each in people}
        self.fields["recipients"] = forms.TypedMultipleChoiceField(
            label="Whisper to",
            choices=[(self.STORYTELLERS, "The storytellers"), *((key, each.name) for key, each in known.items())],
            coerce=known.get,
            widget=forms.CheckboxSelectMultiple,
            help_text="The storytellers can read every whisper.",
            error_messages={
                "required": "Choose who hears the whisper.",
                "invalid_choice": "Someone you chose can no longer see this scene.",
            },
        )
