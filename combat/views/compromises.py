from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.gate import button_view, member_view, storyteller_view
from campaigns.models import Member
from combat.access.defeats import find_defeat, require_loser
from combat.actions.defeats import compromise
from combat.forms.defeats import CounterForm, DeclineForm, ImposeForm, OfferForm, injury_cards, option_from
from combat.queries.defeat_screen import Screen
from combat.queries.defeats import allows_injury, may_end_in_death
from combat.queries.options import Catalogue, imposable
from pages.dialogs import dialog
from pages.forms import Confirm, Reason
from pages.responses import done
from rules.explanation import Refused


@member_view
def offer(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    defeat = find_defeat(member, defeat_id)

    def send(data: dict[str, Any]) -> None:
        compromise.offer_compromise(member, defeat=defeat, options=data["options"])

    return dialog(
        request,
        OfferForm,
        send,
        title="Offer a compromise",
        intro=f"{defeat.loser} picks one option, and then cannot die in this defeat. Offer at least two injuries.",
        submit="Make the offer",
        template="defeats/offer.html",
        catalogue=Catalogue(member.campaign),
    )


@member_view
def pick(request: HttpRequest, member: Member, defeat_id: int, offer_id: int, number: int) -> HttpResponse:
    defeat = find_defeat(member, defeat_id)
    require_loser(member, defeat, "pick")
    offered = [cards for each, cards in Screen(member, defeat).table if each.pk == offer_id and number < len(cards)]
    if not offered:
        raise Refused("That is not one of the options.")
    return dialog(
        request,
        Confirm,
        lambda _: compromise.pick_option(member, defeat=defeat, offer_id=offer_id, number=number),
        title="Accept this compromise",
        intro=f"You choose: {offered[0][number]}. {defeat.loser} then cannot die in this defeat. This is final.",
        submit="Accept",
    )


@member_view
def decline(request: HttpRequest, member: Member, defeat_id: int, offer_id: int) -> HttpResponse:
    defeat = find_defeat(member, defeat_id)
    require_loser(member, defeat, "decline")
    deadly = may_end_in_death(defeat)
    if deadly:
        intro = f"This may kill {defeat.loser}. Once you decline, a storyteller can approve a permanent death."
    elif allows_injury(defeat):
        intro = f"A storyteller will then pick one of the offered injuries for {defeat.loser}, or spare them."
    else:
        intro = f"Nothing lasting can happen to {defeat.loser} unless you accept it."
    return dialog(
        request,
        DeclineForm,
        lambda data: compromise.decline_offer(
            member, defeat=defeat, offer_id=offer_id, knowing_it_may_kill=data.get("knowing_it_may_kill", False)
        ),
        title="Decline every option",
        intro=intro,
        submit="Decline",
        danger=deadly,
        warning=f"I decline, knowing that this may kill {defeat.loser}" * deadly,
    )


@member_view
def counter(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    defeat = find_defeat(member, defeat_id)

    def send(data: dict[str, Any]) -> None:
        compromise.counter_offer(member, defeat=defeat, option=option_from(data))

    return dialog(
        request,
        CounterForm,
        send,
        title="Counter",
        intro="You can counter once. The offer stays open meanwhile, and your answer time keeps running.",
        submit="Send the counter",
        catalogue=Catalogue(member.campaign),
    )


@button_view
def answer_counter(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    accepted = request.POST.get("answer") == "yes"
    compromise.answer_counter(member, defeat=find_defeat(member, defeat_id), accepted=accepted)
    return done(request)


@button_view
def approve(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    compromise.approve_compromise(member, defeat=find_defeat(member, defeat_id))
    return done(request, "The compromise is approved.")


@storyteller_view
def send_back(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    defeat = find_defeat(member, defeat_id)
    return dialog(
        request,
        Reason,
        lambda data: compromise.send_back(member, defeat=defeat, **data),
        title="Send it back",
        intro="The victor can make a new offer. Death stays barred.",
        submit="Send back",
    )


@storyteller_view
def impose(request: HttpRequest, member: Member, defeat_id: int) -> HttpResponse:
    defeat = find_defeat(member, defeat_id)
    screen = Screen(member, defeat)
    keys = imposable(screen.catalogue, defeat, screen.offers, screen.health)
    if not keys:
        raise Refused(f"No injury can be picked for {defeat.loser} now.", rule="compromise")
    return dialog(
        request,
        ImposeForm,
        lambda data: compromise.impose_injury(member, defeat=defeat, **data),
        title="Pick an injury",
        intro=f"It begins at once, and ends the defeat of {defeat.loser}.",
        submit="Pick it",
        choices=injury_cards(screen.catalogue, keys, screen.health),
    )
