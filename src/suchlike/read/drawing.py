"""What a page draws besides text: rules, shaded areas, curves and pictures."""

from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as raw

from suchlike.arrays import Flags, Floats, Ints
from suchlike.read import native
from suchlike.read.frame import Frame
from suchlike.read.objects import Objects, transformed
from suchlike.read.page import Drawing

_THIN = 3.0  # points: a shape no thicker reads as one line, not as an area with two edges
_SHORTEST = 1.0  # points: shorter pieces only fill the corners where rules meet
_LEVEL = 0.5  # points by which the ends of a line may differ, after rounding to a printer's pixels
_GLYPH = 12.0  # points: an intricate shape no larger is a letter in outline, a bullet or an icon
_WHITE = 250  # of 255 in every channel: paler paint does not show on paper
_HAIRLINE = 0.5  # points that PDFium adds round the bounds of a stroke of no width
_LINE_POINTS, _RECTANGLE_POINTS = 2, 5
_SIDES = np.array([[0, 1, 2, 1], [0, 3, 2, 3], [0, 1, 0, 3], [2, 1, 2, 3]])  # the columns of a box that give each

Covers = Floats  # what may hide text or lie under it: a box, its colour, and its place in the order of drawing
PICTURE = -1  # in place of a colour


class _Ink(NamedTuple):
    lines: Floats
    edges: Floats  # of filled areas
    areas: Floats  # a box, and then the number of the path that fills it
    curves: Floats


_NO_INK = _Ink(np.empty((0, 4)), np.empty((0, 4)), np.empty((0, 5)), np.empty((0, 4)))
NO_DRAWING = Drawing(_NO_INK.lines, _NO_INK.lines, _NO_INK.areas, _NO_INK.curves, _NO_INK.curves)


def read_drawing(paths: Objects, images: Objects, frame: Frame) -> tuple[Drawing, Covers]:
    """Shapes to which damage has given no finite size are left out."""
    with np.errstate(invalid="ignore", over="ignore"):
        drawing, covers = _drawing(paths, images, frame)
    return Drawing._make(map(_finite, drawing)), _finite(covers)


def _finite(boxes: Floats) -> Floats:
    return boxes if np.count_nonzero(np.isfinite(boxes)) == boxes.size else boxes[np.isfinite(boxes).all(axis=1)]


def _drawing(paths: Objects, images: Objects, frame: Frame) -> tuple[Drawing, Covers]:
    pictures, covers = _NO_INK.curves, np.empty((0, 6))
    if len(images.addresses):
        pictures = _boxes(images.bounds(), images, frame)
        covers = np.column_stack((pictures, np.full(len(pictures), PICTURE), images.order))
    if not len(paths.addresses):
        return NO_DRAWING._replace(pictures=pictures), covers
    fills, strokes = _modes(paths)
    stroked, _ = _shows("FPDFPageObj_GetStrokeColor", paths, strokes)
    filled, colours = _shows("FPDFPageObj_GetFillColor", paths, fills & ~stroked)
    shown = stroked | filled
    lines, edges, shades, curves = _ink(paths.take(shown), strokes[shown], filled[shown], frame)
    lines = _on_page(lines, frame)
    rules = np.concatenate((lines, _on_page(edges, frame)))
    if len(shades):
        path = np.flatnonzero(shown)[shades[:, 4].astype(np.intp)]
        shades[:, 4] = colours[path]
        covers = np.concatenate((covers, np.column_stack((shades, paths.order[path]))))
        if np.count_nonzero(white := ~shown & (fills | strokes)):  # shows against a shade
            pale = _ink(paths.take(white), strokes[white], ~strokes[white], frame).lines
            lines = np.concatenate((lines, _on_page(pale, frame)))
    if np.count_nonzero(unshaded := fills & ~filled):  # white, or outlined
        others = paths.take(unshaded)
        colours |= _shows("FPDFPageObj_GetFillColor", paths, fills & stroked)[1]
        boxes = _boxes(others.bounds(), others, frame)
        covers = np.concatenate((covers, np.column_stack((boxes, colours[unshaded], others.order))))
    return Drawing(rules, lines, shades, curves, pictures), covers


def curved_covers(paths: Objects, frame: Frame) -> Covers:
    """The boxes round filled shapes of many points, such as a band with round corners."""
    paths = paths.take(native.integers("FPDFPath_CountSegments", len(paths.order), paths.handles) > _RECTANGLE_POINTS)
    fills, _ = _modes(paths)
    _, colours = _shows("FPDFPageObj_GetFillColor", paths, fills)
    return _rows(np.column_stack((_boxes(paths.bounds(), paths, frame), colours, paths.order)), fills)


def _boxes(bounds: Floats, objects: Objects, frame: Frame) -> Floats:
    return frame.boxes(*objects.spans(bounds))


def _ink(paths: Objects, strokes: Flags, filled: Flags, frame: Frame) -> _Ink:
    handles = paths.handles
    if not (count := len(handles)):
        return _NO_INK
    points = native.integers("FPDFPath_CountSegments", count, handles)
    bounds = native.outputs("FPDFPageObj_GetBounds", count, handles, each=4)
    _shed_strokes(bounds, paths, strokes)
    boxes = _boxes(bounds, paths, frame)
    width, height = _extents(boxes)

    thin = np.minimum(width, height) <= _THIN
    simple = thin & (points <= _RECTANGLE_POINTS)
    if len(likely := (~simple & (points == _RECTANGLE_POINTS)).nonzero()[0]):
        simple[likely] = _turns_at_corner(paths.pointers[likely].tolist(), bounds.take(likely, axis=1))
    intricate = ~simple & (points > _LINE_POINTS) & (np.maximum(width, height) > _GLYPH)
    broad = simple & ~thin
    areas = (broad & filled).nonzero()[0]
    lines = np.concatenate((_middle_lines(_rows(boxes, simple & thin)), _sides(_rows(boxes, broad & ~filled))))
    shades = boxes.take(areas, axis=0)
    ink = _Ink(lines, _sides(shades), np.column_stack((shades, areas)), _rows(boxes, ~(simple | intricate)))
    if not np.count_nonzero(intricate):
        return ink
    traced = _traced(paths.take(intricate), points[intricate], filled[intricate], frame)
    traced.areas[:, 4] = np.flatnonzero(intricate)[traced.areas[:, 4].astype(np.intp)]
    return _Ink(*map(np.concatenate, zip(ink, traced, strict=True)))


def _modes(paths: Objects) -> Flags:
    """Whether each path is filled, and whether it is stroked."""
    modes: Flags = native.outputs("FPDFPath_GetDrawMode", len(paths.order), paths.handles, dtype=np.int32, each=2) != 0
    return modes


def _shows(colour: str, paths: Objects, painted: Flags) -> tuple[Flags, Ints]:
    """Whether each path's paint shows on paper, and its colour."""
    shows, colours = painted.copy(), np.zeros(len(painted), np.intp)
    if handles := paths.pointers[painted].tolist():
        channels = native.outputs(colour, len(handles), handles, dtype=np.uint32, each=4)
        shows[painted] = (channels[:3].min(axis=0) < _WHITE) & (channels[3] > 0)
        colours[painted] = channels[0] << 16 | channels[1] << 8 | channels[2]
    return shows, colours


def _shed_strokes(bounds: Floats, paths: Objects, stroked: Flags) -> None:
    """PDFium's bounds reach a whole line width beyond a stroked path."""
    if handles := paths.pointers[stroked].tolist():
        (width,) = native.outputs("FPDFPageObj_GetStrokeWidth", len(handles), handles)
        matrix = np.abs(native.outputs("FPDFPageObj_GetMatrix", len(handles), handles, fields=6))
        reach = np.where(width == 0, _HAIRLINE, width * (matrix[:2] + matrix[2:4]))
        bounds[:, stroked] += np.concatenate((reach, -reach))


def _turns_at_corner(handles: native.Handles, bounds: Floats) -> Flags:
    """Tells a rectangle from a diamond, a curve or a graph of as many points, without reading them all."""
    count = len(handles)
    segments = native.handles("FPDFPath_GetPathSegment", handles, repeat(2))
    x, y = native.outputs("FPDFPathSegment_GetPoint", count, segments, each=2)
    point = np.array(transformed(x, y, native.outputs("FPDFPageObj_GetMatrix", count, handles, fields=6)))
    at_corner: Flags = np.minimum(np.abs(point - bounds[:2]), np.abs(point - bounds[2:])).max(axis=0) < _LEVEL
    straight: Flags = native.integers("FPDFPathSegment_GetType", count, segments) == raw.FPDF_SEGMENT_LINETO
    return straight & at_corner


def _sides(boxes: Floats) -> Floats:
    return boxes.take(_SIDES, axis=1).reshape(-1, 4)


def _rows(boxes: Floats, chosen: Flags) -> Floats:
    """Several times as fast as indexing."""
    return boxes.compress(chosen, axis=0)


def _extents(boxes: Floats) -> tuple[Floats, Floats]:
    return boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]


def _middle_lines(boxes: Floats) -> Floats:
    if not len(boxes):
        return boxes
    ends = boxes.T.copy().reshape(2, 2, -1)
    extent = ends[1] - ends[0]
    return np.where(extent <= extent[::-1], (ends[0] + ends[1]) / 2, ends).reshape(4, -1).T


def _traced(paths: Objects, points: Ints, filled: Flags, frame: Frame) -> _Ink:
    """Paths of any shape, read point by point."""
    handles, count = paths.handles, int(points.sum())
    owners = chain.from_iterable(map(repeat, handles, points.tolist()))
    places = chain.from_iterable(map(range, points.tolist()))
    segments = native.handles("FPDFPath_GetPathSegment", owners, places)
    kind = native.integers("FPDFPathSegment_GetType", count, segments)
    x, y = native.outputs("FPDFPathSegment_GetPoint", count, segments, each=2)
    path = np.repeat(np.arange(len(handles)), points)
    matrices = native.outputs("FPDFPageObj_GetMatrix", len(handles), handles, fields=6)
    spots = np.column_stack(frame.points(*paths.placed(*transformed(x, y, matrices.repeat(points, axis=1)), path)))

    moves = kind == raw.FPDF_SEGMENT_MOVETO
    moves[points.cumsum() - points] = True
    firsts, figure = np.flatnonzero(moves), moves.cumsum() - 1
    boxes = np.hstack((np.minimum.reduceat(spots, firsts), np.maximum.reduceat(spots, firsts)))
    thin = np.minimum(*_extents(boxes)) <= _THIN

    # PDFium adds the line that closes a figure, except where only filling implies it.
    tips = np.flatnonzero(~moves & ~thin[figure])
    implied = filled[path[firsts]] & ~thin
    starts = np.concatenate((tips - 1, np.append(firsts[1:], count)[implied] - 1))
    ends = np.concatenate((tips, firsts[implied]))
    tails, heads = spots.take(starts, axis=0), spots.take(ends, axis=0)
    steps = np.hstack((np.minimum(tails, heads), np.maximum(tails, heads)))
    level = (kind[ends] != raw.FPDF_SEGMENT_BEZIERTO) & (np.minimum(*_extents(steps)) <= _LEVEL)
    edge = filled[path[ends]]
    square = implied & (np.bincount(figure[ends], ~level, len(firsts)) == 0)
    lines, edges = np.concatenate((_rows(boxes, thin), _rows(steps, level & ~edge))), _rows(steps, level & edge)
    areas = np.column_stack((boxes[square], path[firsts[square]]))
    return _Ink(_middle_lines(lines), _middle_lines(edges), areas, _rows(steps, ~level))


def _on_page(rules: Floats, frame: Frame) -> Floats:
    if not len(rules):
        return rules
    (x0, top, x1, bottom), (right, foot) = rules.T, frame.size
    rules = np.array((np.maximum(x0, 0), np.maximum(top, 0), np.minimum(x1, right), np.minimum(bottom, foot))).T
    width, height = _extents(rules)
    return _rows(rules, (np.minimum(width, height) >= 0) & (width + height >= _SHORTEST))
