from typing import Any

from django import forms

from campaigns.models import Member
from characters.models import Character
from pages.choices import offer
from pages.templatetags.pages import dice
from rules.rolls import Roll, RollRequest
from scenes.actions.rolls import HIGHEST_DIFFICULTY, LARGEST_BONUS, MOST_SUCCESSES
from scenes.actions.writing import LONGEST_NOTE
from scenes.queries.rolls import boosts_of, rollable


class RollForm(forms.Form):
    first = forms.ChoiceField(label="Roll")
    second = forms.ChoiceField(label="Plus", required=False)
    bonus = forms.IntegerField(label="Modifier", required=False, min_value=-LARGEST_BONUS, max_value=LARGEST_BONUS)
    difficulty = forms.IntegerField(required=False, min_value=1, max_value=HIGHEST_DIFFICULTY)
    boosts = forms.MultipleChoiceField(label="Add", required=False, widget=forms.CheckboxSelectMultiple)
    tags = forms.MultipleChoiceField(
        label="It depends on",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="So that an injury counts where it should.",
    )
    purpose = forms.CharField(label="What for", required=False, max_length=LONGEST_NOTE)
    secret = forms.BooleanField(label="In secret", required=False, help_text="Only you and the storytellers see it.")

    def __init__(self, *, member: Member, character: Character, **arguments: Any) -> None:
        super().__init__(**arguments)
        campaign = member.campaign
        groups: dict[str, list[tuple[str, str]]] = {"Attributes": [], "Skills": [], "Others": []}
        for key, trait in rollable(campaign, character).items():
            group = {"attribute": "Attributes", "skill": "Skills"}.get(trait.kind, "Others")
            groups[group].append((key, f"{trait.name} {character.sheet[key]}"))
        menu = [(name, traits) for name, traits in groups.items() if traits]
        offer(self, first=menu, second=[("", "Nothing"), *menu[1:], *menu[:1]])
        offer(self, boosts=boosts_of(campaign, character).items(), tags=campaign.rules.roll_tags.items())
        if not member.runs_scenes:
            del self.fields["secret"]


def request_of(chosen: dict[str, Any]) -> RollRequest:
    """From a RollForm's cleaned data."""
    return RollRequest(
        traits=tuple(trait for trait in (chosen["first"], chosen["second"]) if trait),
        bonus=chosen["bonus"] or 0,
        difficulty=chosen["difficulty"],
        tags=frozenset(chosen["tags"]),
        boosts=frozenset(chosen["boosts"]),
    )


class TypedResultForm(forms.Form):
    purpose = forms.CharField(label="What for", required=False, max_length=LONGEST_NOTE)
    successes = forms.IntegerField(min_value=0, max_value=MOST_SUCCESSES)


class RerollForm(forms.Form):
    """`dice` cleans to the positions of those tapped. The rules decide which may be, and how many."""

    def __init__(self, *, roll: Roll, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.fields["dice"] = forms.TypedMultipleChoiceField(
            label="Tap the dice to throw again",
            choices=[(position, dice([die])) for position, die in enumerate(roll.dice)],
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tap at least one die."},
        )
