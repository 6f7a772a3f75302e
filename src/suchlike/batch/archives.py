"""The documents in zip and WARC archives. No member's name is ever used as a path."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from suchlike.batch.spool import Spool
from suchlike.errors import DocumentError
from suchlike.extras import needing
from suchlike.folders import IMAGES, media_of
from suchlike.read.source import HEADER_BYTES, Opened, chunks

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

    from fastwarc.warc import WarcRecord

_ZIP_MARKS = (b"PK\3\4", b"PK\5\6")
_WARC_MARK = b"WARC/"
_GZIP = 16 + zlib.MAX_WBITS
ARCHIVES = (".zip", ".warc", ".warc.gz")
_TYPES = {"application/pdf": "PDF", "text/html": "HTML", "application/xhtml+xml": "HTML"}


class Member(NamedTuple):
    name: str
    content: Callable[[], bytes | Path]  # to be called before the next member is asked for


def is_archive(head: bytes) -> bool:
    with suppress(zlib.error):
        return head.startswith((*_ZIP_MARKS, _WARC_MARK)) or zlib.decompressobj(_GZIP).decompress(head, 5) == _WARC_MARK
    return False


def members(archive: Opened, media: Sequence[str], spool: Spool) -> Iterator[Member]:
    """A zip's in order of name, and a WARC's in the order of the crawl."""
    from zipfile import BadZipFile

    content, listed = archive.content, _zipped if archive.head.startswith(_ZIP_MARKS) else _crawled
    try:
        with content.open("rb") if isinstance(content, Path) else BytesIO(content) as file:
            yield from listed(file, archive, media, spool)
    except (BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise DocumentError(f"{archive.name} is a damaged archive ({error}). Fetch it again.") from None


def _check_expansion(archive: Opened, unpacked: int) -> None:
    times = unpacked / archive.size
    archive.file.limits.check("expansion", times, f"{archive.name} unpacks to {times:,.0f} times its size or more")


def _zipped(file: BinaryIO, archive: Opened, media: Sequence[str], spool: Spool) -> Iterator[Member]:
    from zipfile import BadZipFile, ZipFile

    with ZipFile(file) as zipped:
        if min((each.header_offset for each in zipped.infolist()), default=0):  # the index is that of one inside it
            raise BadZipFile("its index is lost")
        zipped.setpassword((archive.file.password or "").encode())
        files = sorted(filter(_is_shown, zipped.infolist()), key=lambda each: each.filename)
        _check_expansion(archive, sum(each.file_size for each in files))  # no more is read than a member declares
        wanted = [each for each in files if _is_wanted(zipped, each, media)]
        for each in wanted or [each for each in files if "PDF" in media and each.filename.lower().endswith(IMAGES)]:
            name = f"{archive.name}/{each.filename}"
            yield Member(name, partial(_unzipped, zipped, each, name, archive, spool))


def _is_shown(member: "ZipInfo") -> bool:
    parts = member.filename.split("/")
    return bool(parts[-1]) and not any(part.startswith(".") and part.strip(".") for part in parts)


def _is_wanted(zipped: "ZipFile", member: "ZipInfo", media: Sequence[str]) -> bool:
    """An archive inside counts, so that it is reported."""
    if member.filename.lower().endswith(ARCHIVES) or media_of(member.filename, b"").intersection(media):
        return True
    with suppress(Exception):  # whatever cannot be unpacked goes by its name alone
        if _is_plain(member):
            with zipped.open(member) as file:
                return bool(media_of(member.filename, file.read(HEADER_BYTES)).intersection(media))
    return False


def _is_plain(member: "ZipInfo") -> bool:
    """Whether it is stored or deflated. Python unpacks the other methods without a bound on their size."""
    return member.compress_type in (0, 8)


def _unzipped(zipped: "ZipFile", member: "ZipInfo", name: str, archive: Opened, spool: Spool) -> bytes | Path:
    from zipfile import BadZipFile

    archive.file.limits.check_size(member.file_size, name)
    if not _is_plain(member):
        raise DocumentError(f"{name} is packed by an unusual method. Unpack the archive first.")
    try:
        with zipped.open(member) as file:
            return spool.keep(chunks(file.read, name, archive.file.limits))
    except (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError) as error:
        raise DocumentError(f"{name} cannot be unpacked ({error}). Fetch the archive again.") from None
    except RuntimeError:
        raise DocumentError(f"{name} is encrypted. Give the archive's password with --password.") from None


def _crawled(file: BinaryIO, archive: Opened, media: Sequence[str], spool: Spool) -> Iterator[Member]:
    """The pages that were served with success, each under its address."""
    with needing("fastwarc"):
        from fastwarc.warc import ArchiveIterator, WarcRecordType
    from suchlike.batch.download import as_served

    unpacked = 0

    def count(size: int) -> None:
        nonlocal unpacked
        _check_expansion(archive, unpacked := unpacked + size)

    def payload(record: "WarcRecord", name: str, head: bytes, declared: int) -> bytes | Path:
        def counted() -> Iterator[bytes]:
            size = 0
            for chunk in chain([head], chunks(record.reader.read, name, archive.file.limits)):
                _check_expansion(archive, size := size + len(chunk))  # its server may have compressed it too
                yield chunk
            if size < declared:
                raise DocumentError(f"{name} is cut short in {archive.name}.")

        try:
            return as_served(spool.keep(counted()), record.http_charset)
        except (OSError, ValueError) as error:
            raise DocumentError(f"{name} is damaged in {archive.name} ({error}).") from None

    for record in ArchiveIterator(file, parse_http=False):
        count(record.content_length)
        if record.record_type not in (WarcRecordType.response, WarcRecordType.resource):
            continue
        name = (record.headers.get("WARC-Target-URI") or archive.name).strip("<>")
        try:
            declared = _opened_payload(record)
            head = b"" if declared is None else record.reader.read(HEADER_BYTES)
        except (OSError, ValueError) as error:
            yield Member(name, partial(_refuse, f"{name} is damaged in {archive.name} ({error})."))
            continue
        kind = record.http_content_type if record.is_http else record.headers.get("Content-Type")
        served = _TYPES.get((kind or "").partition(";")[0].lower())
        if head and {served, *media_of("", head)}.intersection(media):
            yield Member(name, partial(payload, record, name, head, declared or 0))


def _opened_payload(record: "WarcRecord") -> int | None:
    """How many bytes it should give, which is 0 if that is unknown. None for an error page or a redirection."""
    record.parse_http(auto_decode="all")
    if (headers := record.http_headers) is None:
        return record.content_length
    if not 200 <= (headers.status_code or 0) < 300:
        return None
    return 0 if headers.get("Content-Encoding") or headers.get("Transfer-Encoding") else record.content_length


def _refuse(message: str) -> bytes:
    raise DocumentError(message)
