"""Character files and plain-text stat blocks."""

import base64
import json
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from rules import files
from rules.core import limits
from rules.core.decoding import Allowance
from rules.core.dice import NoDice
from sheets.access import Grant
from sheets.models import Character, Note
from sheets.services import portraits


def download(content: bytes, content_type: str, name: str, extension: str) -> HttpResponse:
    """The name keeps its letters, in any script, and loses whatever a file system could mistake."""
    stem = " ".join(re.sub(r"[^\w\-'’()]+", " ", name).split())[:60].strip(" -") or "character"
    disposition = content_disposition_header(True, f"{stem}.{extension}")
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition or ""})


def _objects(grants: list[Grant], private_notes: bool, marked: bool) -> Iterator[str]:
    """Each character as JSON. When `marked`, it says whether it is an NPC, or archived."""
    jpegs = portraits.current([grant.character for grant in grants])
    owned = [grant.character.pk for grant in grants if grant.is_owner and private_notes]
    private = dict(
        Note.objects.filter(character__in=owned, party=None).values_list("character", "text")
    )
    for grant in grants:
        character = grant.character
        written = files.write(
            character.rules,
            character.name,
            character.options,
            grant.sheet,
            portrait=base64.b64encode(jpegs.get(character.pk, b"")).decode(),
            private_notes=private.get(character.pk, ""),
            npc=marked and character.is_npc,
            archived=marked and character.archived,
        )
        yield json.dumps(written, ensure_ascii=False, indent=1)


def export_one(grant: Grant, private_notes: bool) -> HttpResponse:
    (written,) = _objects([grant], private_notes, marked=False)
    return download(written.encode(), "application/json", grant.character.name, "json")


@dataclass
class _Part:
    """One file of an export, which must be no more than an import can take."""

    objects: list[bytes] = field(default_factory=list)
    size: int = 0
    allowance: Allowance = field(default_factory=Allowance)

    def take(self, written: str) -> bool:
        """Add a character if it fits, as the first always does."""
        content = written.encode()
        self.size += len(content) + 4
        self.allowance.count(f"[{written},")
        full = self.size > limits.IMPORT_BYTES or len(self.objects) == limits.IMPORT_CHARACTERS
        if self.objects and (full or self.allowance.overdrawn):
            return False
        self.objects.append(content)
        return True


def export_many(grants: list[Grant], name: str, private_notes: bool) -> HttpResponse:
    """One file, or a ZIP of several where one would be more than an import can take."""
    parts = [_Part()]
    for written in _objects(grants, private_notes, marked=True):
        while not parts[-1].take(written):
            parts.append(_Part())
    contents = [b"[" + b",\n".join(part.objects) + b"]" for part in parts]
    if len(contents) == 1:
        return download(contents[0], "application/json", name, "json")
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for number, content in enumerate(contents, 1):
            zipped.writestr(f"characters-{number}.json", content)
    return download(archive.getvalue(), "application/zip", name, "zip")


def stat_block(character: Character) -> list[tuple[str, str]]:
    play = character.begin_play(NoDice())
    lines = [
        *character.rules.stat_block(play.sheet, play.stats),
        ("Conditions", ", ".join(each.name for each in play.sheet.conditions)),
        (
            "Gear",
            ", ".join(
                each.name + f" ×{each.quantity}" * (each.quantity != 1) for each in play.sheet.gear
            ),
        ),
    ]
    return [(heading, text) for heading, text in lines if text]


def stat_block_text(character: Character) -> str:
    lines = (f"{heading}: {text}" for heading, text in stat_block(character))
    return "\n".join([f"{character.name} ({character.rules.name})", *lines]) + "\n"
