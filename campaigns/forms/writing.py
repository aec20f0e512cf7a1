from django import forms

from campaigns.forms.campaign import MARKDOWN_HELP
from campaigns.models import Announcement, LorePage


class AnnouncementForm(forms.ModelForm):
    class Meta:
        model = Announcement
        fields = ["title", "text"]
        widgets = {"text": forms.Textarea({"rows": 6})}
        help_texts = {"text": MARKDOWN_HELP}


class LoreForm(forms.ModelForm):
    version = forms.IntegerField(widget=forms.HiddenInput, initial=0)

    class Meta:
        model = LorePage
        fields = ["title", "text", "storytellers_only"]
        widgets = {"text": forms.Textarea({"rows": 18})}
        help_texts = {"text": MARKDOWN_HELP, "storytellers_only": "Players and narrators cannot tell that it exists."}
