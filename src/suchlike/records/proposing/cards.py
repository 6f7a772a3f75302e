"""Records of any shape, from signatures: some kind of item opens each, and the same slots follow it."""

import operator
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import pairwise
from statistics import fmean, median

import numpy as np

from suchlike.arrays import Floats
from suchlike.records.proposing.item import Item
from suchlike.records.proposing.repeats import MOST_AGAIN, USUAL, Kind, Repeats, sort_of
from suchlike.records.proposing.scan import Scan

_OPENERS = 60  # the commonest kinds of item that are tried as the start of a record
_ENDS = 0.3  # the say of the first and last record in where records start, against that of their spacing
_PAGE_BREAK_EM = 4.0  # a record may run over one, so it yields to a space of several lines
_NEARLY_ALWAYS = 0.8
_WIDER = 1.15  # times another space between lines, for one to be seen as wider
_SET_OFF = 0.6  # share of its worth that a cycle of lines loses if it is entered at the least likely one


def cards(scan: Scan) -> list[Kind]:
    """Each way to cut the text into records."""
    found = []
    for openers in _openers(scan):
        rough = Repeats(scan, _cut(scan, openers), _slot)
        repeats = Repeats(scan, [_trimmed(rough, unit) for unit in rough.units], _slot)
        if _are_records(repeats):
            found.append(Kind(repeats.promise * (1 - _SET_OFF * (1 - _set_off(repeats))), repeats))
    return found


def _are_records(repeats: Repeats) -> bool:
    """Not single values, and not pages or sections, which are themselves runs of records."""
    fields = [repeats.fields(unit) for unit in repeats.units]
    usual = median(sum(repeats.share(item) >= USUAL for item in unit) for unit in fields)
    again = median(sum(repeats.parts[item][1] > 0 for item in unit) for unit in fields)
    return usual >= 2 and again <= MOST_AGAIN


def _slot(item: Item) -> Hashable:
    return item.slot


def _openers(scan: Scan) -> Iterator[list[int]]:
    """Sets of places in the scan's values. Where lines are set alike, wording, neighbours or space tell the first."""
    kinds: dict[Hashable, list[int]] = defaultdict(list)
    spaces, graph = scan.space_above, scan.graph
    shapes = graph.sheet.spellings.shape
    for at, item in enumerate(scan.values):
        line = scan.line(item)
        if at == 0 or scan.line(scan.values[at - 1]) != line:
            kinds[item.slot].append(at)
            kinds[item.slot, sort_of(item)].append(at)
            kinds[item.slot, "ending", int(shapes[graph.words.text[item.stretches[0][1]]])].append(at)
            kinds[tuple(each.slot for each in scan.by_line[line])].append(at)
            kinds[item.slot, "words", graph.labels[graph.words.text[item.first]]].append(at)
            if line + 1 < len(spaces) and spaces[line] > _WIDER * spaces[line + 1]:
                kinds[item.slot, "set off"].append(at)
    distinct = dict.fromkeys(tuple(places) for places in kinds.values() if len(places) > 1)
    common = sorted(distinct, key=len, reverse=True)[:_OPENERS]
    spaced = np.array([spaces[scan.line(item)] for item in scan.values])
    return map(list, dict.fromkeys([*common, *(_at_widest(spaced, places) for places in common)]))


def _at_widest(spaces: Floats, places: tuple[int, ...]) -> tuple[int, ...]:
    """A label deep in a record may count the records best. They start at the widest space before it, if any."""
    moved = []
    for before, place in pairwise([max(2 * places[0] - places[1], 0) - 1, *places]):
        between = spaces[before + 1 : place + 1]
        finite = np.where(np.isfinite(between), between, _PAGE_BREAK_EM)
        widest = finite.argmax()
        moved.append(before + 1 + int(widest) if finite[widest] > _WIDER * finite[-1] else place)
    return tuple(moved) if fmean(map(operator.ne, moved, places)) >= _NEARLY_ALWAYS else places


def _cut(scan: Scan, openers: list[int]) -> list[list[Item]]:
    return [scan.values[start:stop] for start, stop in pairwise([*openers, len(scan.values)])]


def _trimmed(repeats: Repeats, unit: list[Item]) -> list[Item]:
    """Without what stands between the record and the next: a total, a heading, or other text."""
    scan = repeats.scan
    end = max((at for at, item in enumerate(unit) if repeats.share(item) >= USUAL), default=0) + 1
    opening = scan.space_above[scan.line(unit[0])]
    for before, item in pairwise(unit[end - 1 :]):
        if scan.line(item) != scan.line(before):
            apart = scan.space_above[scan.line(item)] * _WIDER > opening
            if apart or scan.says_total(item) or scan.prominence(item) > scan.prominence(unit[0]):
                break
        end += 1
    return unit[:end]


def _set_off(repeats: Repeats) -> float:
    """How far the records open with their widest space and their most prominent text."""
    scan, votes = repeats.scan, []
    for first, *rest in repeats.units:
        later = [item for item in rest if scan.line(item) != scan.line(first) and repeats.share(item) >= USUAL]
        inner = max((scan.space_above[scan.line(item)] for item in later), default=0)
        opening = scan.space_above[scan.line(first)]
        leads = all(scan.prominence(item) <= scan.prominence(first) for item in later)
        stands_out = all(scan.prominence(item) < scan.prominence(first) for item in later)
        votes.append(fmean([opening * _WIDER >= inner, opening > inner * _WIDER or not later, leads, stands_out]))
    return (1 - _ENDS) * fmean(votes) + _ENDS * _ends_whole(repeats)


def _ends_whole(repeats: Repeats) -> float:
    """A cycle entered at the wrong line leaves a record's head before the first unit, and cuts the last one short."""
    values, units = repeats.scan.values, repeats.units
    usual = [{item.slot for item in unit if repeats.share(item) >= USUAL} for unit in units]
    start = values.index(units[0][0])
    headless = start > 0 and values[start - 1].slot in set[Hashable]().union(*usual)
    return fmean([not headless, len(usual[-1]) >= median(map(len, usual))])
