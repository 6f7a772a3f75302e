"""A document's text, made safe to print."""

import html
import re
from urllib.parse import quote

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_SAFE = re.compile(r"(?:https?|ftp|mailto|tel):|[^:/?#]*(?:[/?#]|\Z)", re.IGNORECASE)  # a known scheme, or none


def printable(text: str) -> str:
    """Control characters, and a file name's undecodable bytes, spelled as JSON spells them: `\\u001b`."""
    return text if text.isprintable() else _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def printable_lines(text: str) -> str:
    """As `printable`, but line feeds stay."""
    return text if text.isprintable() else "\n".join(map(printable, text.split("\n")))


def escaped(text: str) -> str:
    return html.escape(printable(text))


def link_target(address: str) -> str | None:
    """An address as HTML and Markdown can hold it, or None if following it could run something."""
    return quote(printable(address), safe="%/:?#@!$&*+,;=").replace("&", "&amp;") if _SAFE.match(address) else None
