from typing import Any

from django import forms

from pages.forms import LONGEST_REASON, field_for
from rules.schema import Move

MOST_CHIPS = 7


class MoveInputs(forms.Form):
    def __init__(self, *, move: Move, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for spec in move.inputs:
            field = self.fields[spec.key] = field_for(spec)
            if 0 < len(spec.choices) <= MOST_CHIPS and "" not in dict(spec.choices):
                field.widget = forms.RadioSelect(choices=spec.choices)


class MoveForm(MoveInputs):
    def __init__(self, *, move: Move, ruling: bool, **kwargs: Any) -> None:
        super().__init__(move=move, **kwargs)
        self.fields["reason"] = forms.CharField(
            label="Reason" if move.storyteller_only else "Note (optional)",
            help_text="It goes in the ledger and the audit trail, and to the player." if ruling else "For the ledger.",
            required=move.storyteller_only,
            max_length=LONGEST_REASON,
        )
