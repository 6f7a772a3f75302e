"""A web page made fit to show: nothing in it runs, loads or leads away, and each text says which node it is."""

import re
from secrets import token_hex

from selectolax.lexbor import LexborNode

from suchlike.read.html import read_html
from suchlike.read.tree import TEXT, Tree
from suchlike.read.web.content import Content

_ACTIVE = "script, link, meta, base, iframe, frame, object, embed, template, video, audio, source, noembed, noframes"
_FETCHING = frozenset(["src", "srcset", "srcdoc", "href", "xlink:href", "poster", "background", "action", "ping"])


def inert_markup(data: bytes, name: str) -> str:
    """Before each text that prints, and each picture, stands a comment with its number, such as `<!--n17-->`."""
    page, mark = read_html(data, name), token_hex(8)
    content = Content(page.body or page.css("html")[0], revealed=True, unfolded=False)
    for number in _shown(content.tree, list(content.texts)):
        content.tree.nodes[number].insert_before(f"{mark}{number};")
    for element in page.css("*"):
        _disarm(element)
    for element in reversed(page.css(_ACTIVE)):
        element.decompose()
    return re.sub(rf"{mark}(\d+);", r"<!--n\1-->", page.html or "")


def _shown(tree: Tree, printing: list[int]) -> list[int]:
    """In a text area a comment would be printed."""
    kinds, typed = tree.named(TEXT, "img"), tree.named("textarea")
    return [node for node in printing if kinds[node] and not typed[tree.parent[node]]]


def _disarm(element: LexborNode) -> None:
    for name, value in element.attributes.items():
        if name == "href" and element.tag == "a":
            element.attrs["data-href"] = value or ""
        inline = name == "src" and (value or "").startswith("data:image/")
        if name.startswith("on") or (name in _FETCHING and not inline):
            del element.attrs[name]
