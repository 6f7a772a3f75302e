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
from suchlike.read.web.regrouping import Placed, listed, nested, parted, spaced
from suchlike.read.web.setting import Setting
from suchlike.read.web.sources import Source, Sources
from suchlike.read.web.text import Span, squeezed

Examples = Sequence[Sequence[str]]
_HIDDEN = 1.5  # how much cheaper the values' sources must become for more hidden text to be shown


class _Found(NamedTuple):
    view: View
    setting: Setting
    cost: float
    each: tuple[list[Source], ...]  # for each example

    @property
    def sources(self) -> list[Source]:
        return [source for sources in self.each for source in sources]

    @property
    def spans(self) -> list[Span]:
        return [each.what for each in self.sources if isinstance(each.what, Span)]

    def roles(self, rule: Callable[[Placed], Iterator[int]], examples: Examples) -> tuple[int, ...]:
        placed = (Placed(self.setting, *each) for each in zip(examples, self.each, strict=True))
        return tuple(sorted({role for each in placed for role in rule(each)}))


def choose_view(
    setting_for: Callable[[View], Setting], base: str, examples: Examples, all_text: Callable[[], str]
) -> View:
    """`all_text` gives the page's text, hidden or not, and squeezed."""

    @cache
    def find(view: View) -> _Found:
        setting = setting_for(view)
        costs, sources = zip(*map(Sources(setting, base).of, examples), strict=True)
        return _Found(view, setting, sum(costs), sources)

    found = find(View())
    for view in (View(revealed=True), View(revealed=True, unfolded=True)):
        if _may_be_hidden(found, examples, all_text) and find(view).cost < found.cost - _HIDDEN:
            found = find(view)
    found = find(replace(found.view, nested=found.roles(nested, examples)))
    found = find(replace(found.view, listed=found.roles(listed, examples)))
    found = find(replace(found.view, parted=found.roles(parted, examples)))
    found = find(replace(found.view, spaced=found.roles(spaced, examples)))
    return _completed(find(_pieced(found)), len(examples))


def _may_be_hidden(found: _Found, examples: Examples, all_text: Callable[[], str]) -> bool:
    """Whether a view that shows more could serve better. Each one costs as much as reading the page again."""
    values = [value for example in examples for value in example]
    if len(found.sources) == len(values) and all(each.cost < _HIDDEN for each in found.sources):
        return False
    unshown = (all_text().count(squeezed(value)) > len(found.setting.text.places(value)) for value in values)
    return len(found.spans) < len(values) or any(unshown)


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
