from typing import Any

from allauth.account import forms as account_forms
from allauth.account.adapter import get_adapter
from allauth.account.utils import filter_users_by_email
from allauth.socialaccount import forms as social_forms
from django import forms

from accounts.middleware import time_zones
from accounts.models import Kind, Token, User
from pages.forms import Cards, ManyCards, card

NAME_HELP = "What other players call you. Your characters get names of their own."
EMAIL_HELP = "For notices, and for when you forget your password. Other players never see it."
PASSWORD_HELP = "At least 8 characters, and not a common one."


def _reword(form: forms.BaseForm, **wording: tuple[str, str]) -> None:
    """Puts the site's own label and help on allauth's fields."""
    for name, (label, help_text) in wording.items():
        form.fields[name].label, form.fields[name].help_text = label, help_text
        form.fields[name].widget.attrs.pop("placeholder", None)


class SignIn(account_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self, login=("Name or email", ""), password=("Password", ""))
        self.fields["login"].widget.attrs["autocomplete"] = "username"


class SignUp(account_forms.SignupForm):
    field_order = ["username", "email", "password1", "password2"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(
            self,
            username=("Name", NAME_HELP),
            email=("Email (optional)", EMAIL_HELP),
            password1=("Password", PASSWORD_HELP),
            password2=("Password again", ""),
        )


class DiscordSignUp(social_forms.SignupForm):
    field_order = ["username", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self, username=("Name", NAME_HELP), email=("Email (optional)", EMAIL_HELP))


class Profile(forms.ModelForm):
    time_zone = forms.ChoiceField(
        required=False,
        choices=lambda: [("", "Follow my device"), *((zone, zone.replace("_", " ")) for zone in sorted(time_zones()))],
    )

    class Meta:
        model = User
        fields = ["username", "time_zone"]
        help_texts = {"username": f"{NAME_HELP} You sign in with it too."}

    def clean_username(self) -> str:
        name = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=name).exclude(pk=self.instance.pk).exists():
            raise get_adapter().validation_error("username_taken")
        return name


class MailedKinds(forms.Form):
    kinds = forms.MultipleChoiceField(label="Email me when", choices=Kind, required=False, widget=ManyCards)


class WithPassword(forms.Form):
    """For changes that somebody who found the browser open must not be able to make."""

    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.user = user
        if not user.has_usable_password():  # They sign in with Discord.
            del self.fields["password"]

    def clean_password(self) -> str:
        # By way of allauth, so that its limit on wrong guesses applies.
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
        return self.cleaned_data["password"]


class Email(WithPassword):
    email = forms.EmailField(required=False, max_length=254, help_text=f"{EMAIL_HELP} Leave it empty to have none.")
    field_order = ["email", "password"]

    def clean_email(self) -> str:
        email = self.cleaned_data["email"].lower()
        if email and any(user != self.user for user in filter_users_by_email(email)):
            raise get_adapter().validation_error("email_taken")
        return email


class NewToken(forms.ModelForm):
    can_write = forms.TypedChoiceField(
        label="What it may do",
        coerce=lambda choice: choice == "write",
        initial="read",
        widget=Cards,
        choices=[
            ("read", card("Read only", "See everything that you can see.")),
            ("write", card("Read and write", "Also post, roll, attack and answer, as you.")),
        ],
    )

    class Meta:
        model = Token
        fields = ["name"]
        labels = {"name": "What it is for"}
