"""How an element looks, as far as its tag and its own attributes tell."""

import re
from typing import NamedTuple
from zlib import crc32

from selectolax.lexbor import LexborHTMLParser

ATTRIBUTES = ("class", "style", "bgcolor", "align", "color", "size", "hidden")

_BLOCKS = frozenset(
    """address article aside blockquote br caption center dd details dir div dl dt fieldset figcaption figure footer
    form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol p pre section summary table tr ul""".split()  # noqa: SIM905
)
_BOXES = frozenset({"td", "th", "img", "input", "select", "button", "textarea", "rt"})
UNSEEN = frozenset({"script", "style", "template", "iframe", "noembed", "noframes", "datalist", "rp", "title", "desc"})
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_DECLARATION = re.compile(r"([a-z-]+)\s*:\s*([^;!]*[^;!\s])")
_PLAIN = frozenset({"", "none", "transparent", "white", "#fff", "#ffffff", "ffffff", "inherit"})
_DISPLAY = re.compile(r"display\s*:\s*([a-z-]+)")
_LONE_CLASS = re.compile(r"\s*(?:span)?\.([\w-]+)\s*")


class Look(NamedTuple):
    hidden: bool
    block: bool  # starts and ends a line
    box: bool  # stands apart from the words beside it
    preformatted: bool
    # The rest pass from an element to all that it holds, and add up.
    signature: int  # equal for elements that are styled alike
    bold: bool
    italic: bool
    heading: bool
    link: bool
    shaded: bool
    coloured: bool
    centred: bool
    right: bool
    small: bool
    large: bool
    head: bool  # is a `thead`


INHERITED = Look._fields[Look._fields.index("signature") :]


def look_of(tag: str | None, *values: str | None) -> Look:
    """`values` are those of `ATTRIBUTES`: empty if absent, and None if given without a value."""
    classes, style, background, align, colour, size, _ = ((value or "").lower() for value in values)
    css = dict(_DECLARATION.findall(style))
    display, weight = css.get("display", ""), css.get("font-weight", "")
    background = css.get("background-color") or css.get("background") or background
    align, colour = css.get("text-align", align), css.get("color", colour)
    size = css.get("font-size", size * (tag == "font"))
    printing = (re.sub(r"\d|\b(odd|even|first|last)\b", "", classes).strip(), background, colour, size, weight)
    bold = tag in ("b", "strong") or weight.startswith(("bold", "6", "7", "8", "9"))
    return Look(
        hidden=tag in UNSEEN or display == "none" or css.get("visibility") == "hidden" or values[-1] != "",
        block=(tag in _BLOCKS and not display.startswith("inline")) or display in ("block", "flex", "list-item"),
        box=tag in _BOXES or tag in _BLOCKS or display in ("inline-block", "table-cell"),
        preformatted=tag == "pre" or css.get("white-space", "").startswith("pre"),
        signature=crc32(repr(printing).encode()) * any(printing) + bold + 3 * (tag == "th") + 7 * (tag in _HEADINGS),
        bold=bold,
        italic=tag in ("i", "em", "u") or css.get("font-style") == "italic",
        heading=tag in _HEADINGS,
        link=tag == "a",
        shaded=background not in _PLAIN,
        coloured=colour not in ("", "black", "#000", "#000000"),
        centred=tag == "center" or align in ("center", "middle"),
        right=align == "right",
        small=tag == "small" or size in ("1", "-1", "-2", "smaller", "small", "x-small", "xx-small"),
        large=tag == "big" or size.startswith("+") or size in ("4", "5", "6", "7", "large", "larger", "x-large"),
        head=tag == "thead",
    )


def hidden_classes(page: LexborHTMLParser) -> frozenset[str]:
    """Classes that the page's own style sheets hide outright: no other rule, and no media query, displays them."""
    hidden, shown = set[str](), set[str]()
    for sheet in page.tags("style"):
        text, depth, counted = re.sub(r"(?s)/\*.*?(?:\*/|$)|<!--|-->", "", sheet.text()), 0, 0
        for found in _DISPLAY.finditer(text):
            brace = text.rfind("{", counted, found.start())
            depth += text.count("{", counted, found.start()) - text.count("}", counted, found.start())
            start, counted = max(text.rfind(mark, counted, brace) for mark in "{};") + 1 or counted, found.start()
            for selector in text[start : max(brace, 0)].split(","):
                lone = _LONE_CLASS.fullmatch(selector)
                if found[1] != "none":
                    shown.update(re.findall(r"\.([\w-]+)", selector))
                elif lone and depth == 1 and sheet.attributes.get("media") in (None, "all", "screen"):
                    hidden.add(lone[1])
    return frozenset(hidden - shown)
