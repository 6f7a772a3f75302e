"""What the network sees of each fragment. Distances are in ems, on a logarithmic scale."""

import re

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, distinct, intern, table, tally
from suchlike.attributes.shapes import shapes
from suchlike.attributes.terms import OPENING
from suchlike.layout.survey.fragments import DOWN, UP, Fragments
from suchlike.layout.survey.ink import Ink

_OPENERS = re.compile(
    r"(tab(?:le|elle|leau|la|el|\.)|exhibit|表)|(fig|chart|graph|abb|図)|(sources?|notes?|quelle|注)\b"
    r"|([^\w\s$€£(<>*%+#]$|o$)|(\(?(?:\d{1,2}|[a-z]|[ivx]+)[.)]$|\d+(?:\.\d+){2,}\.?$)|([$€£]$)|([•▪●◦■\uf020-\uf0ff])"
)
_CLOSERS = re.compile(r"(a|an|and|as|at|by|for|from|in|of|on|or|per|the|to|with|&)$|.*(?:(,)|([-/])|(\.))$")
_FARTHEST_EM = 40


def evidence(fragments: Fragments, ink: Ink) -> Floats:
    sides = (column for side in range(4) for column in _toward(fragments, side))
    walls = (column for axis in (0, 1) for column in _drawn(fragments, ink, axis))
    return table(*_wording(fragments), *_setting(fragments), *sides, *walls)


def _log(ems: Floats) -> Floats:
    ems = ems.astype(np.float32, copy=False)
    scaled: Floats = np.copysign(np.log1p(np.minimum(np.abs(ems), _FARTHEST_EM) * 3), ems) / 3
    return scaled


def _near(ems: Floats) -> Floats:
    nearness: Floats = np.maximum(1 - np.abs(ems) * 4, 0)
    return nearness


def _wording(fragments: Fragments) -> list[Floats]:
    words, runs = fragments.sheet.words, fragments.runs
    known: dict[str, int] = {}
    text = intern(fragments.texts, known)
    columns = [shapes(list(known), [each[:OPENING] for each in known])[0][text]]
    for pattern, word in ((_OPENERS, runs.first), (_CLOSERS, runs.last)):
        used = distinct(words.text[word])
        found = (pattern.match(words.vocabulary[each].lower()) for each in used.tolist())
        groups = np.zeros(len(words.vocabulary), np.int8)
        groups[used] = np.array([match.lastindex if match else 0 for match in found])
        columns.append((groups[words.text[word]] == np.arange(1, pattern.groups + 1)[:, None]).T)
    return columns


def _setting(fragments: Fragments) -> list[Floats | Flags]:
    words, runs, page, em = fragments.sheet.words, fragments.runs, fragments.page, fragments.em
    x0, top, x1, bottom = fragments.boxes.T
    width, height = np.array([(each.width, each.height) for each in words.pages], np.float32)[page].T
    looks = np.array([(each.bold, each.italic, each.colour > 0) for each in words.styles], np.float32)
    usual = np.bincount(words.page, words.em) / np.maximum(np.bincount(words.page), 1)
    place = page.astype(np.int64) << 32
    alike = [tally(place + np.rint(x).astype(np.int64)) for x in (x0, x1, (x0 + x1) / 2)]
    alike += [np.bincount(fragments.line)[fragments.line], runs.last - runs.first + 1]

    # Whether the next line's first word would have fitted here tells a wrap from a new cell.
    up, down = (np.where(each < 0, np.arange(len(each)), each) for each in fragments.neighbours[:, [UP, DOWN]].T)
    widest = np.max([x1[each] - x0[each] for each in (up, down, up[up], down[down])], axis=0)
    following = np.diff(words.boxes[runs.first[down], ::2])[:, 0]
    drop = (top[down] - top) / em
    return [
        looks[fragments.style],
        looks[words.style[runs.first], 0] - looks[words.style[runs.last], 0],
        fragments.upright,
        fragments.typed_rule,
        np.log2(em / usual[page]).clip(-1, 1) * 2,
        _log((x1 - x0) / em),
        (x1 - x0) / width,
        *(x / width for x in (x0, x1)),
        *(np.minimum(y / height * 6, 1) for y in (top, height - bottom)),
        _near((x0 + x1 - width) / em / 8),
        *(np.log2(np.minimum(count, 32)) / 4 for count in alike),
        _log((widest - (x1 - x0) - following) / em),
        _log(following / em),
        *(np.tanh((drop - drop[other]) * 4) for other in (up, down)),
    ]


def _toward(fragments: Fragments, side: int) -> list[Floats]:
    other, boxes, em, runs = fragments.neighbours[:, side], fragments.boxes, fragments.em, fragments.runs
    axis, forward, there = side % 2, side > 1, (other >= 0).astype(np.float32)
    gap = (boxes[other, (side + 2) % 4] - boxes[:, side]) / em * (1 if forward else -1)
    low, high = ((boxes[other, edge] - boxes[:, edge]) / em for edge in (1 - axis, 3 - axis))
    drawn = fragments.sheet.words.drawn
    first, last = drawn[runs.first], drawn[runs.last]
    step: Ints = first[other] - last if forward else first - last[other]
    columns = [
        _log(gap),
        gap.clip(0, 1.5),
        _near(low),
        _near(high),
        *([_log(low), _log(high), _near((low + high) / 2)] if axis else [np.tanh(high)]),
        fragments.style[other] == fragments.style,
        np.tanh(np.log2(em[other] / em) * 4),
        fragments.neighbours[other, (side + 2) % 4] == np.arange(len(other)),
        step == 1,
        _log(step / 10),
    ]
    return [there, *(column * there for column in columns)]


def _band(fragments: Fragments, places: Floats, ends: Floats, axis: int) -> list[Floats]:
    """How the text between the same two lines is stacked: in a ruled row, few cells hold several blocks."""
    there = np.isfinite(places)
    walls = np.vstack([np.where(there, places, 0), ends[0, 0]]).astype(np.int64).clip(0, 0x3FFF)
    band = np.unique(fragments.page << 42 | walls[0] << 28 | walls[1] << 14 | walls[2], return_inverse=True)[1]
    sizes, enclosed = np.bincount(band), there.all(axis=0)
    opens = [band[other] != band for other in fragments.neighbours[:, axis::2].T]
    shares = [np.bincount(band, each) / sizes for each in (opens[0], opens[0] & opens[1])]
    return [each[band] * enclosed for each in (np.log2(np.minimum(sizes, 128)) / 5, *shares)]


def _drawn(fragments: Fragments, ink: Ink, axis: int) -> list[Floats]:
    boxes, page, em = fragments.boxes, fragments.page, fragments.em
    along, across = fragments.middles[axis], fragments.middles[1 - axis]
    others = fragments.neighbours[:, axis::2].T.copy()
    edges, flanks = boxes[:, axis::2].T.copy(), boxes[:, 1 - axis :: 2].T.copy()
    beside = np.append(across, -1)[fragments.neighbours[:, 1 - axis :: 2].T.copy()]
    reach = np.where(others >= 0, np.abs(along[others] - along), 0)
    columns = [ink.shades[axis].cover(page, across, along).clip(0, 2) / 2] * axis
    for walls in (ink.lines[axis], ink.shades[axis], ink.art[axis]):
        places, ends = ink.ruled[axis] if walls is ink.lines[axis] else walls.around(page, across, along)
        there = np.isfinite(places)
        columns += [*(1.6 - _log((places - edges) * [[-1], [1]] / em)), *(np.abs(places - along) < reach)]
        if walls is not ink.art[axis]:
            starts, stops = ends
            overhang = _log(np.stack([flanks[0] - starts, stops - flanks[1]]) / em) * there
            columns += [overhang[:, 0].T, overhang[:, 1].T]
            columns.append(there.all(axis=0) & (np.abs(ends[:, 0] - ends[:, 1]).max(axis=0) < 4))
            # Whether the walls beside a fragment run on to its neighbours, as they do within one frame.
            reached = (starts[:, None] < beside) & (stops[:, None] > beside) & there[:, None]
            columns += [*reached.mean(axis=0, dtype=np.float32)]
        if walls is ink.lines[axis]:
            columns += _band(fragments, places, ends, axis)
    columns += [*_log(ink.lines[axis].count(page, across, along, 10 * em) / 3)]
    return columns
