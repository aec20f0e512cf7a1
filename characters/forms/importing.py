from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django import forms
from django.core import signing
from pydantic import TypeAdapter

from campaigns.models import Member
from characters.actions.importing import possible_players, require_importer
from characters.importers import reading
from characters.importers.preview import Preview
from rules.explanation import Refused

PREVIEW_LASTS = timedelta(days=1)
LONGEST_SEALED = 2_000_000  # it has to fit in a form, which Django holds to 2.5 MB
NPC, HIDDEN_NPC = "npc", "hidden"


class UploadForm(forms.Form):
    file = forms.FileField(
        help_text=f"JSON, CSV or xlsx, up to {reading.LARGEST_FILE // 2**20} MB.",
        widget=forms.FileInput({"accept": ".json,.csv,.tsv,.txt,.xlsx"}),
    )

    def __init__(self, member: Member, *args: Any) -> None:
        super().__init__(*args)
        self.member = member

    def clean(self) -> dict[str, Any]:
        """Adds `preview`, and `sealed`: the same, signed, so that what is imported is exactly what was shown."""
        if "file" not in self.cleaned_data:
            return self.cleaned_data
        campaign, data = self.member.campaign, self.cleaned_data["file"].read(reading.LARGEST_FILE + 1)
        try:
            preview = reading.read(data, campaign.ruleset, campaign.traits)
            require_importer(self.member, preview)
        except Refused as refusal:
            raise forms.ValidationError({"file": refusal.message.splitlines()}) from None
        sealed = signing.dumps(asdict(preview), salt=_salt(self.member), compress=True)
        if len(sealed) > LONGEST_SEALED:
            raise forms.ValidationError({"file": "That is too much text for one import. Split the roster in two."})
        return {"preview": preview, "sealed": sealed}


class ImportForm(forms.Form):
    preview = forms.CharField(widget=forms.HiddenInput)
    owner = forms.ChoiceField(label="Whose character is this?")

    def __init__(self, member: Member, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.member = member
        self.players = (
            {str(each.pk): each for each in possible_players(member.campaign)} if member.is_storyteller else {}
        )
        self.players[str(member.pk)] = member
        owner: Any = self.fields["owner"]
        npcs = [(NPC, "Nobody: an NPC"), (HIDDEN_NPC, "Nobody: a hidden NPC")] if member.runs_scenes else []
        owner.choices = [*npcs, *((key, each.name) for key, each in self.players.items())]
        owner.initial = NPC if member.is_storyteller else member.pk
        if not member.runs_scenes:
            owner.widget = forms.HiddenInput()

    def clean_preview(self) -> Preview:
        try:
            stored = signing.loads(self.cleaned_data["preview"], salt=_salt(self.member), max_age=PREVIEW_LASTS)
        except signing.BadSignature:
            raise forms.ValidationError("That preview has expired.") from None
        return TypeAdapter(Preview).validate_python(stored)

    def arguments(self) -> dict[str, Any]:
        """For `import_characters`."""
        preview, owner = self.cleaned_data["preview"], self.cleaned_data["owner"]
        return {"preview": preview, "player": self.players.get(owner), "hidden": owner == HIDDEN_NPC}


def _salt(member: Member) -> str:
    return f"import by member {member.pk}"
