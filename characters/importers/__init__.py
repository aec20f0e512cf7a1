"""Readers of other tools' files and our own. They need no database; `reading.read` is the way in."""
