"""A web page, read once and set out with whichever attributes a wrapper needs."""

import re
from collections.abc import Iterable, Sequence

from suchlike.errors import DocumentError
from suchlike.read.html import hide_by_class, read_html
from suchlike.read.page import Page
from suchlike.read.source import Opened
from suchlike.read.web.attributes import attributes_holding, base_address, shown_values
from suchlike.read.web.content import Content
from suchlike.read.web.lines import find_lines
from suchlike.read.web.roles import find_roles
from suchlike.read.web.typeset import typeset

_TAG = re.compile(rb"<(?:!doctype html|html|body|div|p|table|[uod]l|li|h[1-6]|a|span|br|article|section)[\s/>]", re.I)
_SNIFFED_BYTES = 1 << 20  # scripts and styles before the first element of content are seldom longer


class WebPage:
    def __init__(self, opened: Opened) -> None:
        data = opened.read()
        # Without its zero bytes, UTF-16 has the same tags.
        marked = data[:_SNIFFED_BYTES].replace(b"\0", b"") if data[:2] in (b"\xff\xfe", b"\xfe\xff") else data
        if data and (b"\0" in marked[:1024] or not _TAG.search(marked, 0, _SNIFFED_BYTES)):
            raise DocumentError(f"{opened.name} is not a PDF or a web page. Check the file, or save it as one first.")
        page = read_html(data, opened.name)
        hide_by_class(page, "body [class]")
        if page.body is None or not (content := Content(page.body)).texts:
            raise DocumentError(f"{opened.name} has no text. If scripts fill it in, save it from a browser first.")
        self._content, self._base, self._roles = content, base_address(page), find_roles(content)

    def pages(self, attributes: Sequence[str] = ()) -> list[Page]:
        return typeset(find_lines(self._content, self._roles, shown_values(self._content, self._base, attributes)))

    def attributes_holding(self, values: Iterable[str]) -> list[str]:
        return attributes_holding(self._content, self._base, values)
