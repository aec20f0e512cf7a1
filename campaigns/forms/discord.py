from django import forms


class WebhookForm(forms.Form):
    url = forms.CharField(
        label="Webhook address",
        max_length=300,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
        help_text="In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL. For a thread or a forum post, "
        "add ?thread_id= and its number. The address is a secret, and is never shown again.",
    )
