"""Values that a web page keeps in attributes: addresses, and the full form of text that is cut short."""

from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import urljoin

import numpy as np
from selectolax.lexbor import LexborHTMLParser

from suchlike.read.web.content import Content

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


def shown_values(content: Content, base: str, attributes: Sequence[str]) -> dict[int, list[tuple[str, str]]]:
    """For each node that has any of these attributes, their names and values."""
    values: dict[int, list[tuple[str, str]]] = {}
    for node, attribute, value in _values(content, base) if attributes else ():
        if attribute in attributes:
            values.setdefault(node, []).append((attribute, value))
    return values


def attributes_holding(content: Content, base: str, values: Iterable[str]) -> list[str]:
    """An attribute for each value that the text lacks. A value that is printed is taken to be the printed one."""
    text = _squeezed("".join(content.texts.values()))
    wanted = {value for value in map(_squeezed, values) if value not in text}
    holders: dict[str, list[str]] = {}
    for _, attribute, value in _values(content, base) if wanted else ():
        if (value := _squeezed(value)) in wanted:
            holders.setdefault(value, []).append(attribute)
    return sorted({min(found, key=_rank) for found in holders.values()})


def _rank(attribute: str) -> tuple[bool, int]:
    return attribute.endswith(_ABSOLUTE), _NAMES.index(attribute.removesuffix(_ABSOLUTE).partition("@")[2])


def _values(content: Content, base: str) -> Iterator[tuple[int, str, str]]:
    nodes = np.flatnonzero(content.seen & (content.tree.tag > 0))
    for node, attributes in zip(nodes.tolist(), content.tree.attributes(nodes), strict=True):
        for name in _NAMES if attributes else ():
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


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())
