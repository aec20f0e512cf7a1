from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.models import Member, Weapon
from characters.access import controls
from characters.models import Character
from characters.queries.health import Health
from combat.actions.fights.strokes import HIGHEST_SCORE, LARGEST_BONUS, LONGEST_DESCRIPTION, Dice
from combat.queries import attacks
from combat.queries.threats import Threat
from pages.choices import one_of
from pages.forms import Reason, field_for

TUCKED_AWAY = ("shown_as", "bonus")


def dice_from(data: dict[str, Any]) -> Dice:
    return Dice(data.get("typed"), data.get("bonus") or 0, frozenset(data.get("boosts", ())))


class StrokeForm(forms.Form):
    """What an attack and a defence both ask."""

    typed = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=HIGHEST_SCORE,
        label="Successes rolled elsewhere",
        help_text="Leave it empty to roll here. The log marks what is typed in.",
    )
    bonus = forms.IntegerField(required=False, min_value=-LARGEST_BONUS, max_value=LARGEST_BONUS, label="Modifier")

    def __init__(self, member: Member, health: Health, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        boosts = health.rules.boosts(health.state, health.situation) if controls(member, health.character) else ()
        if boosts:
            choices = [(boost.key, boost.label) for boost in boosts]
            self.fields["boosts"] = forms.MultipleChoiceField(
                choices=choices, required=False, label="Add to the roll", widget=forms.CheckboxSelectMultiple
            )

    def offer_a_look(self) -> None:
        self.fields["look_first"] = forms.BooleanField(
            required=False, label="If I lose, show me my dice first, so that I can re-roll with Willpower"
        )

    @property
    def in_view(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in TUCKED_AWAY]

    @property
    def tucked_away(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in TUCKED_AWAY]


class ArmedForm(StrokeForm):
    shown_as = forms.CharField(
        required=False,
        max_length=LONGEST_DESCRIPTION,
        label="Others see an attack with…",
        help_text="“a knife”, say. The weapon's own name is shown only to those who may see the sheet.",
    )

    def __init__(self, member: Member, health: Health, weapons: Sequence[Weapon], **kwargs: Any) -> None:
        super().__init__(member, health, **kwargs)
        self.fields["weapon"] = one_of(weapons, label="Weapon", initial=weapons[0].pk if weapons else None)
        self.order_fields(["weapon", "boosts", "typed", "shown_as"])


class AttackForm(ArmedForm):
    def __init__(self, member: Member, health: Health, targets: Sequence[Character], **kwargs: Any) -> None:
        super().__init__(member, health, **kwargs)
        self.fields["target"] = one_of(targets, chips=True, initial=targets[0].pk if len(targets) == 1 else None)
        self.order_fields(["target"])
        if not health.rules.uses_dice:
            del self.fields["bonus"], self.fields["typed"]
            if member.is_storyteller:
                self.fields["typed"] = forms.IntegerField(
                    label="Levels", min_value=1, max_value=HIGHEST_SCORE, initial=1
                )


class StrikeBackForm(ArmedForm):
    def __init__(self, threat: Threat, **kwargs: Any) -> None:
        super().__init__(threat.member, threat.health, **kwargs)
        if threat.can_reroll:
            self.offer_a_look()


class DefenceForm(StrokeForm):
    def __init__(self, threat: Threat, **kwargs: Any) -> None:
        super().__init__(threat.member, threat.health, **kwargs)
        typed = self.fields["typed"]
        if not threat.can_roll:
            typed.required, typed.help_text = True, "They are taken off the attack's. The log marks them as typed in."
            del self.fields["bonus"]
        elif attacks.is_a_total(threat.health.rules, threat.attack):
            typed.label = "Total rolled elsewhere"
        if threat.can_reroll:
            self.offer_a_look()
        if threat.could_last:
            self.fields["accept_lasting"] = forms.BooleanField(
                required=False, label="I accept lasting harm from this blow"
            )
        self.order_fields(["boosts"])


class OverrideForm(Reason):
    amount = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=HIGHEST_SCORE,
        label="Exact amount",
        help_text="No modifier touches it. Leave it empty to let the rules work it out.",
    )

    def __init__(self, threat: Threat, **kwargs: Any) -> None:
        super().__init__(initial=threat.attack.means["profile"], **kwargs)
        inputs = {each.key: field_for(each) for each in attacks.harm_inputs(threat.health.rules)}
        self.fields["reason"].help_text = "Everyone in the scene will read it."
        self.fields = inputs | {key: self.fields[key] for key in ("amount", "reason")}
