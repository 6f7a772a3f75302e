"""A web page's content as lines, in the way that a view asks for."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter
from unicodedata import normalize

from suchlike.read.view import View
from suchlike.read.web.attributes import attribute_lines
from suchlike.read.web.content import Content
from suchlike.read.web.joins import joined
from suchlike.read.web.lines import Line, Phrase, find_lines
from suchlike.read.web.piecing import Pieces
from suchlike.read.web.roles import Roles
from suchlike.read.web.text import Text


class Setting:
    """Its roles and first lines do not depend on a view's attributes, joins, echoes or base."""

    def __init__(self, content: Content, view: View) -> None:
        self.content, self.roles = content, Roles(content, view)
        self._texts, self._asides = content.texts, list[Line]()
        if view.asides or view.splices:
            self._piece(view)
        self._lines = find_lines(content, self.roles, self._texts, view.listed)

    def _piece(self, view: View) -> None:
        separators = {(head, tail): separator for head, tail, separator in view.splices}
        self._texts, last, before = {}, 0, 0
        for node, text in self.content.texts.items():
            if (kind := self.roles.kind(node)).path in view.asides:
                self._asides.append(Line(node, self.roles.opened[node], [Phrase(kind, text)]))
                continue
            if separator := separators.get((before, kind.path)):
                # Raised cents are level once a point is before them.
                self._texts[last] += separator + (normalize("NFKC", text) if text.isdigit() else text)
            else:
                self._texts[last := node] = text
            before = kind.path

    @cached_property
    def text(self) -> Text:
        return Text(self._lines)

    @cached_property
    def pieces(self) -> Pieces:
        return Pieces(self.content.texts, self.roles)

    def lines(self, view: View, base: str) -> list[Line]:
        values = attribute_lines(self.content, self.roles, base, view.attributes)
        lines = [*joined(self._lines, view.joins), *self._echoes(Counter(view.echoes)), *self._asides, *values]
        return sorted(lines, key=attrgetter("node"))

    def _echoes(self, counts: Counter[int]) -> Iterator[Line]:
        for line in self._lines if counts else ():
            for number in range(counts[line.role.path]):
                yield line._replace(phrases=[Phrase(line.role.then(f"echo {number}"), line.text)])
