from typing import Any

from django.conf import settings
from django.http import HttpRequest

from pages.links import header_links


def site(request: HttpRequest) -> dict[str, Any]:
    return {"links": header_links(), "DEMO": settings.DEMO}
