from functools import cache
from typing import Any

from django import forms
from django.utils.safestring import SafeString, mark_safe

from accounts.middleware import time_zones
from campaigns.actions.settings import PLAY_SETTINGS
from campaigns.models import CLOCK_TERMS, POLICY_TERMS, Campaign, ClockMode, DeathPolicy
from pages.forms import Cards, card
from rules.durations import DAY, HOUR, WEEK, YEAR
from rules.interface import RuleSet
from rules.registry import RULESETS

MARKDOWN_HELP = "Markdown works: *italic*, **bold**, lists, headings and links."
UNITS = {60: "Minutes", HOUR: "Hours", DAY: "Days", WEEK: "Weeks", YEAR: "Years"}


@cache
def _zone_options() -> str:
    return "".join(f"<option>{zone}</option>" for zone in sorted(time_zones()))


class ZoneSelect(forms.Widget):
    """Drawn once and kept: a `Select` of six hundred zones takes longer than the rest of its page."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = (
            _zone_options().replace(f">{value}<", f" selected>{value}<") if value in time_zones() else _zone_options()
        )
        return mark_safe(f'<select name="{name}" id="{attrs["id"]}">{options}</select>')


class Description(forms.ModelForm):
    class Meta:
        model = Campaign
        fields = ["name", "description"]
        widgets = {"description": forms.Textarea({"rows": 5})}
        help_texts = {"description": f"Members, and whoever you invite, read this first. {MARKDOWN_HELP}"}


class Policy(forms.Form):
    death_policy = forms.ChoiceField(
        choices=[(policy.value, card(policy.label, POLICY_TERMS[policy])) for policy in DeathPolicy],
        widget=Cards,
        help_text="Either way, nobody dies without a storyteller present. Players accept the policy on joining.",
    )


class ClockSettings(forms.Form):
    clock_mode = forms.ChoiceField(
        label="Clock",
        choices=[(mode.value, card(mode.label, CLOCK_TERMS[mode])) for mode in ClockMode],
        widget=Cards,
        initial=ClockMode.REAL,
    )
    zone = forms.CharField(label="Time zone", widget=ZoneSelect)
    nightfall_hour = forms.TypedChoiceField(
        label="Night falls at", choices=[(hour, f"{hour:02}:00") for hour in range(24)], coerce=int, initial=18
    )

    def clean_zone(self) -> str:
        if self.cleaned_data["zone"] not in time_zones():
            raise forms.ValidationError("Choose a time zone from the list.")
        return self.cleaned_data["zone"]


class NewCampaign(Description, Policy, ClockSettings):
    ruleset = forms.ChoiceField(
        label="Rule set",
        choices=[(key, card(rules.name, rules.blurb)) for key, rules in RULESETS.items()],
        widget=Cards,
        help_text="This is the one choice that cannot be changed later.",
    )


class Play(forms.ModelForm):
    class Meta:
        model = Campaign
        fields = PLAY_SETTINGS
        help_texts = {
            "answer_hours": "How long someone has to answer an attack or an offer. Silence never leads to death.",
            "presence_minutes": "A seated storyteller counts as present for this long after acting. "
            "Lengthen it for play by post: a day is 1440.",
            "open_sheets": "Every member sees every player’s sheet, species included. NPCs stay secret.",
            "sheets_need_approval": "A storyteller approves each character before it enters play.",
        }


class HouseRules(forms.Form):
    def __init__(self, *, rules: RuleSet[Any], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for key, rule in rules.house_rules.items():
            self.fields[key] = forms.BooleanField(label=rule.name, help_text=rule.help, required=False)


class Advance(forms.Form):
    amount = forms.IntegerField(min_value=1, max_value=10_000, initial=1)
    unit = forms.TypedChoiceField(choices=UNITS, coerce=int, widget=forms.RadioSelect, initial=HOUR)


class StoryDate(forms.Form):
    date = forms.DateField(widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))
    time = forms.TimeField(widget=forms.TimeInput({"type": "time"}, format="%H:%M"))
