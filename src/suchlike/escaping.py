"""A document's text, made safe to print."""

import html
import re

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def printable(text: str) -> str:
    """Control characters, and a file name's undecodable bytes, spelled as JSON spells them: `\\u001b`."""
    return text if text.isprintable() else _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def printable_lines(text: str) -> str:
    """As `printable`, but line feeds stay."""
    return text if text.isprintable() else "\n".join(map(printable, text.split("\n")))


def escaped(text: str) -> str:
    return html.escape(printable(text))
