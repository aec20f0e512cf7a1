from scenes.models.entry import Audience, Entry, EntryKind
from scenes.models.scene import Part, Scene, Seat, Stakes

__all__ = ["Audience", "Entry", "EntryKind", "Part", "Scene", "Seat", "Stakes"]
