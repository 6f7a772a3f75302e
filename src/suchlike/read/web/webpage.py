"""A web page, read once and set out in whichever way a wrapper needs."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from suchlike.errors import DocumentError
from suchlike.read.html import hide_by_class, parse, read_html
from suchlike.read.page import Page
from suchlike.read.source import Opened
from suchlike.read.view import View
from suchlike.read.web.attributes import Holder, base_address
from suchlike.read.web.content import Content
from suchlike.read.web.joins import joins_for
from suchlike.read.web.piecing import Piecing
from suchlike.read.web.setting import Setting
from suchlike.read.web.sources import Source, Sources
from suchlike.read.web.text import Span, squeezed
from suchlike.read.web.typeset import typeset

_TAG = re.compile(rb"<(?:!doctype html|html|body|div|p|table|[uod]l|li|h[1-6]|a|span|br|article|section)[\s/>]", re.I)
_SNIFFED_BYTES = 1 << 20  # scripts and styles before the first element of content are seldom longer
# Elements that print only some of their text, or none, and those that take their place when a page is unfolded.
_FOLDED = {"select": "ul", "datalist": "ul", "optgroup": "ul", "option": "li", "title": "x-title", "template": ""}
_FOLDED_TAG = re.compile(rf"<(/?)({'|'.join(_FOLDED)})((?: [^>]*)?)>")
_HIDDEN = 1.5  # how much cheaper a value's source must be, on average, for more hidden text to be shown

Examples = Sequence[Sequence[str]]


class WebPage:
    def __init__(self, opened: Opened) -> None:
        data = opened.read()
        # Without its zero bytes, UTF-16 has the same tags.
        marked = data[:_SNIFFED_BYTES].replace(b"\0", b"") if data[:2] in (b"\xff\xfe", b"\xfe\xff") else data
        if data and (b"\0" in marked[:1024] or not _TAG.search(marked, 0, _SNIFFED_BYTES)):
            raise DocumentError(f"{opened.name} is not a PDF or a web page. Check the file, or save it as one first.")
        self._name, self._page = opened.name, read_html(data, opened.name)
        hide_by_class(self._page, "body [class]")
        self._base = base_address(self._page)
        self._contents, self._settings = cache(self._content), lru_cache(maxsize=4)(self._set)
        if not self._contents(False, False).texts and not self._contents(True, False).texts:
            raise DocumentError(f"{opened.name} has no text. If scripts fill it in, save it from a browser first.")

    def _content(self, revealed: bool, unfolded: bool) -> Content:
        page = parse(_FOLDED_TAG.sub(_unfolded, self._page.html or ""), self._name) if unfolded else self._page
        return Content(page.body or page.css("html")[0], revealed=revealed, unfolded=unfolded)

    def _set(self, view: View) -> Setting:
        return Setting(self._contents(view.revealed, view.unfolded), view)

    def _setting(self, view: View) -> Setting:
        return self._settings(replace(view, attributes=(), joins=(), echoes=(), base=""))

    def pages(self, view: View) -> list[Page]:
        """A page on which all is hidden is one that waits for its scripts to show it."""
        if not self._contents(view.revealed, view.unfolded).texts:
            view = replace(view, revealed=True)
        return typeset(self._setting(view).lines(view, view.base or self._base))

    def view_for(self, examples: Examples) -> View:
        view, (cost, sources) = View(), self._sources(View(), examples)
        for other in (View(revealed=True), View(revealed=True, unfolded=True)):
            if any(each.cost > _HIDDEN for each in sources) or len(sources) < sum(map(len, examples)):
                other_cost, other_sources = self._sources(other, examples)
                if other_cost < cost - _HIDDEN:
                    view, cost, sources = other, other_cost, other_sources
        if parted := self._parted(view, sources, examples):
            view = replace(view, parted=parted)
            _, sources = self._sources(view, examples)
        if piecings := [each.what for each in sources if isinstance(each.what, Piecing)]:
            asides = tuple(sorted({kind for each in piecings for kind in each.asides}))
            view = replace(view, asides=asides, splices=tuple(sorted({s for each in piecings for s in each.splices})))
            _, sources = self._sources(view, examples)
        return self._completed(view, sources, len(examples))

    def _sources(self, view: View, examples: Examples) -> tuple[float, list[Source]]:
        found = list(map(Sources(self._setting(view), self._base).of, examples))
        return sum(cost for cost, _ in found), [source for _, sources in found for source in sources]

    def _parted(self, view: View, sources: list[Source], examples: Examples) -> tuple[int, ...]:
        """The inline elements that hold exactly a value which is only part of its line."""
        setting, typed = self._setting(view), {squeezed(value) for values in examples for value in values}
        content, lines, parted = setting.content, setting.text.lines, set[int]()
        for span in (each.what for each in sources):
            if isinstance(span, Span) and not (span.opens and span.closes):
                start = content.blocks[lines[span.first].node]
                stop = lines[span.last + 1].node if span.last + 1 < len(lines) else len(content.tags)
                for node in setting.roles.markup.keys() & range(start, stop):
                    if squeezed(content.text(node)) in typed:
                        parted.add(setting.roles.markup[node])
        return tuple(sorted(parted))

    def _completed(self, view: View, sources: list[Source], examples: int) -> View:
        lines = self._setting(view).text.lines
        holders = [each.what for each in sources if isinstance(each.what, Holder)]
        spans = [(each.what, each.shared) for each in sources if isinstance(each.what, Span)]
        shared = Counter(lines[span.first].role.path for span, shared in spans if shared)
        return replace(
            view,
            attributes=tuple(sorted({each.attribute for each in holders})),
            joins=joins_for(lines, (span for span, shared in spans if not shared)),
            echoes=tuple(sorted(role for role, count in shared.items() for _ in range(-(-count // examples)))),
            base=max((each.base for each in holders), default=""),
        )


def _unfolded(tag: re.Match[str]) -> str:
    closing, name, attributes = tag.groups()
    return f"<{closing}{_FOLDED[name]}{attributes}>" if _FOLDED[name] else ""
