"""The API for whole files, which are the request's body and never reach the disk."""

import os
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel, Field

from toego.apps.web.api import REFUSALS, Finding
from toego.apps.web.service import Served, limit_length
from toego.documents import SUFFIXES, Document, Markup, parse_document
from toego.errors import ToegoError

CONTEXT = 24  # characters shown on each side of a finding

router = APIRouter(prefix="/api/documents", tags=["documents"], responses=REFUSALS)
_FILE: dict[str, Any] = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


class PlacedFinding(Finding):
    line: int = Field(description="From 1; in an office document, the paragraph")
    column: int
    before: str
    after: str


class Report(BaseModel):
    findings: list[PlacedFinding]
    fixable: bool = Field(description="False for HWP, which can only be checked")


async def _read_body(request: Request) -> bytes:
    return await request.body()


def _read_document(
    name: Annotated[str, Query(description="The file's name, whose suffix tells its format", max_length=255)],
    data: Annotated[bytes, Depends(_read_body)],
) -> Document:
    if not name.lower().endswith(SUFFIXES):
        raise ToegoError(f"{name}: this kind of file is not supported; use {' '.join(SUFFIXES)}")
    document = parse_document(data, name)
    limit_length(document.prose)
    return document


Uploaded = Annotated[Document, Depends(_read_document)]


@router.post("/check", openapi_extra={"requestBody": _FILE})
def check_document(document: Uploaded, service: Served) -> Report:
    """The errors in a file."""
    placed = []
    for finding in document.check(service.checker):
        line, column, text = document.locate(finding.start)
        start, end = column - 1, column - 1 + len(finding.original)
        before = text[:start] if start <= CONTEXT else "… " + text[start - CONTEXT : start].split(" ", 1)[-1]
        after = text[end:] if len(text) - end <= CONTEXT else text[end : end + CONTEXT].rsplit(" ", 1)[0] + " …"
        placed.append(PlacedFinding(**finding._asdict(), line=line, column=column, before=before, after=after))
    return Report(findings=placed, fixable=document.fixable)


@router.post("/fix", openapi_extra={"requestBody": _FILE}, response_class=Response, responses={200: _FILE})
def fix_document(
    document: Uploaded,
    service: Served,
    unsafe: Annotated[bool, Query(description="Apply every finding, not only the safe ones")] = False,
    pick: Annotated[
        str | None,
        Query(description="A digit for each finding of /check: 0 leaves it, n takes suggestion n", pattern="^[0-9]*$"),
    ] = None,
    markup: Annotated[Markup | None, Query(description="DOCX only: write comments or tracked changes")] = None,
) -> Response:
    """The file, corrected."""
    findings = document.check(service.checker)
    digits = [int(finding.safe or unsafe) for finding in findings] if pick is None else [int(digit) for digit in pick]
    if len(digits) != len(findings) or any(n > len(f.suggestions) for n, f in zip(digits, findings, strict=True)):
        raise ToegoError(f"pick does not fit the file's {len(findings)} findings; check the file again")
    chosen = [f._replace(suggestions=f.suggestions[n - 1 :]) for n, f in zip(digits, findings, strict=True) if n]
    name = quote("{}.fixed{}".format(*os.path.splitext(os.path.basename(document.name))), safe="")
    return Response(
        document.fix(chosen, markup),
        media_type="application/octet-stream",
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{name}"},
    )
