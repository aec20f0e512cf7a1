from collections.abc import Callable
from functools import cache
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

time_zones = cache(available_timezones)


def reader_time_zone(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Shows times in the zone that the reader chose, or else the one that their browser reports."""

    def middleware(request: HttpRequest) -> HttpResponse:
        zone = getattr(request.user, "time_zone", "") or unquote(request.COOKIES.get("tz", ""))
        with timezone.override(zone if zone in time_zones() else None):
            return get_response(request)

    return middleware
