"""Fragments into lines that stop at the gutters."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, changes, tally
from suchlike.layout.lines import PHRASE_GAP_EM, Runs
from suchlike.layout.survey.fragments import RIGHT, UP, Fragments
from suchlike.layout.survey.judge import SAME_BLOCK
from suchlike.layout.survey.survey import Survey
from suchlike.layout.words import Words
from suchlike.outline.element import Look, Span
from suchlike.outline.line import Line
from suchlike.outline.markers import BULLET, LONE_MARKER, LONGEST_MARK
from suchlike.read.codes import is_leftward
from suchlike.read.page import Page, Style

_MARKER_GAP_EM = 4.5  # Word's default tab is 36 points
_PROSE_WORDS = 4  # on both sides of a gap that may be a gutter
_GUTTER_LINES = 3  # fewer line up by chance
_TAB_EM = 0.45  # more than a space, unless a justified line stretches it
_WIDE_EM = 1.5  # more than justification stretches a space
_UNIFORM = 0.9  # share of characters: a footnote mark or a bracket may differ
_UNLIKE = 1.3  # ratio of sizes, as of a title and the date across the page from it
_RAISED_EM = 0.15
_BULLET_POINTS = (1.5, 8.0)  # the width of a drawn bullet
_BULLET_REACH_EM = 2.5
_MOST_BULLETS = 200  # on a page; more are the dots of a chart
_FIXED_WIDTH = re.compile(
    r"courier|consol|mono(?!type)|menlo|monaco|typewriter|(?<!uni)code|^(?:CM|SF)TT|MonL", re.IGNORECASE
)
_PICTORIAL = re.compile("dings|dingbat", re.IGNORECASE)
FIXED_WIDTH_EM = 0.6  # of a character of Courier, and of most fonts like it


def find_lines(
    survey: Survey, free: Flags, piece: Ints, tag: Ints, link: Ints, addresses: list[str]
) -> list[list[Line]]:
    """The lines of the `free` fragments, page by page and from the top.

    `piece` has an item for each fragment. `tag` and `link` have one for each word; `link` indexes `addresses`.
    """
    fragments = survey.fragments
    if not len(chosen := np.flatnonzero(free)):
        return [[] for _ in survey.pages]
    marker = _markers(fragments, chosen)
    parts = Runs(~_continues(fragments, chosen, marker, piece))
    kept = np.flatnonzero(free[fragments.runs.of])
    words, head = fragments.sheet.words.take(kept), chosen[parts.first]
    starts = np.zeros(len(kept), bool)
    starts[kept.searchsorted(fragments.runs.first[head])] = True
    runs = Runs(starts)
    first, last, second = runs.first, runs.last, np.minimum(runs.first + 1, runs.last)

    weight = np.fromiter(map(len, words.vocabulary), np.intp)[words.text].astype(float)
    weight[first[marker[parts.first]]] = 0.01  # a bullet or a number often has a font of its own
    words = _with_plain_bullets(words, first[marker[parts.first]])
    words = _with_full_capitals(words, runs)
    main, uniform = _main_words(words, runs, weight)
    em = words.em[main]
    gap = np.where(starts | ~words.upright, 0, words.boxes[:, 0] - np.roll(words.boxes[:, 2], 1)) / em[runs.of]
    boxes = np.hstack([np.minimum.reduceat(words.boxes[:, :2], first), np.maximum.reduceat(words.boxes[:, 2:], first)])
    upright = words.upright[main]
    boxes[upright, 1::2] = words.boxes[main[upright], 1::2]
    # A footnote's mark is often a fragment of its own, and so not raised above any other word of it.
    lifted = (words.baselines[main][runs.of] - words.baselines > _RAISED_EM * em[runs.of]) & (words.em < em[runs.of])
    rise = np.where(lifted & starts & (weight <= LONGEST_MARK), 1, fragments.rise[kept]) * words.upright
    texts, spans = _spelled(words, runs, gap, rise, link[kept], addresses)
    tabbed, page = gap[second] > _TAB_EM, words.page[first]
    gap[second[marker[parts.first]]] = 0

    widest = chosen[np.lexsort((np.diff(fragments.boxes[chosen, ::2])[:, 0], parts.of))[parts.last]]
    above, wrap = _above(survey, chosen, parts, widest)
    columns = [
        np.array([each.number for each in survey.pages])[page].tolist(),
        *boxes.T.tolist(),
        texts,
        spans,
        list(map(words.styles.__getitem__, words.style[main].tolist())),
    ]
    arrays = [
        uniform,
        upright,
        words.drawn[main] - (main - first),
        last - first + 1,
        words.boxes[first, 2] - words.boxes[first, 0],
        words.boxes[second, 0],
        tabbed,
        np.maximum.reduceat(gap, first) > _WIDE_EM,
        np.concatenate([_bulleted(each, boxes[page == at], em[page == at]) for at, each in enumerate(survey.pages)]),
        tag[kept[main]],
        piece[head],
        *(survey.odds_of(role)[widest] for role in ("heading", "caption", "note", "furniture")),
        wrap,
        np.where(above < 0, -1, above - page.searchsorted(page)),
        np.append(fragments.boxes[:, 0], np.inf)[fragments.neighbours[chosen[parts.last], RIGHT]],
    ]
    lines = list(map(Line, *columns, *(each.tolist() for each in arrays)))
    bounds = page.searchsorted(np.arange(len(survey.pages) + 1)).tolist()
    return [lines[start:stop] for start, stop in pairwise(bounds)]


def is_fixed_width(style: Style) -> bool:
    return bool(_FIXED_WIDTH.search(style.font))


def _markers(fragments: Fragments, chosen: Ints) -> Flags:
    """Which fragments are no more than a bullet or a number."""
    marker = (fragments.runs.first == fragments.runs.last)[chosen]
    texts = [fragments.texts[each] for each in chosen[marker].tolist()]
    pictorial = _pictorial(fragments.sheet.words)[fragments.style[chosen[marker]]].tolist()
    marker[marker] = [
        bool(LONE_MARKER.fullmatch(text)) or (odd and len(text) == 1)
        for text, odd in zip(texts, pictorial, strict=True)
    ]
    return np.asarray(marker)


def _pictorial(words: Words) -> Flags:
    """For each style: whether its font draws pictures in place of letters."""
    return np.array([bool(_PICTORIAL.search(style.font)) for style in words.styles])


def _with_plain_bullets(words: Words, markers: Ints) -> Words:
    """Such a font often maps its bullets to the letters whose places they take."""
    odd = markers[_pictorial(words)[words.style[markers]]].tolist()
    text = words.text.copy()
    text[[each for each in odd if not BULLET.match(words.spell(each) + "x")]] = len(words.vocabulary)
    return replace(words, vocabulary=[*words.vocabulary, "•"], text=text)


def _continues(fragments: Fragments, chosen: Ints, marker: Flags, piece: Ints) -> Flags:
    """Which fragments are on one line with the one before. What is drawn in one go is, unless a gutter parts it."""
    before, runs, drawn = np.roll(chosen, 1), fragments.runs, fragments.sheet.words.drawn
    level = (chosen == before + 1) & ~changes(fragments.line[chosen]) & (piece[chosen] == piece[before])
    em = np.minimum(fragments.em[chosen], fragments.em[before])
    gap = (fragments.boxes[chosen, 0] - fragments.boxes[before, 2]) / em
    in_one_go = drawn[runs.first[chosen]] == drawn[runs.last[before]] + 1
    wordy = (runs.last - runs.first >= _PROSE_WORDS - 1)[chosen]
    edge = (fragments.page[chosen].astype(np.int64) << 32) + np.rint(fragments.boxes[chosen, 0]).astype(np.int64)
    parted = level & wordy & np.roll(wordy, 1) & (gap > _TAB_EM)
    gutter = np.isin(edge, edge[parted][tally(edge[parted]) >= _GUTTER_LINES])
    unlike = (gap > _MARKER_GAP_EM) & (np.maximum(fragments.em[chosen], fragments.em[before]) > _UNLIKE * em)
    near = level & ~gutter & ~unlike & (in_one_go | (gap < PHRASE_GAP_EM))
    leads = marker & ~near
    # Turned text comes a run at a time, and some files draw each word as a run.
    turned = in_one_go & ~(fragments.upright[chosen] | fragments.upright[before]) & ~changes(fragments.page[chosen])
    near |= turned & (np.abs(fragments.boxes[chosen, 0] - fragments.boxes[before, 0]) < _TAB_EM * em)
    return np.asarray(near | (level & np.roll(leads, 1) & (gap < _MARKER_GAP_EM)))


def _with_full_capitals(words: Words, runs: Runs) -> Words:
    """Small capitals that are made by shrinking large ones count as the size of their initials."""
    em, style = words.em, words.style.copy()
    level = np.abs(np.diff(words.baselines)) < _RAISED_EM * em[1:]
    for initial in np.flatnonzero(level & (em[1:] < em[:-1]) & ~(words.spaced | runs.starts)[1:]).tolist():
        if len(words.spell(initial)) == 1 and words.spell(initial).isupper() and words.spell(initial + 1).isupper():
            rest = style[initial : runs.last[runs.of[initial]] + 1]
            rest[rest == words.style[initial + 1]] = style[initial]
    return replace(words, style=style)


def _main_words(words: Words, runs: Runs, weight: Floats) -> tuple[Ints, Flags]:
    """For each line: a word in its commonest style, and whether the others look much the same."""
    _, group = np.unique(runs.of * len(words.styles) + words.style, return_inverse=True)
    main = np.lexsort((np.bincount(group, weight)[group], runs.of))[runs.last]
    look = np.array([2 if each.bold else each.italic for each in words.styles])[words.style]
    alike = (look == look[main][runs.of]) & (words.em < 1.1 * words.em[main][runs.of])
    return main, np.bincount(runs.of, weight * alike) >= _UNIFORM * np.bincount(runs.of, weight)


def _spelled(
    words: Words, runs: Runs, gap: Floats, rise: Ints, link: Ints, addresses: list[str]
) -> tuple[list[str], list[list[Span]]]:
    """Each line's text and spans. In a font of fixed width, a gap is as many spaces as would fill it."""
    faces = [each.bold + 2 * each.italic + 4 * is_fixed_width(each) for each in words.styles]
    code = np.array(faces)[words.style] + 8 * (rise + 1) + 32 * link
    filling = np.where(code & 4, np.rint(gap / FIXED_WIDTH_EM).clip(1, 200), 1).astype(np.intp)
    spaces = filling * ((words.spaced | (gap > _TAB_EM)) & ~runs.starts)
    spaced = [" " + each for each in words.vocabulary]
    pieces = list(map(spaced.__getitem__, words.text.tolist()))
    for word in np.flatnonzero(spaces != 1).tolist():
        pieces[word] = " " * int(spaces[word]) + pieces[word][1:]
    cuts = np.flatnonzero(runs.starts | changes(code))
    codes = code[cuts].tolist()
    looks = {
        each: Look(bool(each & 1), bool(each & 2), bool(each & 4), (each >> 3 & 3) - 1, addresses[each >> 5])
        for each in set(codes)
    }
    texts = ["".join(pieces[start:stop]) for start, stop in pairwise([*cuts.tolist(), len(pieces)])]
    spans = list(map(Span, texts, map(looks.__getitem__, codes)))
    bounds = list(pairwise([*cuts.searchsorted(runs.first).tolist(), len(spans)]))
    return ["".join(texts[start:stop]) for start, stop in bounds], [spans[start:stop] for start, stop in bounds]


def _above(survey: Survey, chosen: Ints, parts: Runs, widest: Ints) -> tuple[Ints, Floats]:
    """For each line: the nearest one over it, and the odds that it continues that one."""
    fragments = survey.fragments
    line = np.full(len(fragments) + 1, -1)
    line[chosen] = parts.of
    over = np.maximum.reduceat(fragments.neighbours[chosen, UP], parts.first)
    ones, _, odds = survey.links(SAME_BLOCK, UP, line[:-1] >= 0)
    wrap = np.zeros(len(fragments))
    wrap[ones] = odds
    return np.where(line[over] < np.arange(len(over)), line[over], -1), wrap[widest]


def _bulleted(page: Page, boxes: Floats, em: Floats) -> Flags:
    shapes = np.vstack([page.drawing.curves, page.drawing.shades[:, :4]])
    width, height = (shapes[:, 2:] - shapes[:, :2]).T
    dots = shapes[(width > _BULLET_POINTS[0]) & (width < _BULLET_POINTS[1]) & (np.abs(width - height) < 1)]
    if not 0 < len(dots) <= _MOST_BULLETS:
        return np.zeros(len(boxes), bool)
    reach = (dots[:, 0] - boxes[:, 2:3] if is_leftward("".join(page.texts)) else boxes[:, :1] - dots[:, 2]) / em[
        :, None
    ]
    level = (dots[:, 1] > boxes[:, 1:2]) & (dots[:, 3] < boxes[:, 3:])
    return np.asarray((level & (reach > 0) & (reach < _BULLET_REACH_EM)).any(axis=1))
