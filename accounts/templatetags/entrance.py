"""What allauth's views do not tell their templates."""

from django import template
from django.conf import settings

from accounts import signup

register = template.Library()

register.simple_tag(signup.is_open_to, name="may_sign_up")


@register.simple_tag
def mail_is_on() -> bool:
    return settings.EMAIL_ENABLED
