"""The lines of a sheet that come in numbers, drawn in Python for speed: features, and entries of the ledger."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Campaign
from characters.models import Feature, LedgerEntry
from pages.templatetags.pages import dots, opener, steps, when


@dataclass(frozen=True)
class FeatureList:
    heading: str
    features: list[Feature]
    sheet_url: str  # empty for a reader who cannot edit
    kind: str  # empty if none can be added

    def draw(self) -> SafeString:
        if not self.features and not self.kind:
            return mark_safe("")
        adder = opener(f"{self.sheet_url}add/{self.kind}/", f"Add {self.kind}", "quiet add") if self.kind else ""
        drawn = "".join(map(self._line, self.features))
        return mark_safe(f'<div class="features"><h3 class="eyebrow">{escape(self.heading)}</h3>{drawn}{adder}</div>')

    def _line(self, feature: Feature) -> str:
        name = f"<span>{escape(feature.name)}</span>"
        if self.sheet_url:
            url = f"{self.sheet_url}features/{feature.pk}/"
            name = f'<a href="{url}" hx-get="{url}" hx-target="#dialog" aria-haspopup="dialog">{name}</a>'
        line = f'<p class="leader">{name}{dots(feature.dots)}</p>' if feature.dots else f'<p class="line">{name}</p>'
        return f'{line}<p class="meta written">{escape(feature.notes)}</p>' if feature.notes else line


def ledger_lines(campaign: Campaign, entries: Iterable[LedgerEntry], *, may_undo: bool) -> SafeString:
    return mark_safe("".join(_entry(campaign, entry, may_undo) for entry in entries))


def _entry(campaign: Campaign, entry: LedgerEntry, may_undo: bool) -> str:
    title: str = escape(entry.summary or entry.cause)
    if entry.struck:
        title = f'<span class="struck">{title}</span> <span class="badge">Undone</span>'
    cause = f"{escape(entry.cause)} · " if entry.summary else ""
    prompts = "".join(
        f'<p class="standing">{escape(campaign.rules.prompts.get(key, key))}</p>' for key in entry.prompts
    )
    signed = f"Entered by {entry.by or 'the clock'}.{f' Reason: {entry.reason}' if entry.reason else ''}"
    undo = opener(f"/c/{campaign.pk}/ledger/{entry.pk}/undo/", "Undo") if may_undo and entry.can_be_undone else ""
    return (
        f'<li><details id="entry-{entry.pk}">'
        f'<summary><span>{title}<span class="meta">{cause}{when(entry.at)}</span></span></summary>'
        f'{steps(entry.steps, campaign.ruleset)}{prompts}<p class="meta written">{escape(signed)}</p>{undo}'
        "</details></li>"
    )
