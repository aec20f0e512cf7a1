"""Many tables at once, for the load test."""

from collections.abc import Iterator

from benchmarks.probes import Room
from benchmarks.seeded.community import Community
from benchmarks.seeded.planning import seeding
from scenes.models import Part, Stakes

SEATS = 8
SCENES_PER_CAMPAIGN = 10


def gather(scenes: int) -> list[Room]:
    with seeding():
        return list(_rooms(scenes))


def _rooms(scenes: int) -> Iterator[Room]:
    for number in range(scenes):
        if number % SCENES_PER_CAMPAIGN == 0:
            community = Community(f"Crowd {number}", SEATS * SCENES_PER_CAMPAIGN)
        cast = [community.newcomer() for _ in range(SEATS)]
        scene = community.scene(f"Table {number}", "", [], standing_stakes=Stakes.HARMLESS)
        Part.objects.bulk_create(Part(scene=scene, character=each, agreed_stakes=Stakes.HARMLESS) for each in cast)
        yield community.room(scene, cast)
