from scenes.models.entry import POSTS, Audience, Bookmark, Entry, EntryKind, Revision
from scenes.models.report import Report
from scenes.models.scene import Part, Scene, Seat, Stakes

__all__ = [
    "POSTS",
    "Audience",
    "Bookmark",
    "Entry",
    "EntryKind",
    "Part",
    "Report",
    "Revision",
    "Scene",
    "Seat",
    "Stakes",
]
