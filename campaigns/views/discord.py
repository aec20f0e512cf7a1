from django.db.models import Count, OuterRef, Q, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.actions import webhooks
from campaigns.forms.discord import WebhookForm
from campaigns.gate import button_view, storyteller_view
from campaigns.models import Channel, Delivery, Member
from pages.dialogs import dialog
from pages.responses import done

HEARS = {
    Channel.STORYTELLERS: "Calls for a storyteller, and whatever else comes to the desk. Keep players out of it.",
    Channel.MEMBERS: "Deaths, announcements, and the public posts of scenes that opt in.",
}
BUTTONS = {
    "test": (webhooks.send_test, "A test message is on its way."),
    "again": (webhooks.send_again, "They are back in line."),
    "disconnect": (webhooks.remove_webhook, "Disconnected."),
}


@storyteller_view
def channels(request: HttpRequest, member: Member) -> HttpResponse:
    failed = Delivery.objects.filter(webhook=OuterRef("pk")).exclude(error="").order_by("-id")
    connected = member.campaign.webhooks.defer("url").annotate(
        waiting=Count("deliveries", filter=Q(deliveries__given_up=False)),
        lost=Count("deliveries", filter=Q(deliveries__given_up=True)),
        error=Subquery(failed.values("error")[:1]),
    )
    by_channel = {webhook.channel: webhook for webhook in connected}
    rows = [(channel, hears, by_channel.get(channel)) for channel, hears in HEARS.items()]
    return render(request, "campaigns/discord.html", {"channels": rows})


@storyteller_view
def connect(request: HttpRequest, member: Member, channel: Channel) -> HttpResponse:
    return dialog(
        request,
        WebhookForm,
        lambda answers: webhooks.set_webhook(member, channel=channel, **answers),
        title=f"The {channel}’ channel",
        intro=HEARS[channel],
        submit="Connect and send a test",
    )


@button_view
def press(request: HttpRequest, member: Member, channel: Channel) -> HttpResponse:
    if request.POST.get("do") not in BUTTONS:
        raise Http404
    act, message = BUTTONS[request.POST["do"]]
    act(member, channel=channel)
    return done(request, message)
