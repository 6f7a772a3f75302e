"""A web page's bytes into the tree that a browser would build."""

import re
import warnings
from itertools import accumulate

import numpy as np
from selectolax.lexbor import LexborHTMLParser, LexborNode
from w3lib.encoding import html_body_declared_encoding, html_to_unicode

from suchlike.errors import DocumentError, SuchlikeWarning
from suchlike.limits import DEFAULT_LIMITS, Limits
from suchlike.read.looks import hidden_classes

_STRAY = 0.05  # share of the characters beyond ASCII that may be broken, as where a server cut a text short
# XHTML and XML tools close these in one tag, which would make all the rest of the page their hidden text.
_SELF_CLOSED = re.compile(r"""<(script|iframe|textarea|title|style)((?:\s[^<>]*["'\s])?)/>(?!\s*</\1)""")
_LONG_ASCII = re.compile(rb"([\0-\x7f]{16})[\0-\x7f]+([\0-\x7f]{16})")
_CELL = re.compile("<[tT][dhDH][ >]")
_NEVER_NESTED = "a|area|base|br|col|dd|dt|embed|hr|img|input|li|link|meta|option|p|param|source|t[rdh]|wbr"
_TAG = re.compile(rf"<(/?)(?!(?:{_NEVER_NESTED})\b)[a-z](?![^<>]*/>)", re.IGNORECASE)


def outermost_tables(data: bytes, name: str, limits: Limits = DEFAULT_LIMITS) -> list[LexborNode]:
    page = read_html(data, name, limits)
    tops = page.css("table:not(table table)")
    # A script may show the rows or panels that a style sheet hides, but sort keys stay hidden.
    if tops:
        hide_by_class(page, "table span[class]")
    return tops


def hide_by_class(page: LexborHTMLParser, selector: str) -> None:
    """Mark as hidden those of some elements that the page's own style sheets hide."""
    if hidden := hidden_classes(page):
        for element in page.css(selector):
            if not hidden.isdisjoint(element.attrs.sget("class").split()):
                element.attrs["hidden"] = "hidden"


def read_html(data: bytes, name: str, limits: Limits = DEFAULT_LIMITS) -> LexborHTMLParser:
    if not data:
        raise DocumentError(f"{name} is empty. Fetch or save it again.")
    limits.check("tags", tags := data.count(b"<"), f"{name} has about {tags:,} tags")
    undeclared = not data.isascii() and html_body_declared_encoding(data) is None
    encoding, text = html_to_unicode(f"charset={_guessed_encoding(data)}" if undeclared else None, data)
    if not encoding.startswith("utf") and _is_utf8(data):
        encoding, text = "utf-8", data.decode(errors="replace")
    if "\0" in text[:1024] and not text.lstrip().startswith("<"):
        raise DocumentError(f"{name} is not a web page. Check the file, or save it as HTML first.")
    if "\ufffd" in text and "\ufffd".encode() not in data:
        warnings.warn(f"{name} is not all valid {encoding}: some characters are lost.", SuchlikeWarning, stacklevel=2)
    elif undeclared and not encoding.startswith("utf"):
        warnings.warn(f"{name} declares no encoding, and was read as {encoding}.", SuchlikeWarning, stacklevel=2)
    return parse(_SELF_CLOSED.sub(r"<\1\2></\1>", text), name, limits)


def _guessed_encoding(data: bytes) -> str:
    """The guess is slow, and rests on the bytes beyond ASCII and their neighbours, so it is shown only those."""
    return "utf-8" if _is_utf8(data) else html_to_unicode(None, _LONG_ASCII.sub(rb"\1\2", data))[0]


def _is_utf8(data: bytes) -> bool:
    """Scripts often save a page as UTF-8 and leave its declaration. Other encodings are not valid UTF-8 by chance."""
    text = data.decode(errors="replace")
    beyond = len(text) - np.count_nonzero(np.frombuffer(data, np.uint8) < 0x80)
    return bool(text.count("\ufffd") < _STRAY * beyond)


def parse(text: str, name: str, limits: Limits = DEFAULT_LIMITS) -> LexborHTMLParser:
    """For many tags the standard's parser searches all open elements up to the nearest cell, so depth is checked."""
    for stretch in _CELL.split(text) if text.count("<") > limits.nesting else ():
        if len(stretch) > limits.nesting and stretch.count("<") > limits.nesting:
            depths = accumulate(_TAG.findall(stretch), lambda depth, end: max(depth + (-1 if end else 1), 0), initial=0)
            limits.check("nesting", depth := max(depths), f"{name} nests elements {depth:,} deep")
    return LexborHTMLParser(text)
