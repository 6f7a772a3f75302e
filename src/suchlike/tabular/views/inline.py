"""A cell's text and links, in whichever markup."""

from collections.abc import Callable

from suchlike.escaping import link_target
from suchlike.tabular.cell import Cell


def inline(cell: Cell, escape: Callable[[str], str], anchor: str) -> str:
    """`anchor` has places for `words` and `address`. Images become links, so that nothing is fetched."""
    rest, inside, after = cell.text, "", []
    for link in cell.links:
        if (address := link_target(link.address)) is None:
            after.append(escape(f"({link})"))
            continue
        marked = anchor.format(words=escape(link.text or link.address), address=address)
        if link.text and link.text in rest:
            before, _, rest = rest.partition(link.text)
            inside += escape(before) + marked
        else:
            after.append(marked)
    return " ".join(filter(None, [inside + escape(rest), *after]))
