from collections.abc import Iterable, Sequence
from typing import Any

from django import forms

from campaigns.models import Campaign, Member
from characters.models import Character
from pages.choices import one_of, some_of
from pages.forms import Cards, MomentField, card
from scenes.models import Scene, Stakes

MOST_CHIPS = 12


def stakes_field(campaign: Campaign, **options: Any) -> forms.TypedChoiceField:
    choices = [(stakes.value, card(stakes.label, stakes.meaning(campaign))) for stakes in Stakes]
    return forms.TypedChoiceField(choices=choices, coerce=int, widget=Cards, **options)


class SceneForm(forms.Form):
    title = forms.CharField(max_length=Scene.title.field.max_length)
    place = forms.CharField(max_length=Scene.place.field.max_length, required=False)
    starts_at = MomentField(label="Starts", required=False, help_text="Leave it empty to start now.")
    content_notes = forms.CharField(
        max_length=Scene.content_notes.field.max_length,
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="What people should know before they read, such as torture or harm to animals.",
    )
    standing_stakes = forms.TypedChoiceField(
        choices=[("", "None"), *Stakes.choices],
        coerce=int,
        empty_value=None,
        required=False,
        help_text="For harm outside a tracked fight. Each player agrees on entering, and again if you raise them.",
    )
    private = forms.BooleanField(required=False, help_text="Only its cast, those invited and the storytellers see it.")
    relayed = forms.BooleanField(label="Send its public posts to Discord", required=False)

    def __init__(self, *, member: Member, **arguments: Any) -> None:
        super().__init__(**arguments)
        if not member.runs_scenes:
            del self.fields["standing_stakes"]
        if not member.campaign.on_discord and not self.initial.get("relayed"):
            del self.fields["relayed"]


class EnterForm(forms.Form):
    def __init__(self, *, scene: Scene, characters: Sequence[Character], **arguments: Any) -> None:
        super().__init__(**arguments)
        self.fields["character"] = one_of(characters, chips=len(characters) <= MOST_CHIPS, initial=characters[0].pk)
        if scene.standing_stakes:
            stakes = Stakes(scene.standing_stakes)
            words = card(f"I agree to these stakes: {stakes.label.lower()}", stakes.meaning(scene.campaign))
            # The value names the stakes, so that a yes to what was shown is no yes to a raise made meanwhile.
            self.fields["agreed_stakes"] = forms.TypedChoiceField(
                label="Standing stakes",
                choices=[(stakes.value, words)],
                coerce=int,
                widget=Cards,
                error_messages={
                    "required": "To enter, agree to the standing stakes.",
                    "invalid_choice": "The stakes have just changed. Read them again.",
                },
            )


class CharactersForm(forms.Form):
    def __init__(self, *, characters: Iterable[Character], **arguments: Any) -> None:
        super().__init__(**arguments)
        self.fields["characters"] = some_of(characters, name_of=lambda each: each.name + " (hidden)" * each.hidden)
