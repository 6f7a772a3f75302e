"""A logical document as a web page that needs nothing else."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from suchlike.escaping import escaped
from suchlike.outline.element import PLAIN, Element, Span, walk
from suchlike.read.links import PAGE_ADDRESS
from suchlike.write.converted.common import first_number, image_url, tagged, target_of, textless_notice

TAIL = "</body>\n</html>\n"
_LANGUAGE = re.compile(r"[a-zA-Z]{2,3}(?:-[a-zA-Z0-9]{2,8})*")
_STYLE = """\
body { max-width: 48em; margin: 2em auto; padding: 0 1em; font: 1rem/1.5 system-ui, sans-serif; }
table { margin: 1em 0; border-collapse: collapse; }
th, td { padding: .2em .5em; border: 1px solid #bbb; text-align: start; vertical-align: top; }
caption, figcaption, .caption, .textless { font-style: italic; text-align: start; }
img { max-width: 100%; height: auto; }
pre { overflow-x: auto; }
aside, .labels { font-size: .85em; }
ol.marked, nav ul { list-style: none; }"""


def to_html(elements: list[Element], name: str, language: str) -> str:
    return head(elements, name, language) + body(elements) + TAIL


def body(elements: list[Element]) -> str:
    return "".join(f"{line}\n" for line in _Writer(elements).body())


def head(elements: list[Element], name: str, language: str) -> str:
    title = next((each.text for each in elements if each.type == "heading"), Path(name).name)
    lines = [
        "<!DOCTYPE html>",
        f'<html lang="{language if _LANGUAGE.fullmatch(language) else ""}">',
        "<head>",
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escaped(title)}</title>",
        f"<style>\n{_STYLE}\n</style>",
        "</head>",
        "<body>",
    ]
    return "\n".join([*lines, ""])


class _Writer:
    def __init__(self, elements: list[Element]) -> None:
        self._elements = elements
        links = {span.look.link for element in walk(elements) for span in element.spans}
        pages = {box[0] for element in elements for box in element.boxes}
        self._targets = {page for page in pages if f"{PAGE_ADDRESS}{page}" in links}
        self._nowhere = {link for link in links if link.startswith(PAGE_ADDRESS)}
        self._nowhere -= {f"{PAGE_ADDRESS}{page}" for page in self._targets}

    def body(self) -> Iterator[str]:
        for element in self._elements:
            for page, *_ in element.boxes:
                if page in self._targets:
                    self._targets.remove(page)
                    yield f'<a id="{PAGE_ADDRESS[1:]}{page}"></a>'
            yield from self._block(element)

    def _block(self, element: Element) -> Iterator[str]:
        text = self._inline(element.spans) if element.type != "code" else ""
        match element.type:
            case "heading":
                yield f"<h{element.level}>{text}</h{element.level}>"
            case "list":
                yield from self._list(element)
            case "contents":
                yield from ("<nav>", *self._list(element), "</nav>")
            case "table" if element.table:
                yield element.table.to_html()
            case "figure" | "textless" if element.image:
                yield from self._figure(element, text)
            case "figure":
                yield from (line for caption in element.children for line in self._block(caption))
            case "textless":
                yield f'<p class="textless">{textless_notice(element)}</p>'
            case "footnote":
                yield f'<aside id="{element.id}" role="note"><sup>{escaped(element.marker)}</sup> {text}</aside>'
            case "code":
                yield "<pre><code>" + "\n".join(map(escaped, element.text.split("\n"))) + "</code></pre>"
            case "caption":
                yield f'<p class="caption">{text}</p>'
            case _:
                yield f"<p>{text}</p>"

    def _list(self, element: Element) -> Iterator[str]:
        start, numbered = first_number(element.children), bool(element.children[0].marker)
        more = "" if not numbered or start == 1 else ' class="marked"' if start is None else f' start="{start}"'
        yield f"<ol{more}>" if numbered else "<ul>"
        for item in element.children:
            marker = f"{escaped(item.marker)} " if numbered and start is None else ""
            # A table of contents is one landmark, however deep.
            inner = (self._list(each) if each.type == "contents" else self._block(each) for each in item.children)
            yield "\n".join([f"<li>{marker}{self._inline(item.spans)}", *map("\n".join, inner)]) + "</li>"
        yield "</ol>" if numbered else "</ul>"

    def _figure(self, element: Element, labels: str) -> Iterator[str]:
        _, x0, _, x1, _ = element.boxes[0]
        described = textless_notice(element) if element.type == "textless" else element.description or "Figure"
        yield "<figure>"
        yield f'<img alt="{escaped(described)}" width="{round((x1 - x0) * 4 / 3)}" src="{image_url(element)}">'
        if labels:
            yield f'<p class="labels">{labels}</p>'
        yield from (f"<figcaption>{self._inline(caption.spans)}</figcaption>" for caption in element.children)
        yield "</figure>"

    def _inline(self, spans: list[Span]) -> str:
        parts = []
        for link, group in groupby(spans, lambda span: span.look.link):
            linked = list(group)
            text = "".join(map(_marked, linked))
            if link not in self._nowhere and (target := target_of(linked[0].look)):
                text = " " * text.startswith(" ") + f'<a href="{target}">{text.lstrip(" ")}</a>'
            parts.append(text)
        return "".join(parts)


def _marked(span: Span) -> str:
    if span.look == PLAIN:
        return escaped(span.text)
    return " " * span.text.startswith(" ") + tagged(escaped(span.text.lstrip(" ")), span.look)
