"""Records of any shape, from signatures: some kind of item opens each, and the same slots follow it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import pairwise
from statistics import fmean, median

from suchlike.records.proposing.item import Item
from suchlike.records.proposing.repeats import Repeats, sort_of
from suchlike.records.proposing.scan import Scan

_OPENERS = 40  # the commonest kinds of item that are tried as the start of a record
_USUAL = 0.5  # share of the records that have a part which is not optional
_WIDER = 1.15  # times another space between lines, for one to be seen as wider
_SET_OFF = 0.5  # worth of records that white space parts, beside the same cycle entered at another line


def cards(scan: Scan) -> list[tuple[float, Repeats]]:
    """Each way to cut the text into records, with its worth."""
    found = []
    for openers in _openers(scan):
        rough = Repeats(scan, _cut(scan, openers), _slot)
        repeats = Repeats(scan, [_trimmed(rough, unit) for unit in rough.units], _slot)
        if median(sum(repeats.share(item) >= _USUAL for item in unit) for unit in repeats.units) >= 2:
            found.append((repeats.promise * (1 + _SET_OFF * _set_off(repeats)), repeats))
    return found


def _slot(item: Item) -> Hashable:
    return item.slot


def _openers(scan: Scan) -> Iterator[list[int]]:
    """Sets of places in the scan's values. Where all lines are set alike, type or the space above tells the first."""
    kinds: dict[Hashable, list[int]] = defaultdict(list)
    spaces, graph = scan.space_above, scan.graph
    for at, (before, item) in enumerate(pairwise([None, *scan.values])):
        line = scan.line(item)
        if before is None or scan.line(before) != line:
            kinds[item.slot].append(at)
            kinds[item.slot, sort_of(item)].append(at)
            kinds[item.slot, "words", graph.labels[graph.words.text[item.first]]].append(at)
            if line + 1 < len(spaces) and spaces[line] > _WIDER * spaces[line + 1]:
                kinds[item.slot, "set off"].append(at)
    distinct = dict.fromkeys(tuple(places) for places in kinds.values() if len(places) > 1)
    return map(list, sorted(distinct, key=len, reverse=True)[:_OPENERS])


def _cut(scan: Scan, openers: list[int]) -> list[list[Item]]:
    return [scan.values[start:stop] for start, stop in pairwise([*openers, len(scan.values)])]


def _trimmed(repeats: Repeats, unit: list[Item]) -> list[Item]:
    """Without what stands between the record and the next: a total, a heading, or other text."""
    scan = repeats.scan
    end = max((at for at, item in enumerate(unit) if repeats.share(item) >= _USUAL), default=0) + 1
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
        later = [item for item in rest if scan.line(item) != scan.line(first) and repeats.share(item) >= _USUAL]
        inner = max((scan.space_above[scan.line(item)] for item in later), default=0)
        opening = scan.space_above[scan.line(first)]
        leads = all(scan.prominence(item) <= scan.prominence(first) for item in later)
        votes.append(0.4 * (opening * _WIDER >= inner) + 0.4 * (opening > inner * _WIDER) + 0.2 * leads)
    return fmean(votes)
