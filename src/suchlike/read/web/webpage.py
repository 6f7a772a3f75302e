"""A web page, read once and set out in whichever way a wrapper needs."""

import re
from dataclasses import replace
from functools import cache, lru_cache, partial
from html import unescape

from selectolax.lexbor import LexborHTMLParser

from suchlike.arrays import Ints
from suchlike.errors import DocumentError
from suchlike.limits import Limits
from suchlike.read.html import hide_by_class, parse, read_html
from suchlike.read.page import Page
from suchlike.read.source import Opened
from suchlike.read.view import View
from suchlike.read.web.attributes import base_address
from suchlike.read.web.choosing import Examples, choose_view
from suchlike.read.web.content import Content
from suchlike.read.web.setting import Setting
from suchlike.read.web.text import squeezed
from suchlike.read.web.typeset import typeset, word_nodes

_TAG = re.compile(rb"<(?:!doctype html|html|body|div|p|table|[uod]l|li|h[1-6]|a|span|br|article|section)[\s/>]", re.I)
_ANY_TAG = re.compile("<[^<>]*>")
_SNIFFED_BYTES = 1 << 20  # scripts and styles before the first element of content are seldom longer
_SETTINGS = 4  # kept at once: as many as learning goes back and forth between
# Elements that print only some of their text, or none, and those that take their place when a page is unfolded.
_FOLDED = {"select": "ul", "datalist": "ul", "optgroup": "ul", "option": "li", "title": "x-title", "template": ""}
_FOLDED_TAG = re.compile(rf"<(/?)({'|'.join(_FOLDED)})((?: [^>]*)?)>")


class WebPage:
    def __init__(self, opened: Opened) -> None:
        data = opened.read()
        # Without its zero bytes, UTF-16 has the same tags.
        marked = data[:_SNIFFED_BYTES].replace(b"\0", b"") if data[:2] in (b"\xff\xfe", b"\xfe\xff") else data
        if data and (b"\0" in marked[:1024] or not _TAG.search(marked, 0, _SNIFFED_BYTES)):
            raise DocumentError(f"{opened.name} is not a PDF or a web page. Check the file, or save it as one first.")
        page = read_html(data, opened.name, opened.file.limits)
        hide_by_class(page, "body [class]")
        self._base = base = base_address(page)
        # These do not refer to `self`, so that a page's memory is freed without waiting for the garbage collector.
        content = cache(partial(_content, page, opened.name, opened.file.limits))
        settings = lru_cache(_SETTINGS)(lambda view: Setting(content(view.revealed, view.unfolded), view))

        def setting(view: View) -> Setting:
            return settings(replace(view, attributes=(), joins=(), echoes=(), base=""))

        self._setting = setting
        self._all_text = cache(lambda: squeezed(unescape(_ANY_TAG.sub("", page.html or ""))))
        self._pages = lru_cache(1)(lambda view: typeset(setting(view).lines(view, view.base or base)))
        # A page on which all is hidden waits for its scripts to show it.
        self._hidden = not content(False, False).texts
        if self._hidden and not content(True, False).texts:
            raise DocumentError(f"{opened.name} has no text. If scripts fill it in, save it from a browser first.")

    def pages(self, view: View) -> list[Page]:
        return self._pages(replace(view, revealed=view.revealed or self._hidden))

    def word_nodes(self, view: View) -> list[Ints]:
        """For each word of each of `pages`, the number of the node at which its line starts."""
        view = replace(view, revealed=view.revealed or self._hidden)
        return word_nodes(self._setting(view).lines(view, view.base or self._base))

    def view_for(self, examples: Examples) -> View:
        """The view in which each typed value is one stretch of text."""
        return choose_view(self._setting, self._base, examples, self._all_text)


def _content(page: LexborHTMLParser, name: str, limits: Limits, revealed: bool, unfolded: bool) -> Content:
    if unfolded:
        page = parse(_FOLDED_TAG.sub(_unfolded, page.html or ""), name, limits)
    return Content(page.body or page.css("html")[0], revealed=revealed, unfolded=unfolded)


def _unfolded(tag: re.Match[str]) -> str:
    closing, name, attributes = tag.groups()
    return f"<{closing}{_FOLDED[name]}{attributes}>" if _FOLDED[name] else ""
