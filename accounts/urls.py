from django.urls import path
from django.views.generic import RedirectView

from accounts.views import account, entrance, notices, tokens

app_name = "accounts"
urlpatterns = [
    path("notices/", notices.listing, name="notices"),
    path("notices/bell/", notices.bell, name="bell"),
    path("welcome/<slug:code>/", entrance.welcome, name="welcome"),
    path("account/", account.overview, name="settings"),
    path("account/profile/", account.profile, name="profile"),
    path("account/email/", account.email, name="email"),
    path("account/email/confirm/", account.confirm_email, name="confirm_email"),
    path("account/mail/", account.mailed_kinds, name="mailed_kinds"),
    path("account/delete/", account.delete, name="delete"),
    path("account/tokens/", tokens.listing, name="tokens"),
    path("account/tokens/new/", tokens.new, name="new_token"),
    path("account/tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke_token"),
    # Stands in front of allauth's page for many addresses, which would change one without asking for the password.
    path("accounts/email/", RedirectView.as_view(pattern_name="accounts:settings"), name="allauth_email"),
]
