"""A sheet's rows of dots, drawn in Python: a template takes too long over forty of them.

static/js/sheet.js works every control here, through the one form in parts/rating_form.html.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from characters.queries.health import Health
from pages.templatetags.pages import dots
from rules.condition import Pool
from rules.schema import Trait

LONGEST_ROW = 10  # past this many, a number reads better than dots
SHORT_ROW = 5


def status_of(health: Health) -> str:
    """In a word or two, for those who may see the sheet."""
    return health.condition.status_name if health.condition.cannot_act else health.rough


def trait_rows(traits: Iterable[Trait], values: Mapping[str, int], *, editable: bool) -> SafeString:
    return mark_safe("".join(_row("trait", each, values.get(each.key, 0), editable) for each in traits))


def trait_groups(traits: Iterable[Trait], values: Mapping[str, int], *, editable: bool) -> SafeString:
    groups: dict[str, list[Trait]] = {}
    for trait in traits:
        groups.setdefault(trait.group or "other", []).append(trait)
    drawn = "".join(
        f'<div><h3 class="eyebrow">{escape(group)}</h3>{trait_rows(members, values, editable=editable)}</div>'
        for group, members in groups.items()
    )
    return mark_safe(f'<div class="trait-groups{" editable" * editable}">{drawn}</div>')


def pool_rows(pools: Iterable[Pool], *, editable: bool) -> SafeString:
    return mark_safe(
        "".join(
            _row("pool", Trait(pool.key, pool.name, "rating", highest=pool.highest), pool.value, editable)
            for pool in pools
        )
    )


@lru_cache(maxsize=2048)
def _row(sort: str, trait: Trait, value: int, editable: bool) -> str:
    name = escape(trait.name)
    in_words = bool(trait.choices) or trait.highest > LONGEST_ROW
    if editable:
        key = escape(trait.key)
        identity = f'id="{sort}-{key}" aria-label="{name}" data-sort="{sort}" data-key="{key}" data-seen="{value:d}"'
        control = _menu(identity, trait, value) if in_words else _slider(identity, trait, value)
    elif in_words:
        control = f"<span>{escape(trait.ratings.get(value, value))}</span>"
    else:
        control = dots(value, trait.highest)
    look = " long" * (editable and not in_words and trait.highest > SHORT_ROW) + " unrated" * (
        not editable and not value
    )
    return f'<p class="leader{look}"><span>{name}</span>{control}</p>'


def _slider(identity: str, trait: Trait, value: int) -> str:
    return (
        f'<button type="button" class="rating" role="slider" {identity} aria-valuenow="{value:d}" '
        f'aria-valuemin="{trait.lowest:d}" aria-valuemax="{trait.highest:d}">'
        f"{'<b></b>' * value}{'<i></i>' * (trait.highest - value)}</button>"
    )


def _menu(identity: str, trait: Trait, value: int) -> str:
    options = "".join(
        f'<option value="{rating:d}"{" selected" * (rating == value)}>{escape(words)}</option>'
        for rating, words in trait.ratings.items()
    )
    return f'<select form="rating-form" {identity}>{options}</select>'
