from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.gate import member_view
from campaigns.models import Member


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "overview/front.html")
    members = Member.objects.active().filter(user=request.user).select_related("campaign")
    return render(request, "overview/home.html", {"members": members})


@member_view
def campaign_home(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "overview/campaign.html", {"campaign": member.campaign})
