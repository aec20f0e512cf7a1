from django import forms

from nightledger.transfer.format import LARGEST_ARCHIVE, MEGABYTE


class RestoreForm(forms.Form):
    archive = forms.FileField(
        help_text=f"The zip file as it was downloaded, up to {LARGEST_ARCHIVE // MEGABYTE} MB.",
        widget=forms.FileInput({"accept": ".zip"}),
    )
    as_exporter = forms.BooleanField(
        label="I am the storyteller who made this archive, so give me my own characters and posts back",
        required=False,
        initial=True,
    )
