from campaigns.models import Member
from scenes.models import Bookmark, Scene


def mark_read(member: Member, scene: Scene, seq: int) -> None:
    """A bookmark only moves forwards. It is no part of play, so it waits for no lock."""
    seq = min(seq, scene.seq)
    if not scene.bookmarks.filter(member=member, seq__lt=seq).update(seq=seq):
        Bookmark.objects.bulk_create([Bookmark(scene=scene, member=member, seq=seq)], ignore_conflicts=True)
