from characters.admin import records, sheets

__all__ = ["records", "sheets"]
