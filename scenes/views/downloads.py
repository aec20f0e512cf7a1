from collections.abc import Callable, Iterator

from django.http import HttpRequest, StreamingHttpResponse

from campaigns.gate import member_view
from campaigns.models import Member
from pages.downloads import file_stem, saved_as
from scenes import access, transcripts
from scenes.queries.log import Log

FORMATS: dict[str, tuple[str, Callable[[Log], Iterator[str]]]] = {
    "md": ("text/markdown", transcripts.as_markdown),
    "html": ("text/html", transcripts.as_html),
}


@member_view
def download(request: HttpRequest, member: Member, scene_id: int, suffix: str) -> StreamingHttpResponse:
    scene = access.find_scene(member, scene_id)
    kind, write = FORMATS[suffix]
    name = f"{file_stem(scene.title, 'scene')}.{suffix}"
    return StreamingHttpResponse(
        write(Log(member, scene, request.GET.get("show", ""))),
        content_type=f"{kind}; charset=utf-8",
        headers=saved_as(name),
    )
