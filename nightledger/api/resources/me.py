from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from django.urls import resolve
from pydantic import Field

from accounts.models import User
from campaigns.access import memberships
from nightledger.api.gate import Resource
from nightledger.api.resources.campaigns import CampaignOut, campaign_out
from nightledger.api.shapes import Out
from nightledger.overview.desk import queue
from nightledger.overview.mine import my_characters
from nightledger.overview.pending import pending
from nightledger.overview.waiting import tasks

OF_A_KIND = 10

router = Resource("Me")


class Me(Out):
    name: str
    can_write: bool = Field(description="Whether this token can.")
    campaigns: list[CampaignOut]


class Task(Out):
    label: str
    text: str
    url: str = Field(description="The path of its page on the site.")
    deadline: datetime | None = None
    campaign_id: int
    scene_id: int | None = None
    defeat_id: int | None = None
    character_id: int | None = None


class Waiting(Out):
    tasks: list[Task] = Field(description="The most urgent first.")


@router.reads("/me")
def get_me(user: User, request: Any) -> Me:
    """Whose token this is, and their campaigns"""
    campaigns = [campaign_out(member) for member in memberships(user.pk)]
    return Me(name=user.username, can_write=request.auth.can_write, campaigns=campaigns)


@router.reads("/me/waiting")
def get_waiting(user: User) -> Waiting:
    """What waits on me as a player

    An attack to answer, stakes to agree, my turn, a defeat. For one with a `scene_id`, read that scene's fight.
    """
    places = {member.campaign_id: member for member in memberships(user.pk) if not member.campaign.archived_at}
    found = tasks(places, my_characters(places), pending(places)) if places else ()
    return Waiting(tasks=[_task(each.label, each.text, each.url, deadline=each.deadline) for each in found])


@router.reads("/me/desk")
def get_desk(user: User) -> Waiting:
    """What waits on me as a storyteller

    The ten oldest of each kind.
    """
    items, _ = queue([m for m in memberships(user.pk) if m.is_storyteller and not m.campaign.archived_at], OF_A_KIND)
    return Waiting(tasks=[_task(each.kind, each.title, each.url, campaign_id=each.campaign.pk) for each in items])


def _task(label: str, text: str, url: str, **more: Any) -> Task:
    """A page's route names its ids as the API does."""
    return Task.model_validate({"label": label, "text": text, "url": url, **resolve(urlsplit(url).path).kwargs, **more})
