"""A sheet's way from draft to play, and out of it."""

from django.utils import timezone

from accounts.models import Kind
from campaigns.access import require_storyteller
from campaigns.actions import notify
from campaigns.locking import action
from campaigns.models import Member
from characters import access
from characters.actions.experience import withdraw_all
from characters.actions.history import log_change
from characters.models import Character, Comment, Stage
from characters.queries import schema
from rules.explanation import Refused


@action
def submit(actor: Member, *, character: Character, text: str = "") -> None:
    """To the storytellers; or, where the campaign approves no sheets, straight into play."""
    access.require_control(actor, character)
    if not actor.campaign.sheets_need_approval:
        _move(actor, character, (Stage.DRAFT, Stage.RETURNED, Stage.SUBMITTED), Stage.APPROVED, text)
        return
    _move(actor, character, (Stage.DRAFT, Stage.RETURNED), Stage.SUBMITTED, text)
    character.submitted_at = timezone.now()
    character.save(update_fields=["submitted_at"])
    notify.tell_storytellers(
        actor.campaign, f"{actor} asks to play {character}.", character.get_absolute_url(), but=actor
    )


@action
def withdraw(actor: Member, *, character: Character) -> None:
    access.require_control(actor, character)
    _move(actor, character, (Stage.SUBMITTED,), Stage.DRAFT)


@action
def approve(actor: Member, *, character: Character, seen: str = "") -> None:
    """`seen` is the `application` that the ST read."""
    require_storyteller(actor, "approve a sheet")
    if character.stage == Stage.SUBMITTED and seen not in ("", character.application):
        raise Refused(f"{character} has been sent in again since you looked. Read the sheet once more.")
    _move(actor, character, (Stage.SUBMITTED,), Stage.APPROVED)
    _announce(actor, character, f"{actor} approves {character}.")


@action
def send_back(actor: Member, *, character: Character, text: str) -> None:
    require_storyteller(actor, "return a sheet")
    if not text.strip():
        raise Refused("Say what should change.", field="text")
    _move(actor, character, (Stage.SUBMITTED,), Stage.RETURNED, text)
    _announce(actor, character, f"{actor} returns {character} with comments.", text)


@action
def comment(actor: Member, *, character: Character, text: str) -> None:
    access.require_editor(actor, character)
    if not text.strip():
        raise Refused("Write something first.", field="text")
    _say(actor, character, text)
    sentence, url = f"{actor} comments on {character}.", f"{character.get_absolute_url()}history/"
    if character.player_id != actor.pk:
        notify.tell([character.player], Kind.OTHER, sentence, url)
    else:
        notify.tell(actor.campaign.members.storytellers(), Kind.OTHER, sentence, url, but=actor)


@action
def retire(actor: Member, *, character: Character) -> None:
    access.require_out_of_conflict(actor, character, "retired")
    _move(actor, character, (Stage.APPROVED,), Stage.RETIRED)
    withdraw_all(actor, character)
    if not access.controls(actor, character):
        _announce(actor, character, f"{actor} retires {character}.")


@action
def bring_back(actor: Member, *, character: Character) -> None:
    if not access.may_bring_back(actor, character):
        raise Refused("Only a storyteller can bring a retired character back.")
    _move(actor, character, (Stage.RETIRED,), Stage.APPROVED)
    if not access.controls(actor, character):
        _announce(actor, character, f"{actor} brings {character} back into play.")


@action
def hand_over(actor: Member, *, character: Character, to: Member | None) -> None:
    """To another member, or with None to the storytellers, as an NPC."""
    giver = character.player
    if giver != actor:
        require_storyteller(actor, "hand over a character who is not their own")
    access.require_out_of_conflict(actor, character, "handed over")
    if to == giver:
        raise Refused(f"{character} is already {'theirs' if to else 'an NPC'}.", field="to")
    if character.victories.filter(ending="").exists():
        # Or a storyteller could shed their stake in it, and approve the death of their own character's victim.
        raise Refused(f"{character} has beaten somebody, and cannot be handed over until that defeat is settled.")
    # Whoever last had the character taken from them keeps the death policy's protection, even if it is then given up.
    protected = giver if giver and giver != actor else character.former_player
    if to == actor and protected not in (None, actor):
        raise Refused(f"{character} was {protected}'s, so only another storyteller can hand them to you.", field="to")
    if to:
        access.require_member(actor.campaign, to)
        character.hidden = False
        character.flags = [key for key in character.flags if key in schema.flags_for(actor.campaign, npc=False)]
    elif not actor.runs_scenes and character.stage not in access.PUBLIC_STAGES:
        raise Refused(f"{character} was never in play. Delete the draft instead.", field="to")

    character.former_player = None if protected == to else protected
    character.player = to
    character.save(update_fields=["player", "former_player", "hidden", "flags"])
    if not to and character.stage not in access.PUBLIC_STAGES:
        _move(actor, character, (character.stage,), Stage.APPROVED)
    # Agreement to stakes is a person's own, and does not pass with the sheet.
    character.parts.update(agreed_stakes=None)
    withdraw_all(actor, character)

    log_change(actor, character, "Player", giver or "the storytellers", to or "the storytellers", reason="Handed over")
    sentence = f"{actor} hands {character} to {to or 'the storytellers'}."
    if giver != actor:
        notify.record_ruling(actor, "sheet", sentence)
    notify.tell([giver, to], Kind.RULING, sentence, character.get_absolute_url(), but=actor)


def _move(actor: Member, character: Character, origins: tuple[str, ...], stage: Stage, text: str = "") -> None:
    access.require_editor(actor, character)
    if character.stage not in origins:
        now = character.get_stage_display().lower()
        raise Refused(f"That is no longer possible: {character}'s sheet is now marked “{now}”.")
    if character.stage == Stage.SUBMITTED:
        notify.refresh_desks(actor.campaign)
    character.stage = stage
    character.save(update_fields=["stage"])
    _say(actor, character, text, stage)


def _say(actor: Member, character: Character, text: str, stage: str = "") -> None:
    said = Comment(character=character, by=actor, text=text.strip(), stage=stage)
    schema.require_fitting(said, "text")
    said.save()


def _announce(actor: Member, character: Character, sentence: str, reason: str = "") -> None:
    notify.record_ruling(actor, "sheet", sentence, reason)
    notify.tell([character.player], Kind.RULING, sentence, character.get_absolute_url(), but=actor)
