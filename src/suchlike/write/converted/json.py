"""A logical document as JSON."""

import json

import msgspec

from suchlike.escaping import printable
from suchlike.outline.element import PLAIN, Element, Span
from suchlike.write.converted.common import image_url
from suchlike.write.table_json import json_line


def to_json(elements: list[Element], name: str, textless: list[int]) -> str:
    """One object, with a line for each element."""
    return f'{{"source": {_encoded(name)}, "textless": {textless}, "elements": [\n{lines(elements)}\n]}}\n'


def head(name: str) -> str:
    """Of a document that is written before it is known which of its pages have no text."""
    return f'{{"source": {_encoded(name)}, "elements": [\n'


def lines(elements: list[Element]) -> str:
    return ",\n".join(_encoded(_content(element)) for element in elements)


def tail(textless: list[int]) -> str:
    return f'\n], "textless": {textless}}}\n'


def _encoded(content: object) -> str:
    return printable(json.dumps(content, ensure_ascii=False))


def _content(element: Element) -> dict[str, object]:
    marked = any(span.look != PLAIN for span in element.spans)
    optional = {
        "level": element.level,
        "marker": element.marker,
        "id": element.id,
        "spans": marked and list(map(_span, element.spans)),
        "description": element.description,
        "image": element.image and image_url(element),
        "table": element.table and json.loads(json_line(element.table)),
        "children": list(map(_content, element.children)),
    }
    always = {"type": element.type, "text": element.text, "page": element.page, "bbox": element.bbox}
    return {**always, "boxes": element.boxes, **{key: value for key, value in optional.items() if value}}


def _span(span: Span) -> dict[str, object]:
    return {"text": span.text, **{key: value for key, value in msgspec.structs.asdict(span.look).items() if value}}
