"""Hebrew and Arabic, from the order in which they are printed into the order in which they are read.

Each phrase is set out afresh from left to right in the room that it had, so later steps need not know of it.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from suchlike.arrays import Floats, Ints
from suchlike.read.characters import NO_SPACE, REAL_SPACE, Characters
from suchlike.read.codes import LEFTWARD, decoded, is_leftward
from suchlike.read.frame import Frame
from suchlike.read.runs import Runs

_LINE_EM = 0.3  # baselines further apart are not one line's
_PHRASE_EM = 0.7  # above a fixed-width space
_SPACE_EM, _MARKED_SPACE_EM = 0.14, 0.22  # the narrowest gap between words
_RULED_EM = 0.03  # and between cells
_OPENING, _CLOSING = "([{«‹", ")]}»›"
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "9", "AN": "9", "CS": ".", "ES": "-", "ET": "%", "WS": " "}
# What keeps its direction within leftward text: Latin words with all between them, and numbers (UAX 9, W4 to N1).
_RIGHTWARD = re.compile(r"(?:9[9.%-]*)?L(?:[^R(]*[L9]%?|[^R(]*\([^R(]*\()*|(?:(?<![^ (])-)?\$?9+(?:[.-]9+)*[%$]?")
_LEFTWARD = re.compile(r"R(?:[^L]*R)?")
_LIGATURE = re.compile("ل[اأإآ]|الله")

Glyph = list[int]  # its characters in logical order; none for a space


def in_logical_order(characters: Characters, runs: Runs, frame: Frame, rules: Floats) -> Characters:
    leftward = characters.kind & LEFTWARD != 0
    text = "".join(map(chr, characters.code.tolist()))
    mostly = is_leftward(decoded(characters.code))
    glyphs = _glyphs(characters, text)
    ranks = np.arange(len(text), dtype=np.float64)
    result = Characters._make(column.copy() for column in characters)
    for phrase in _phrases(characters, glyphs, runs, frame, rules):
        members = [each for glyph in phrase for each in glyph]
        if leftward[members].any():
            ordered = _set_out(characters, result, text, phrase, runs.em[characters.run[members[0]]], mostly=mostly)
            ranks[ordered] = min(members) + np.arange(len(ordered)) / len(ordered)
    return result.take(ranks.argsort())


def _glyphs(characters: Characters, text: str) -> list[Glyph]:
    """Letters that share a box or an origin, with the vowel marks over and under them. Each gets the whole box."""
    _, kind, run, _, start, end, baseline = characters
    shared = (run[1:] == run[:-1]) & ((end[1:] == end[:-1]) | (start[1:] == start[:-1]))
    firsts = np.append(0, np.flatnonzero(~shared) + 1)
    glyphs, loose = list[Glyph](), Glyph()
    for first, stop in pairwise([*firsts.tolist(), len(text)]):
        marks = [at for at in range(first, stop) if kind[at] & LEFTWARD and unicodedata.combining(text[at])]
        if not (letters := [at for at in range(first, stop) if at not in marks]):
            loose += marks
            continue
        # PDFium reverses the letters that a Unicode map gives for one glyph, and not always others.
        spelled = "".join(text[at] for at in letters)
        mapped = kind[first] & LEFTWARD and end[first] == end[stop - 1] and not _LIGATURE.fullmatch(spelled)
        if mapped or _LIGATURE.fullmatch(spelled[::-1]):
            letters.reverse()
        glyphs.append(letters + marks)
    end[:] = np.maximum.reduceat(end, firsts).repeat(np.diff(firsts, append=len(text)))
    heads = [glyph[0] for glyph in glyphs]
    x, y = (start + end)[heads] / 2, baseline[heads]
    for mark in loose if glyphs else ():
        glyphs[np.hypot(x - (start[mark] + end[mark]) / 2, y - baseline[mark]).argmin()].append(mark)
    return glyphs


def _phrases(
    characters: Characters, glyphs: list[Glyph], runs: Runs, frame: Frame, rules: Floats
) -> Iterator[list[Glyph]]:
    """Glyphs from left to right, up to a wide gap or a rule."""
    if not glyphs:
        return
    _, _, run, _, start, end, baseline = characters.take(np.array([glyph[0] for glyph in glyphs]))
    cos, sin, em, middle = runs.cos[run], runs.sin[run], runs.em[run], (start + end) / 2
    direction = np.rint(np.arctan2(sin, cos) * 10)
    order = np.lexsort((baseline, direction))
    line = np.zeros(len(order), np.intp)
    line[order[1:]] = (
        (np.diff(baseline[order]) > _LINE_EM * em[order[1:]]) | (np.diff(direction[order]) != 0)
    ).cumsum()
    order = np.lexsort((start, line))
    left, right = order[:-1], order[1:]
    gap = (start[right] - end[left]) / em[right]
    parted = (line[left] != line[right]) | (gap > _PHRASE_EM)
    x, y = frame.points(middle * cos - baseline * sin, middle * sin + baseline * cos)
    for at in np.flatnonzero(~parted & (gap > _RULED_EM)).tolist() if len(rules) else ():
        one, other = left[at], right[at]
        between = (rules[:, 0] > x[one]) & (rules[:, 2] < x[other])
        parted[at] = (between & (rules[:, 1] < y[one] - em[one] / 2) & (rules[:, 3] >= y[one])).any()
    for part in np.split(order, np.flatnonzero(parted) + 1):
        yield [glyphs[each] for each in part.tolist()]


def _set_out(given: Characters, result: Characters, text: str, phrase: list[Glyph], em: float, *, mostly: bool) -> Ints:
    """Move a phrase's characters to their new places in `result`, and return them in logical order."""
    glyphs, widths = _with_spaces(given, phrase, em)
    order = _logical("".join(_class(text[glyph[0]]) if glyph else " " for glyph in glyphs), mostly=mostly)
    x, space = given.start[phrase[0][0]], REAL_SPACE
    spelled = "".join(text[glyphs[at][0]] if glyphs[at] else " " for at in order)
    for place, at in enumerate(order):
        for each in glyphs[at]:
            result.start[each], result.end[each], result.space[each] = x, x + widths[at], space
            result.run[each], result.baseline[each] = given.run[glyphs[at][0]], given.baseline[glyphs[at][0]]
            space = NO_SPACE
        if not glyphs[at]:
            space = REAL_SPACE
        elif spelled[place] in _OPENING + _CLOSING:
            result.code[glyphs[at][0]] = ord(_facing(spelled, place))
        x += widths[at]
    return np.array([each for at in order for each in glyphs[at]])


def _with_spaces(characters: Characters, phrase: list[Glyph], em: float) -> tuple[list[Glyph], list[float]]:
    glyphs: list[Glyph] = []
    widths = []
    for glyph, following in zip(phrase, [*phrase[1:], []], strict=True):
        start, end = characters.start[glyph[0]], characters.end[glyph[0]]
        gap = characters.start[following[0]] - end if following else 0
        # The box of a glyph with vowel marks may be only that of its ink.
        spaced = gap > em * (_MARKED_SPACE_EM if len(glyph) > 1 else _SPACE_EM)
        glyphs += [glyph, []] if spaced else [glyph]
        widths += [end - start, gap] if spaced else [max(end - start + gap, 0)]
    return glyphs, widths


def _class(character: str) -> str:
    if character in _OPENING + _CLOSING:
        return "("
    return "$" if unicodedata.category(character) == "Sc" else _CLASSES.get(unicodedata.bidirectional(character), "?")


def _logical(classes: str, *, mostly: bool) -> list[int]:
    """A phrase is read from the right if most of its letters are, or most of the page's."""
    order = list(range(len(classes)))
    whole = mostly or classes.count("R") >= classes.count("L")
    for start, stop in [(0, len(classes))] if whole else [found.span() for found in _LEFTWARD.finditer(classes)]:
        for found in _RIGHTWARD.finditer(classes, start, stop):
            order[slice(*found.span())] = order[slice(*found.span())][::-1]
        order[start:stop] = order[start:stop][::-1]
    return order


def _facing(text: str, at: int) -> str:
    """Writers disagree on what a mirrored bracket stands for, so it is turned towards the text that it touches."""
    pair = (_OPENING + _CLOSING).index(text[at]) % len(_OPENING)
    before, after = text[at - 1 : at].strip(), text[at + 1 : at + 2].strip()
    if bool(before) != bool(after):
        return (_CLOSING if before else _OPENING)[pair]
    return (_CLOSING if sum(map(text[:at].count, (_OPENING[pair], _CLOSING[pair]))) % 2 else _OPENING)[pair]
