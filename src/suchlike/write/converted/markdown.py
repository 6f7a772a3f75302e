"""A logical document as CommonMark, with pipe tables."""

import re
from collections.abc import Iterator
from itertools import groupby

from suchlike.escaping import printable_lines
from suchlike.outline.element import PLAIN, Element, Span
from suchlike.read.links import PAGE_ADDRESS
from suchlike.tabular.views.markdown import escape
from suchlike.write.converted.common import first_number, image_url, tagged, target_of, textless_notice

_BLOCK_START = re.compile(r"\d+(?=[.)](?:\s|$))|(?=[-+#=:])")  # ends where a backslash keeps text from opening a block
_BESIDE_STARS = frozenset(" .,;:?()\"'/-")  # next to anything else, stars may fail to open or close emphasis


def to_markdown(elements: list[Element]) -> str:
    return "".join(f"{block}\n\n" for block in _blocks(elements)).removesuffix("\n")


def _blocks(elements: list[Element]) -> Iterator[str]:
    listed = False
    for element in elements:
        if not (text := _block(element)):
            continue
        if listed and element.type in ("list", "contents"):
            yield "<!-- -->"  # or the two would be one list
        listed = element.type in ("list", "contents")
        yield text


def _block(element: Element) -> str:
    match element.type:
        case "heading":
            text = _inline(element.spans)
            return "#" * element.level + " " + (text[:-1] + "\\#" if text.endswith("#") else text)
        case "list" | "contents":
            return "\n".join(_items(element.children))
        case "table" if element.table:
            return element.table.to_markdown()
        case "figure" | "textless":
            return "\n\n".join(_figure(element))
        case "footnote":
            return f'<a id="{element.id}"></a><sup>{escape(element.marker)}</sup> {_inline(element.spans)}'
        case "code":
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", element.text))])
            return f"{fence}\n{printable_lines(element.text)}\n{fence}"
        case _:
            return _paragraph(element.spans)


def _figure(element: Element) -> Iterator[str]:
    if element.type == "textless":
        yield f"*{textless_notice(element)}*"
    if element.image:
        yield f"![{escape(element.description)}]({image_url(element)})"
        if element.spans:
            yield _paragraph(element.spans)
    yield from _blocks(element.children)


def _items(items: list[Element]) -> Iterator[str]:
    """Numbers that a renderer would not reproduce are kept as text."""
    counted = first_number(items) is not None
    for item in items:
        bullet = f"{item.marker} " if counted else "- "
        text = _paragraph(item.spans if counted or not item.marker else [Span(f"{item.marker} "), *item.spans])
        if inner := "\n\n".join(_blocks(item.children)):
            text += ("\n" if inner.startswith(("- ", "1. ")) else "\n\n") + inner
        yield bullet + re.sub(r"\n(?=.)", "\n" + " " * len(bullet), text)


def _paragraph(spans: list[Span]) -> str:
    text = _inline(spans)
    found = _BLOCK_START.match(text)
    return f"{found[0]}\\{text[found.end() :]}" if found else text


def _inline(spans: list[Span]) -> str:
    parts = []
    for link, group in groupby(range(len(spans)), lambda at: spans[at].look.link):
        places = list(group)
        text = "".join([_marked(spans, at) for at in places])
        if not link.startswith(PAGE_ADDRESS) and (target := target_of(spans[places[0]].look)):
            text = " " * text.startswith(" ") + f"[{text.lstrip(' ')}]({target})"
        parts.append(text)
    return "".join(parts)


def _marked(spans: list[Span], at: int) -> str:
    text, look = spans[at].text, spans[at].look
    if look == PLAIN:
        return escape(text)
    space, text = " " * text.startswith(" "), escape(text.lstrip(" "))
    opens = space or at == 0 or (spans[at - 1].look == PLAIN and spans[at - 1].text[-1] in _BESIDE_STARS)
    after = spans[at + 1] if at + 1 < len(spans) else Span(" ")
    closes = after.text[0] == " " or (after.look == PLAIN and after.text[0] in _BESIDE_STARS)
    stars = "*" * (look.italic + 2 * look.bold) if opens and closes else ""
    return space + stars + tagged(text, look, emphasis=not stars) + stars
