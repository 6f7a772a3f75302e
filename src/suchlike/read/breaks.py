"""Where one word ends and the next begins. Distances are in ems unless they say otherwise."""

import numpy as np

from suchlike.arrays import Flags, Floats, Ints
from suchlike.read.characters import GUESSED_SPACE, REAL_SPACE, Characters
from suchlike.read.codes import UNSPACED, decoded
from suchlike.read.overprint import SAME_PLACE
from suchlike.read.runs import Runs

_GAP = 0.17  # a thin space is a sixth of an em; kerning stays below it
_GUESSED_GAP = 0.1  # enough where PDFium sees a space too, since it knows the advances under overhanging ink
_STRAY = 0.03  # a space that parts its neighbours by less was printed over them
_UNSPACED_GAP = 1 / 3  # Chinese and Japanese are justified between characters, and set a quarter em off Latin
_KERNING = 0.25  # the deepest overlap between two runs of one word: a kerned pair, or the hook of an f
_BACKWARDS = 0.4  # the same within a run, where both neighbours may overhang
_RAISED = 0.12  # subscripts drop by 0.14 or more; rounding moves a baseline far less
_LINE = 0.6  # superscripts rise by less, and the next line is further away
_WIDEST_TRACKING = 0.6  # letters further apart are more likely a row of one-letter cells
_TRACKED_SHARE = 0.7  # of a letter-spaced word's gaps are open; kerning closes the rest
_FEWEST_LETTERS = 3  # different ones, to show that spaced letters are a word; one more if PDFium sees spaces
_TURNED = 0.98  # the cosine of a change of direction that no word survives
_SHORTEST_CELL = 3  # characters in a run that is more than a glyph or a kerned pair
_FLUSH = 0.02  # runs this close continue one another, as far as rounded widths can show
_COLUMN = 2  # other cells must share an edge before it is taken for a column's


def word_breaks(characters: Characters, runs: Runs) -> tuple[Flags, Flags]:
    """For each pair of neighbours: whether a word ends between them, and whether a space parts them."""
    _, kind, run, space, start, end, baseline = characters
    ems = runs.em[run]
    em = np.maximum(ems[1:], ems[:-1])
    gap = (start[1:] - end[:-1]) / em
    either, space, seam = kind[1:] | kind[:-1], space[1:], run[1:] != run[:-1]
    # The letters of a ligature share one box.
    gap[(end[1:] == end[:-1]) & (gap < 0) & ~seam] = 0

    seams = seam.nonzero()[0]
    one, other = run[seams], run[seams + 1]
    rise = np.abs(baseline[seams + 1] - baseline[seams]) / np.maximum(runs.size[one], runs.size[other])
    turned = runs.cos[one] * runs.cos[other] + runs.sin[one] * runs.sin[other] < _TURNED

    spaced = (gap < -_BACKWARDS) | ((space == REAL_SPACE) & (np.abs(gap) > _STRAY))
    spaced[seams] |= turned | (rise > _LINE) | (gap[seams] < -_KERNING)
    widest = np.where(space == GUESSED_SPACE, _GUESSED_GAP, _GAP)
    widest[either & UNSPACED != 0] = _UNSPACED_GAP
    spaced |= gap > widest + _tracking(characters, gap, spaced | (gap > _WIDEST_TRACKING))

    ends = spaced.copy()
    ends[seams] |= (runs.style[one] != runs.style[other]) | (rise > _RAISED)
    ends[seams] |= _between_cells(characters, runs, seams, ends[seams], np.abs(gap[seams]), spaced[seams])
    return ends, spaced


def _tracking(characters: Characters, gap: Floats, parted: Flags) -> Floats | float:
    """The letter spacing at each pair: the usual gap in a stretch of text whose letters all stand apart."""
    open_ = ~parted & (gap > _GUESSED_GAP / 2)
    if not (open_[1:] & open_[:-1]).any():
        return 0.0
    stretch = parted.cumsum()
    pairs, opened = np.bincount(stretch, ~parted), np.bincount(stretch, open_)
    tracking = np.zeros(len(pairs))
    for one in np.flatnonzero((opened >= 2) & (opened >= _TRACKED_SHARE * pairs)).tolist():
        first, last = stretch.searchsorted([one, one + 1]).tolist()
        first += bool(parted[first])
        if _wordlike(decoded(characters.code[first : last + 1]), bool(characters.space[first + 1 : last + 1].any())):
            gaps = np.sort(gap[first:last][open_[first:last]])
            tracking[one] = gaps[(len(gaps) - 1) // 2]
    # Short words and numbers show too little by themselves, and take after a neighbour with the same gaps.
    usual = np.bincount(stretch, np.where(parted, 0, gap)) / np.maximum(pairs, 1)
    for neighbour in np.roll(tracking, 1), np.roll(tracking, -1):
        tracking = np.where((tracking == 0) & (np.abs(usual - neighbour) < _STRAY), neighbour, tracking)
    return tracking.take(stretch)


def _wordlike(text: str, guessed_spaces: bool) -> bool:
    """Tells a letter-spaced word from a formula, a few initials, or a row of digits or of Y and N."""
    letters = list(filter(str.isalpha, text))
    return len(set(letters)) >= _FEWEST_LETTERS + guessed_spaces and len(letters) >= _TRACKED_SHARE * len(text)


def _between_cells(characters: Characters, runs: Runs, seams: Ints, parted: Flags, gap: Floats, clear: Flags) -> Flags:
    """Which runs touch only by chance: the second begins or ends where cells that stand clear do."""
    if parted.all():
        return parted
    one, other = characters.run[seams], characters.run[seams + 1]
    starts, ends = characters.start[seams + 1], characters.end[np.concatenate((seams[1:], [-1]))]
    closed = np.concatenate((clear[1:], [True])) & (runs.length[other] > 1)
    at_start = _shared(starts, starts[clear])
    cells: Flags = at_start | (closed & _shared(ends, ends[clear & closed]))
    cells &= ~parted & (runs.length[one] >= _SHORTEST_CELL)

    # A writer that cuts words into runs leaves them flush, and a few of its cuts fall in line by chance.
    # So flush runs are cells only if the page has no other such cuts, and no other run crosses that edge.
    flush = ~parted & (gap < _FLUSH)
    if (flush & ~(cells & at_start)).any():
        cells[flush] = False
    elif flush.any():
        cells[flush] = ~_shared(starts[flush], np.delete(characters.start, seams + 1), fewest=1)
    return cells


def _shared(places: Floats, edges: Floats, fewest: int = _COLUMN) -> Flags:
    edges = np.sort(edges)
    return edges.searchsorted(places + SAME_PLACE) - edges.searchsorted(places - SAME_PLACE) >= fewest
