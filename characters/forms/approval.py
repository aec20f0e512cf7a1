from typing import Any

from django import forms

from campaigns.models import Member
from characters.models import Character, Comment
from pages.choices import offer

STORYTELLERS = "storytellers"


class CommentForm(forms.Form):
    text = forms.CharField(label="Comment", max_length=Comment.LONGEST, widget=forms.Textarea({"rows": 4}))


class SubmitForm(forms.Form):
    text = forms.CharField(
        label="Anything they should know",
        required=False,
        max_length=Comment.LONGEST,
        widget=forms.Textarea({"rows": 3}),
        help_text="Optional.",
    )


class HandOverForm(forms.Form):
    to = forms.ChoiceField(label="New player")

    def __init__(self, *, member: Member, character: Character, **options: Any) -> None:
        super().__init__(**options)
        present = member.campaign.members.with_places().order_by("name")
        self.heirs = {str(each.pk): each for each in present if each.pk != character.player_id}
        as_npc = [] if character.is_npc else [(STORYTELLERS, "The storytellers, as an NPC")]
        offer(self, to=[("", "Choose…"), *as_npc, *((key, heir.name) for key, heir in self.heirs.items())])

    def clean_to(self) -> Member | None:
        return self.heirs.get(self.cleaned_data["to"])
