"""What is served at an http or https address."""

import codecs
import time
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from urllib import request
from urllib.error import HTTPError
from urllib.parse import quote

from suchlike.batch.spool import Spool
from suchlike.errors import DocumentError
from suchlike.limits import Limits
from suchlike.read.source import chunks

_SILENCE_S = 30  # after which a server is given up
# No others, so that a redirection cannot lead to a local file or another protocol.
_HANDLERS = (
    request.ProxyHandler,
    request.HTTPHandler,
    request.HTTPSHandler,
    request.HTTPRedirectHandler,
    request.HTTPErrorProcessor,
    request.HTTPDefaultErrorHandler,
    request.UnknownHandler,
)


def download(address: str, spool: Spool, limits: Limits) -> bytes | Path:
    opener = request.OpenerDirector()
    opener.addheaders = [("User-Agent", "suchlike")]
    for handler in _HANDLERS:
        opener.add_handler(handler())
    try:
        spelled = quote(address, safe="%/:=&?~#+!$,;'@()*[]")
        with opener.open(spelled, timeout=min(_SILENCE_S, limits.seconds)) as response:
            limits.check_size(response.length or 0, address)
            content = spool.keep(_body(response, address, limits))
            return as_served(content, response.headers.get_content_charset())
    except HTTPError as error:
        error.close()
        raise DocumentError(f"{address} cannot be fetched: the server answered {error.code}.") from None
    except (OSError, HTTPException, ValueError) as error:
        raise DocumentError(f"{address} cannot be fetched: {getattr(error, 'reason', error)}.") from None


def as_served(content: bytes | Path, charset: str | None) -> bytes | Path:
    """A web page whose encoding only its server names becomes UTF-8, with the mark that overrides any other."""
    if charset and isinstance(content, bytes) and content.lstrip().startswith(b"<"):
        from w3lib.encoding import resolve_encoding

        try:
            content.decode()
        except UnicodeError:
            with suppress(UnicodeError, LookupError):
                return codecs.BOM_UTF8 + content.decode(resolve_encoding(charset) or "utf-8").encode()
    return content


def _body(response: HTTPResponse, address: str, limits: Limits) -> Iterator[bytes]:
    started = time.monotonic()
    for chunk in chunks(response.read1, address, limits):
        taken = time.monotonic() - started
        limits.check("seconds", taken, f"{address} has not arrived after {taken:,.1f} seconds")
        yield chunk
    if response.length:
        raise DocumentError(f"{address} cannot be fetched: the server broke off. Try again.")
