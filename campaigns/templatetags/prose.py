from functools import lru_cache

from django.template import Library

from pages import markdown

KEPT_TEXTS = 128

register = Library()
# Descriptions, announcements and lore are read far more often than written. The key is the text, so none goes stale.
register.filter("prose", lru_cache(KEPT_TEXTS)(markdown.render))
