from typing import Any

from django import forms

from campaigns.models import ROLE_TERMS, Member, Role
from pages.choices import offer
from pages.forms import Cards, Reason, card

LIFETIMES = {1: "A day", 7: "A week", 30: "A month"}


class RoleChoice(forms.Form):
    role = forms.ChoiceField(widget=Cards, initial=Role.PLAYER)

    def __init__(self, *, actor: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        offer(self, role=[(role.value, card(role.label, ROLE_TERMS[role])) for role in actor.grantable_roles])


class ClaimInvite(RoleChoice):
    days = forms.TypedChoiceField(label="Lasts", choices=LIFETIMES, coerce=int, widget=forms.RadioSelect, initial=7)


class NewInvite(ClaimInvite):
    single_use = forms.BooleanField(
        label="For one person only", required=False, help_text="A storyteller’s invitation always is."
    )


class Joining(forms.Form):
    policy = forms.CharField(widget=forms.HiddenInput)
    accept = forms.BooleanField(
        label="I accept this death policy", error_messages={"required": "Everyone who joins accepts the policy."}
    )


class Removal(Reason):
    ban = forms.BooleanField(
        label="Ban them too", required=False, help_text="No invitation will let this account back in."
    )


class HandOver(forms.Form):
    def __init__(self, *, actor: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        others = actor.campaign.members.active().exclude(pk=actor.pk).order_by("name")
        self.fields["to"] = forms.ModelChoiceField(others, label="New head storyteller", empty_label="Choose…")


class Limits(forms.ModelForm):
    class Meta:
        model = Member
        fields = ["lines", "veils"]
        widgets = dict.fromkeys(fields, forms.Textarea({"rows": 4}))
        help_texts = {
            "lines": "What must never come into the story. One to a line.",
            "veils": "What may happen, but only off stage. One to a line.",
        }
