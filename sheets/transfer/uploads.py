"""The files of one import: unpacking a ZIP of them, and keeping them until they are confirmed."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rules.core import limits
from rules.core.errors import FileError
from sheets.models import Upload, User

ZIP_START = b"PK\x03\x04"
ZIP_ENTRY = b"PK\x01\x02"
OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
UNPACKED_BYTES = 2 * limits.IMPORT_BYTES


@dataclass(frozen=True)
class Source:
    """One file, or pasted text. `name` is what a message calls it."""

    name: str
    content: bytes


def unpack(sources: Iterable[Source]) -> list[Source]:
    """The files, with each ZIP replaced by those in it."""
    found: list[Source] = []
    room = UNPACKED_BYTES
    for source in sources:
        try:
            for member in _members(source, room):
                found.append(member)
                room -= len(member.content)
            if len(found) > limits.IMPORT_FILES:
                raise _too_many()
        except FileError as error:
            raise FileError(f"{source.name}: {error.message}") from None
    return found


def _too_many() -> FileError:
    return FileError(f"One import can have at most {limits.IMPORT_FILES} files.")


def _members(source: Source, room: int) -> Iterator[Source]:
    if not source.content.startswith(ZIP_START) or len(source.content) > limits.IMPORT_BYTES:
        yield source
        return
    # Opening a ZIP builds an object for each entry, so they are counted first. macOS doubles them.
    if source.content.count(ZIP_ENTRY) > 4 * limits.IMPORT_FILES:
        raise _too_many()
    try:
        with ZipFile(BytesIO(source.content)) as archive:
            if OFFICE_PARTS.intersection(archive.namelist()):
                yield source  # to be refused as the office file that it is
                return
            entries = list(filter(_is_document, archive.infolist()))
            _check(entries, room)
            for entry in entries:
                with archive.open(entry) as file:
                    yield Source(
                        f"{source.name}, {entry.filename[:120]}", file.read(entry.file_size)
                    )
    except (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError):
        raise FileError("This ZIP is damaged, or has a password.") from None


def _is_document(entry: ZipInfo) -> bool:
    hidden = PurePosixPath(entry.filename).name.startswith(".")
    return not (hidden or entry.filename.endswith("/"))


def _check(entries: list[ZipInfo], room: int) -> None:
    if not entries:
        raise FileError("This ZIP holds no files.")
    # Python unpacks the other methods without a bound, whatever size the entry declares.
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
        raise FileError("This ZIP is packed in an unusual way. Unpack it, and choose its files.")
    if sum(entry.file_size for entry in entries) > room:
        raise FileError(
            f"One import can unpack to at most {UNPACKED_BYTES // 2**20} MB. "
            "Unpack the ZIP, and import its files one at a time."
        )


def keep(owner: User, sources: list[Source]) -> tuple[Upload, bool]:
    """Store the files, as one ZIP. Also says whether an earlier upload had to make room."""
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for number, source in enumerate(sources, 1):
            archive.writestr(f"file {number}", source.content)
    upload = Upload.objects.create(owner=owner, content=packed.getvalue())
    waiting = Upload.objects.filter(owner=owner).order_by("-created").values_list("pk", flat=True)
    surplus = list(waiting[limits.IMPORTS_WAITING :])
    Upload.objects.filter(pk__in=surplus).delete()
    return upload, bool(surplus)


def sources_in(upload: Upload) -> list[Source]:
    content = bytes(upload.content)
    if not content.startswith(ZIP_START):  # a preview from before an upgrade
        return [Source("file 1", content)]
    with ZipFile(BytesIO(content)) as archive:
        return [Source(name, archive.read(name)) for name in archive.namelist()]
