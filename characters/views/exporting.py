import csv
from collections.abc import Iterable, Sequence

from django.http import HttpRequest, HttpResponse, JsonResponse

from campaigns.gate import member_view
from campaigns.models import Member
from characters import access
from characters.importers.spreadsheets import guarded
from characters.queries import exporting
from pages.downloads import file_stem, saved_as


@member_view
def character(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    found = access.find_editable(member, character_id)
    file = exporting.character_file(member, found)
    headers = saved_as(f"{file_stem(found.name, 'character')}.json")
    return JsonResponse(file, json_dumps_params={"indent": 2, "ensure_ascii": False}, headers=headers)


@member_view
def roster(request: HttpRequest, member: Member) -> HttpResponse:
    return _spreadsheet(exporting.roster_rows(member), "roster.csv")


@member_view
def roster_template(request: HttpRequest, member: Member) -> HttpResponse:
    return _spreadsheet([exporting.roster_template(member.campaign)], "roster-template.csv")


def _spreadsheet(rows: Iterable[Sequence[str | int]], name: str) -> HttpResponse:
    # Excel takes a file for UTF-8 only by its byte-order mark.
    response = HttpResponse("\ufeff", "text/csv; charset=utf-8", headers=saved_as(name))
    # All text is quoted: a program that splits at semicolons must not find a formula inside a cell.
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return response
