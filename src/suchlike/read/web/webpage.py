"""A web page, read once and set out with whichever attributes a wrapper needs."""

import re
from collections.abc import Sequence
from operator import attrgetter

from suchlike.errors import DocumentError
from suchlike.read.html import hide_by_class, read_html
from suchlike.read.page import Page
from suchlike.read.source import Opened
from suchlike.read.view import View
from suchlike.read.web.attributes import attribute_lines, attributes_holding, base_address
from suchlike.read.web.content import Content
from suchlike.read.web.joins import Text, joined
from suchlike.read.web.lines import find_lines
from suchlike.read.web.roles import Roles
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
        self._content, self._base, self._roles = content, base_address(page), Roles(content)
        self._lines = find_lines(content, self._roles)

    def pages(self, view: View) -> list[Page]:
        values = attribute_lines(self._content, self._roles, self._base, view.attributes)
        return typeset(sorted([*joined(self._lines, view.joins), *values], key=attrgetter("node")))

    def view_for(self, values: Sequence[str]) -> View:
        """A value that is printed is taken to be the printed one, even if an attribute has it too."""
        text = Text(self._lines)
        unprinted = [value for value in values if value not in text]
        joins = {join for value in values for join in text.joins(value)}
        return View(attributes_holding(self._content, self._base, unprinted), tuple(sorted(joins)))
