"""A page's printed characters as arrays, each measured along the direction in which it is written."""

from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as raw

from suchlike.arrays import Flags, Floats, Ints, changes
from suchlike.read import native
from suchlike.read.codes import BLANK, LEFTWARD, UNKNOWN, UNSEEN, kinds_of, read_codes
from suchlike.read.objects import Objects
from suchlike.read.runs import Runs, read_runs

NO_SPACE, GUESSED_SPACE, REAL_SPACE = range(3)
_FARTHEST = 2**24  # points, beyond which PDFium's floats cannot tell one from the next: only damage reaches so far


class Characters(NamedTuple):
    """Spaces are left out. Distances are points in user space, turned so that the writing runs to the right."""

    code: Ints
    kind: Ints  # flags from `codes`
    run: Ints
    space: Ints  # what stands before the character: no space, one that PDFium guessed, or a real one
    start: Floats
    end: Floats
    baseline: Floats  # grows upwards

    def take(self, which: Ints | Flags) -> "Characters":
        return Characters._make(column[which] for column in self)

    def without(self, dropped: Flags) -> "Characters":
        """What is dropped leaves a space behind."""
        self.space[1:][dropped[:-1]] = REAL_SPACE
        return self.take(~dropped)


class Text(NamedTuple):
    characters: Characters
    runs: Runs  # that drew them
    unmapped: bool  # whether a font does not say what some of them are


def read_characters(
    textpage: Any, objects: Objects, visible: tuple[float, float, float, float], meanings: dict[int, str]
) -> Text | None:
    """The characters on the visible page in drawing order, if there are any. `meanings` overrule PDFium's."""
    count = raw.FPDFText_CountChars(textpage)
    if count <= 0:
        return None
    page = native.same(textpage)
    codes = read_codes(textpage, count)
    if meanings:
        codes[list(meanings)] = [ord(meaning[0]) for meaning in meanings.values()]
    kinds = kinds_of(codes)
    index = (kinds & (BLANK | UNSEEN) == 0).nonzero()[0]
    boxes = native.outputs("FPDFText_GetLooseCharBox", len(index), page, index.tolist(), fields=4)

    left, top, right, bottom = boxes
    shown = (right >= visible[0]) & (top >= visible[1]) & (left <= visible[2]) & (bottom <= visible[3])
    shown &= (np.abs(boxes) < _FARTHEST).all(axis=0)
    if not shown.all():
        index, boxes = index[shown], boxes[:, shown]
    if not len(index):
        return None

    space, kinds = _spaces(textpage, kinds, index), kinds[index]
    owners = _owners(textpage, index, space != NO_SPACE)
    begins = changes(owners)
    firsts = begins.nonzero()[0]
    runs = read_runs(textpage, objects, owners[firsts], index[firsts], firsts, boxes, kinds)
    run = np.arange(len(firsts)).repeat(runs.length)
    space[firsts[1:][runs.before_space[:-1]]] = REAL_SPACE
    places = _places(textpage, index, boxes, runs, run, begins | (space != NO_SPACE) | (kinds & LEFTWARD != 0))
    characters = Characters(codes[index], kinds, run, space, *places)
    # A font that has no map at all shows it in any one of its characters.
    asked = [*dict(zip(runs.font.tolist(), index[firsts].tolist(), strict=True)).values()]
    asked += (codes == UNKNOWN).nonzero()[0].tolist()
    unmapped = 1 in native.integers("FPDFText_HasUnicodeMapError", len(asked), page, asked).tolist()
    return Text(_as_drawn(_spelled_out(characters, index, meanings) if meanings else characters, runs), runs, unmapped)


def _spelled_out(characters: Characters, index: Ints, meanings: dict[int, str]) -> Characters:
    """The letters of a ligature, each with its box."""
    rests = [meanings.get(each, "")[1:] for each in index.tolist()]
    glyph = np.arange(len(rests)).repeat([len(rest) + 1 for rest in rests])
    spelled, later = characters.take(glyph), ~changes(glyph)
    spelled.code[later], spelled.space[later] = list(map(ord, "".join(rests))), NO_SPACE
    return spelled


def _spaces(textpage: Any, kinds: Ints, index: Ints) -> Ints:
    blanks = (kinds & BLANK != 0).nonzero()[0]
    guessed = native.integers("FPDFText_IsGenerated", len(blanks), native.same(textpage), blanks.tolist())
    following = index.searchsorted(blanks)
    space = np.zeros(len(index) + 1, np.int8)
    space[following] = GUESSED_SPACE
    space[following[guessed == 0]] = REAL_SPACE
    return space[:-1]


def _owners(textpage: Any, index: Ints, spaced: Flags) -> Ints:
    """Each character's text object. Those between two of the same object need not be asked about."""

    def ask(which: Ints) -> Ints:
        return native.addresses("FPDFText_GetTextObject", len(which), native.same(textpage), index[which].tolist())

    begins = spaced.copy()
    begins[0] = True
    firsts = begins.nonzero()[0]
    lasts = np.concatenate((firsts[1:], [len(index)])) - 1
    leading = ask(firsts)
    mixed = np.concatenate((leading[1:] != leading[:-1], [True])) & (lasts > firsts)
    mixed[mixed] = ask(lasts[mixed]) != leading[mixed]
    owners = leading.repeat(lasts - firsts + 1)
    if np.count_nonzero(mixed):
        unknown = (mixed.repeat(lasts - firsts + 1) & ~begins).nonzero()[0]
        owners[unknown] = ask(unknown)
    return owners


def _places(
    textpage: Any, index: Ints, boxes: Floats, runs: Runs, run: Ints, leading: Flags
) -> tuple[Floats, Floats, Floats]:
    """Start, end and baseline.

    A loose box is the glyph's advance, widened by any ink that overhangs. The origin is exact but costs
    another call, so it is asked for where a word may begin, and where the box is askew.
    """
    left, top, right, bottom = boxes
    if (runs.cos == 1).all():
        start, end = left.copy(), right.copy()
    else:
        cos, sin = runs.cos[run], runs.sin[run]
        one, other = left * cos + bottom * sin, right * cos + top * sin
        start, end = np.minimum(one, other), np.maximum(one, other)
    baseline = runs.baseline[run]

    if np.count_nonzero(runs.downward):
        # The boxes of a font for level lines are taller than the em, and so overlap down a vertical one.
        excess = np.maximum(end - start - runs.size[run], 0) / 2 * runs.downward[run]
        start, end = start + excess, end - excess

    askew = runs.askew[run]
    asked = ((leading | askew) & ~runs.downward[run]).nonzero()[0]
    page, their = native.same(textpage), run[asked]
    x, y = native.outputs("FPDFText_GetCharOrigin", len(asked), page, index[asked].tolist(), dtype=np.float64, each=2)
    start[asked] = x * runs.cos[their] + y * runs.sin[their]

    if np.count_nonzero(askew):
        # The box round a turned or slanted glyph shares its centre, which lies half an advance along.
        their = run[askew]
        cos, sin = runs.cos[their], runs.sin[their]
        x, y = (left + right)[askew] / 2, (top + bottom)[askew] / 2
        centre = x * cos + y * sin - runs.slant[their] * (y * cos - x * sin - baseline[askew])
        end[askew] = np.maximum(2 * centre - start[askew], start[askew])
    return start, end, baseline


def _as_drawn(characters: Characters, runs: Runs) -> Characters:
    """Undo PDFium's sorting of each line by x, which shuffles cells that overlap into each other."""
    if (runs.order[1:] >= runs.order[:-1]).all() or (characters.kind & LEFTWARD).any():
        return characters
    order = runs.order[characters.run].argsort(kind="stable")
    drawn = characters.take(order)
    moved = np.flatnonzero(order[1:] != order[:-1] + 1)
    drawn.space[moved + 1] = np.where(runs.before_space[drawn.run[moved]], REAL_SPACE, GUESSED_SPACE)
    return drawn
