"""What the HTML and the Markdown of a document have in common."""

from base64 import b64encode

from suchlike.escaping import link_target
from suchlike.outline.element import Element, Look


def tagged(text: str, look: Look, *, emphasis: bool = True) -> str:
    """Escaped text in the HTML tags of its look, apart from its link."""
    for tag, wanted in (
        ("code", look.code),
        ("em", look.italic and emphasis),
        ("strong", look.bold and emphasis),
        ("sup", look.rise > 0),
        ("sub", look.rise < 0),
    ):
        if wanted:
            text = f"<{tag}>{text}</{tag}>"
    return text


def target_of(look: Look) -> str | None:
    return link_target(look.link) if look.link else None


def first_number(items: list[Element]) -> int | None:
    """Of a list that is printed as a browser would number it: `3.`, `4.`, `5.`."""
    first = items[0].marker.removesuffix(".")
    if not (first.isascii() and first.isdigit()):
        return None
    return int(first) if all(item.marker == f"{number}." for number, item in enumerate(items, int(first))) else None


def image_url(element: Element) -> str:
    return f"data:image/png;base64,{b64encode(element.image).decode()}"


def textless_notice(element: Element) -> str:
    return f"Page {element.page} has no text."
