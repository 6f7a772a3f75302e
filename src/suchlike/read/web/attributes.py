"""Values that a web page keeps in attributes: addresses, and the full form of text that is cut short."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from urllib.parse import urljoin

import numpy as np
from selectolax.lexbor import LexborHTMLParser

from suchlike.read.web.content import Content
from suchlike.read.web.joins import squeezed
from suchlike.read.web.lines import Line, Phrase
from suchlike.read.web.roles import Roles

_ADDRESSES = ("href", "data-src", "data-lazy-src", "data-original", "src")  # lazy ones first: src is then a stand-in
_NAMES = (*_ADDRESSES, "title", "datetime", "alt", "aria-label", "content")
_ABSOLUTE = " absolute"
_BASES = (('meta[property="og:url"]', "content"), ('link[rel="canonical"]', "href"), ("base[href]", "href"))


def base_address(page: LexborHTMLParser) -> str:
    base = ""
    for selector, name in _BASES:
        if element := page.css_first(selector):
            base = _joined(base, element.attributes.get(name) or "")
    return base


def attribute_lines(content: Content, roles: Roles, base: str, attributes: Sequence[str]) -> Iterator[Line]:
    """A line of its own for each value, which keeps it out of the text around it."""
    for node, attribute, value in _values(content, base, sorted(set(map(_name, attributes)))):
        if attribute in attributes:
            holder = node
            while holder not in roles.of:
                holder = content.parents[holder]
            yield Line(node, roles.opened[node], [Phrase(roles.of[holder].then(attribute), value)])


def attributes_holding(content: Content, base: str, values: Iterable[str]) -> tuple[str, ...]:
    """For each value, the likeliest of the attributes that hold it."""
    wanted = set(map(squeezed, values))
    holders: dict[str, list[str]] = {}
    for _, attribute, value in _values(content, base, _NAMES if wanted else ()):
        if (plain := squeezed(value)) in wanted:
            holders.setdefault(plain, []).append(attribute)
    return tuple(sorted({min(found, key=_rank) for found in holders.values()}))


def _name(attribute: str) -> str:
    return attribute.removesuffix(_ABSOLUTE).partition("@")[2]


def _rank(attribute: str) -> tuple[bool, int]:
    return attribute.endswith(_ABSOLUTE), _NAMES.index(_name(attribute))


def _values(content: Content, base: str, names: Collection[str]) -> Iterator[tuple[int, str, str]]:
    if not names:
        return
    nodes = np.flatnonzero(content.seen & (content.tree.tag > 0))
    for node, attributes in zip(nodes.tolist(), content.tree.attributes(nodes), strict=True):
        for name in names if attributes else ():
            if (value := (attributes.get(name) or "").strip()) and not value.startswith("data:"):
                attribute = f"{content.tags[node]}@{name}"
                yield node, attribute, value
                if name in _ADDRESSES:
                    yield node, attribute + _ABSOLUTE, _joined(base, value)


def _joined(base: str, address: str) -> str:
    try:
        return urljoin(base, address)
    except ValueError:
        return address
