"""Values that a web page keeps in attributes: addresses, codes, and the full form of text that is cut short."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urljoin

import numpy as np
from selectolax.lexbor import LexborHTMLParser

from suchlike.read.web.content import Content
from suchlike.read.web.lines import Line, Phrase
from suchlike.read.web.roles import Roles
from suchlike.read.web.text import seams, squeezed

_ADDRESSES = ("href", "data-src", "data-lazy-src", "data-original", "src")  # lazy ones first: src is then a stand-in
_LIKELIEST = (*_ADDRESSES, "title", "datetime", "alt", "aria-label", "content")
_OF_LAYOUT = frozenset("align border cellpadding cellspacing colspan height rowspan size tabindex valign width".split())  # noqa: SIM905
_ABSOLUTE = " absolute"
_BASES = (('meta[property="og:url"]', "content"), ('link[rel="canonical"]', "href"), ("base[href]", "href"))
_LONGEST = 2000  # characters of an attribute of which a value is only a part; longer ones are data for scripts
_RELATIVE = re.compile(r"(?:\./)?((?:\.\./)*)(.*)", re.DOTALL)


class Holder(NamedTuple):
    """An attribute of one element that holds a typed value."""

    rank: int  # lower is likelier
    node: int
    attribute: str
    whole: bool
    base: str = ""  # from which it must be resolved, if that is not the page's


def base_address(page: LexborHTMLParser) -> str:
    base = ""
    for selector, name in _BASES:
        if element := page.css_first(selector):
            base = _joined(base, element.attributes.get(name) or "")
    return base


def attribute_lines(content: Content, roles: Roles, base: str, attributes: Sequence[str]) -> Iterator[Line]:
    """A line of its own for each value, which keeps it out of the text around it."""
    for node, attribute, value in _values(content, set(map(_name, attributes))) if attributes else ():
        for shown in (attribute, attribute + _ABSOLUTE):
            if shown in attributes:
                holder = node
                while holder not in roles.of:
                    holder = content.parents[holder]
                text = value if shown == attribute else _joined(base, value)
                yield Line(node, roles.opened[node], [Phrase(roles.of[holder].then(shown), text)])


class Attributes:
    """All of a page's, to be searched for typed values."""

    def __init__(self, content: Content, base: str) -> None:
        self._content, self._base = content, base

    @cached_property
    def _values(self) -> list[tuple[int, str, str, str]]:
        return [(*each, squeezed(each[2])) for each in _values(self._content, None) if _name(each[1]) not in _OF_LAYOUT]

    def holders(self, value: str, *, parts: bool) -> Iterator[Holder]:
        wanted, is_address = squeezed(value), "://" in value
        for node, attribute, held, plain in self._values:
            if plain == wanted:
                yield Holder(_rank(attribute), node, attribute, True)
            elif is_address and _name(attribute) in _ADDRESSES and (base := self._base_for(value, held)) is not None:
                yield Holder(_rank(attribute), node, attribute + _ABSOLUTE, True, base)
            elif parts and wanted in plain and _is_part(wanted, held):
                yield Holder(_rank(attribute), node, attribute, False)

    def _base_for(self, address: str, relative: str) -> str | None:
        """What makes one address of another: nothing if the page's own base does, or None if no base could."""
        ups, tail = found.groups() if (found := _RELATIVE.fullmatch(relative)) else ("", "")
        if not tail.strip("/") or not address.endswith(tail):
            return None
        base = address.removesuffix(tail) + "-/" * ups.count("/")
        return next((each for each in ("", base) if _joined(each or self._base, relative) == address), None)


def _is_part(wanted: str, held: str) -> bool:
    """Whether some squeezed text is whole words of an attribute."""
    places = re.finditer(re.escape(wanted), squeezed(held)) if wanted and len(held) < _LONGEST else ()
    return any(seams(held).issuperset(place.span()) for place in places)


def _name(attribute: str) -> str:
    return attribute.removesuffix(_ABSOLUTE).rpartition("@")[2]


def _rank(attribute: str) -> int:
    name = _name(attribute)
    return 2 * (_LIKELIEST.index(name) if name in _LIKELIEST else len(_LIKELIEST)) + ("[" not in attribute)


def _values(content: Content, names: Collection[str] | None) -> Iterator[tuple[int, str, str]]:
    """Elements that print nothing and differ only by a name, as `meta` and `input` do, go by that name too."""
    nodes = np.flatnonzero(content.seen & (content.tree.tag > 0))
    for node, attributes in zip(nodes.tolist(), content.tree.attributes(nodes), strict=True):
        for name, held in attributes.items():
            if held and (names is None or name in names) and (value := held.strip()) and not value.startswith("data:"):
                yield node, f"{content.tags[node]}@{name}", value
                if name in ("content", "value") and (label := attributes.get("itemprop") or attributes.get("name")):
                    yield node, f"{content.tags[node]}[{re.sub(r'[0-9]', '', label)}]@{name}", value


def _joined(base: str, address: str) -> str:
    try:
        return urljoin(base, address)
    except ValueError:
        return address
