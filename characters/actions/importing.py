"""Bringing the characters of a preview into a campaign: all of them, or none."""

from collections.abc import Iterator
from dataclasses import asdict

from accounts.models import Kind
from campaigns.access import require_storyteller
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Campaign, Member, Weapon
from characters.actions import ledger
from characters.actions.creation import create_character
from characters.importers.preview import Arrival, Preview
from characters.models import Character, Feature
from characters.queries import schema
from rules.explanation import Refused


def possible_players(campaign: Campaign) -> list[Member]:
    return list(campaign.members.with_places().order_by("name"))


def require_importer(member: Member, preview: Preview) -> None:
    if len(preview.characters) > 1 or any(arrival.player for arrival in preview.characters):
        require_storyteller(member, "import a roster")
    if preview.ruleset != member.campaign.ruleset:
        raise Refused("That file was read for another rule set.")


def campaign_warnings(member: Member, preview: Preview) -> Iterator[str]:
    """What will not arrive as the file has it, because of who imports it, and where."""
    weapons, players = _weapons(member.campaign), _players(member.campaign)
    for name in dict.fromkeys(arrival.player for arrival in preview.characters):
        if name and name.casefold() not in players:
            yield f"“{name[:100]}” is not the name of exactly one member, so it counts as no player."
    for arrival in preview.characters:
        for weapon in arrival.weapons:
            if weapon.casefold() not in weapons:
                yield f"This campaign has no weapon called {weapon[:100]}, so it is left out."
        if arrival.storyteller_notes and not member.is_storyteller:
            yield "Only a storyteller can import the storytellers’ notes, so they are left out."
        for flag in arrival.flags:
            if (known := member.campaign.rules.flags[flag]).npc_only:
                yield f"{arrival.name} keeps {known.name} only as an NPC."


@action
def import_characters(
    actor: Member, *, preview: Preview, player: Member | None, hidden: bool = False
) -> list[Character]:
    """`player` gets those whom the file gives to nobody here; with none they are NPCs, and may be `hidden`.

    What a storyteller imports is in play at once. Anyone else's own character is a draft.
    """
    require_importer(actor, preview)
    campaign, cause = actor.campaign, f"Imported from {preview.source}"
    weapons, players = _weapons(campaign), _players(campaign)
    characters = []
    for arrival in preview.characters:
        owner = players.get(arrival.player.casefold(), player)
        allowed_flags = schema.flags_for(campaign, npc=owner is None)
        try:
            character = create_character(
                actor,
                name=arrival.name,
                species=arrival.species,
                npc=owner is None,
                hidden=owner is None and (hidden or arrival.hidden),
                player=owner,
                approved=actor.is_storyteller,
                traits=arrival.traits,
                flags=[flag for flag in arrival.flags if flag in allowed_flags],
                weapons=[weapons[name] for name in map(str.casefold, arrival.weapons) if name in weapons],
                features=[Feature(**asdict(line)) for line in arrival.features],
                concept=arrival.concept,
                description=arrival.description,
                notes=arrival.notes,
                storyteller_notes=arrival.storyteller_notes if actor.is_storyteller else "",
            )
            for event in arrival.events():
                ledger.record(campaign, character, event, by=actor, cause=cause)
        except Refused as refusal:
            raise Refused(f"Nothing was imported. {arrival.name}: {refusal.message}") from None
        _carry_experience(actor, character, arrival, cause)
        characters.append(character)
    if given := [character.player for character in characters if character.player not in (None, actor)]:
        roster = f"{campaign.get_absolute_url()}characters/?show=mine"
        notify.tell(given, Kind.RULING, f"{actor} has imported a character for you into {campaign}.", roster)
    if actor.is_storyteller:
        whom = characters[0].name if len(characters) == 1 else f"{len(characters):,} characters"
        notify.record_ruling(actor, "sheet", f"{actor} imports {whom} from {preview.source}.")
    return characters


def _carry_experience(actor: Member, character: Character, arrival: Arrival, cause: str) -> None:
    earned, unspent = arrival.experience_earned, arrival.experience_unspent
    if not earned:
        return
    character.experience_entries.create(by=actor, amount=earned, balance=earned, reason=cause)
    if unspent != earned:
        reason = "Spent before the import"
        character.experience_entries.create(by=actor, amount=unspent - earned, balance=unspent, reason=reason)
    character.experience = unspent
    character.save(update_fields=["experience"])
    if not actor.is_storyteller:
        # Nobody here awarded it, so whoever approves the sheet should know.
        character.comments.create(by=actor, text=f"{cause}, with {earned} experience earned and {unspent} unspent.")


def _weapons(campaign: Campaign) -> dict[str, Weapon]:
    return {weapon.name.casefold(): weapon for weapon in campaign.weapons.filter(hazard=False)}


def _players(campaign: Campaign) -> dict[str, Member]:
    """By name, leaving out any name that two members share."""
    named: dict[str, list[Member]] = {}
    for member in possible_players(campaign):
        named.setdefault(member.name.casefold(), []).append(member)
    return {name: members[0] for name, members in named.items() if name and len(members) == 1}
