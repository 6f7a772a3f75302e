"""The view that suits some examples, decided a step at a time: each step moves the lines that the next looks at."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import ceil
from typing import NamedTuple

from suchlike.read.view import View
from suchlike.read.web.attributes import Holder
from suchlike.read.web.joins import joins_for
from suchlike.read.web.piecing import Piecing
from suchlike.read.web.setting import Setting
from suchlike.read.web.sources import Source, Sources
from suchlike.read.web.text import Span, squeezed

Examples = Sequence[Sequence[str]]
_HIDDEN = 1.5  # how much cheaper the values' sources must become for more hidden text to be shown


class _Found(NamedTuple):
    view: View
    setting: Setting
    cost: float
    sources: list[Source]

    @property
    def spans(self) -> list[Span]:
        return [each.what for each in self.sources if isinstance(each.what, Span)]


def choose_view(setting_for: Callable[[View], Setting], base: str, examples: Examples) -> View:
    @cache
    def find(view: View) -> _Found:
        setting = setting_for(view)
        costs, sources = zip(*map(Sources(setting, base).of, examples), strict=True)
        return _Found(view, setting, sum(costs), [source for each in sources for source in each])

    found = find(View())
    for view in (View(revealed=True), View(revealed=True, unfolded=True)):
        plain = len(found.sources) == sum(map(len, examples)) and all(each.cost < _HIDDEN for each in found.sources)
        if not plain and find(view).cost < found.cost - _HIDDEN:
            found = find(view)
    typed = {squeezed(value).rstrip(":") for values in examples for value in values}
    found = find(replace(found.view, listed=tuple(sorted(set(_listed(found, typed))))))
    found = find(replace(found.view, parted=tuple(sorted(set(_parted(found, typed))))))
    return _completed(find(_pieced(found)), len(examples))


def _listed(found: _Found, typed: set[str]) -> Iterator[int]:
    """What is typed is no label, even if it recurs as one does: the times in each day's programme, say."""
    content, labelled = found.setting.content, found.setting.roles.labelled
    for span in found.spans:
        node = found.setting.text.lines[span.first].node
        while node := content.parents[node]:
            if node in labelled and squeezed(content.opening(node)).rstrip(":") in typed:
                yield labelled[node]


def _parted(found: _Found, typed: set[str]) -> Iterator[int]:
    """The inline elements that hold exactly a value which is only part of its line."""
    content, markup, lines = found.setting.content, found.setting.roles.markup, found.setting.text.lines
    for span in found.spans:
        if not (span.opens and span.closes):
            start = content.parents[lines[span.first].node]
            stop = lines[span.last + 1].node if span.last + 1 < len(lines) else len(content.tags)
            inside = (node for node in range(start, stop) if node in markup)
            yield from (markup[node] for node in inside if squeezed(content.text(node)) in typed)


def _pieced(found: _Found) -> View:
    piecings = [each.what for each in found.sources if isinstance(each.what, Piecing)]
    asides = {kind for each in piecings for kind in each.asides}
    splices = {splice for each in piecings for splice in each.splices}
    return replace(found.view, asides=tuple(sorted(asides)), splices=tuple(sorted(splices)))


def _completed(found: _Found, examples: int) -> View:
    lines = found.setting.text.lines
    holders = [each.what for each in found.sources if isinstance(each.what, Holder)]
    shared = [each.what for each in found.sources if each.shared and isinstance(each.what, Span)]
    echoes = Counter(lines[span.first].role.path for span in shared)
    return replace(
        found.view,
        attributes=tuple(sorted({each.attribute for each in holders})),
        joins=joins_for(lines, (Counter(found.spans) - Counter(shared)).keys()),
        echoes=tuple(sorted(role for role, count in echoes.items() for _ in range(ceil(count / examples)))),
        base=max((each.base for each in holders), default=""),
    )
