"""A web page, read once and set out with whichever attributes a wrapper needs."""

import re
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from suchlike.errors import DocumentError
from suchlike.read.html import hide_by_class, read_html
from suchlike.read.page import Page
from suchlike.read.source import Opened
from suchlike.read.view import View
from suchlike.read.web.attributes import attribute_lines, attributes_holding, base_address
from suchlike.read.web.content import Content
from suchlike.read.web.joins import Text, joined
from suchlike.read.web.lines import Line, find_lines
from suchlike.read.web.roles import Roles
from suchlike.read.web.typeset import typeset

_TAG = re.compile(rb"<(?:!doctype html|html|body|div|p|table|[uod]l|li|h[1-6]|a|span|br|article|section)[\s/>]", re.I)
_SNIFFED_BYTES = 1 << 20  # scripts and styles before the first element of content are seldom longer


class _Setting(NamedTuple):
    content: Content
    roles: Roles
    lines: list[Line]


class WebPage:
    def __init__(self, opened: Opened) -> None:
        data = opened.read()
        # Without its zero bytes, UTF-16 has the same tags.
        marked = data[:_SNIFFED_BYTES].replace(b"\0", b"") if data[:2] in (b"\xff\xfe", b"\xfe\xff") else data
        if data and (b"\0" in marked[:1024] or not _TAG.search(marked, 0, _SNIFFED_BYTES)):
            raise DocumentError(f"{opened.name} is not a PDF or a web page. Check the file, or save it as one first.")
        page = read_html(data, opened.name)
        hide_by_class(page, "body [class]")
        self._body, self._base = page.body or page.css("html")[0], base_address(page)
        self._settings: dict[bool, _Setting] = {}
        if not self._setting(revealed=False).content.texts:
            raise DocumentError(f"{opened.name} has no text. If scripts fill it in, save it from a browser first.")

    def _setting(self, *, revealed: bool) -> _Setting:
        if revealed not in self._settings:
            content = Content(self._body, revealed=revealed)
            self._settings[revealed] = _Setting(content, roles := Roles(content), find_lines(content, roles))
        return self._settings[revealed]

    def pages(self, view: View) -> list[Page]:
        content, roles, lines = self._setting(revealed=view.revealed)
        values = attribute_lines(content, roles, self._base, view.attributes)
        return typeset(sorted([*joined(lines, view.joins), *values], key=attrgetter("node")))

    def view_for(self, values: Sequence[str]) -> View:
        """A value that is printed is taken to be the printed one, even if an attribute or a hidden panel has it too."""
        view, lacking = self._view_for(values, revealed=False)
        if lacking and (opened := self._view_for(values, revealed=True))[1] < lacking:
            return opened[0]
        return view

    def _view_for(self, values: Sequence[str], *, revealed: bool) -> tuple[View, int]:
        """Also counts the values that it does not show."""
        content, _, lines = self._setting(revealed=revealed)
        text = Text(lines)
        unprinted = [value for value in values if value not in text]
        joins = {join for value in values for join in text.joins(value)}
        lacking = sum(not attributes_holding(content, self._base, [value]) for value in unprinted)
        return View(attributes_holding(content, self._base, unprinted), tuple(sorted(joins)), revealed), lacking
