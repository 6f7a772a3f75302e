"""A cell's text and links, in whichever markup."""

import re
from collections.abc import Callable
from urllib.parse import quote

from suchlike.escaping import printable
from suchlike.tabular.cell import Cell

_SAFE = re.compile(r"(?:https?|ftp|mailto|tel):|[^:/?#]*(?:[/?#]|\Z)", re.IGNORECASE)  # a known scheme, or none


def inline(cell: Cell, escape: Callable[[str], str], anchor: str) -> str:
    """`anchor` has places for `words` and `address`. Images become links, so that nothing is fetched."""
    rest, inside, after = cell.text, "", []
    for link in cell.links:
        if not _SAFE.match(link.address):
            after.append(escape(f"({link})"))
            continue
        address = quote(printable(link.address), safe="%/:?#@!$&*+,;=").replace("&", "&amp;")
        marked = anchor.format(words=escape(link.text or link.address), address=address)
        if link.text and link.text in rest:
            before, _, rest = rest.partition(link.text)
            inside += escape(before) + marked
        else:
            after.append(marked)
    return " ".join(filter(None, [inside + escape(rest), *after]))
