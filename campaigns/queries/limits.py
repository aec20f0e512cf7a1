from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.models import Campaign


@dataclass(frozen=True)
class Limits:
    lines: list[str]  # never in the story
    veils: list[str]  # only off stage


def lines_and_veils(campaign: Campaign) -> Limits:
    """The whole campaign's, sorted: in a small cast, or in the order given, they would tell whose they are."""
    written = list(campaign.members.active().exclude(lines="", veils="").values_list("lines", "veils"))
    lines, veils = _merged(lines for lines, _ in written), _merged(veils for _, veils in written)
    return Limits([lines[key] for key in sorted(lines)], [veils[key] for key in sorted(veils.keys() - lines.keys())])


def _merged(texts: Iterable[str]) -> dict[str, str]:
    topics = (line.strip() for text in texts for line in text.splitlines())
    return {topic.casefold(): topic[0].upper() + topic[1:] for topic in topics if topic}
