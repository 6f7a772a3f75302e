"""What a page draws besides text: rules, shaded areas, curves and pictures."""

from itertools import chain, compress, repeat
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as raw

from suchlike.arrays import Flags, Floats, Ints
from suchlike.read import native
from suchlike.read.frame import Frame
from suchlike.read.objects import Objects, corners, transformed
from suchlike.read.page import Drawing

_THIN = 3.0  # points: a shape no thicker reads as one line, not as an area with two edges
_SHORTEST = 1.0  # points: shorter pieces only fill the corners where rules meet
_LEVEL = 0.5  # points by which the ends of a line may differ, after rounding to a printer's pixels
_GLYPH = 12.0  # points: an intricate shape no larger is a letter in outline, a bullet or an icon
_WHITE = 250  # of 255 in every channel: paler paint does not show on paper
_HAIRLINE = 0.5  # points that PDFium adds round the bounds of a stroke of no width
_LINE_POINTS, _RECTANGLE_POINTS = 2, 5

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
    handles = paths.handles
    fills, strokes = native.outputs("FPDFPath_GetDrawMode", len(handles), handles, dtype=np.int32, each=2) != 0
    stroked, _ = _shows("FPDFPageObj_GetStrokeColor", handles, strokes)
    filled, colours = _shows("FPDFPageObj_GetFillColor", handles, fills & ~stroked)
    shown = stroked | filled
    lines, edges, shades, curves = _ink(paths.take(shown), strokes[shown], filled[shown], frame)
    rules = _on_page(np.concatenate((lines, edges)), frame)
    if len(shades):
        path = np.flatnonzero(shown)[shades[:, 4].astype(np.intp)]
        shades[:, 4] = colours[path]
        covers = np.concatenate((covers, np.column_stack((shades, paths.order[path]))))
        if np.count_nonzero(white := ~shown & (fills | strokes)):  # shows against a shade
            lines = np.concatenate((lines, _ink(paths.take(white), strokes[white], ~strokes[white], frame).lines))
    if np.count_nonzero(unshaded := fills & ~filled):  # white, or outlined
        others = paths.take(unshaded)
        colours |= _shows("FPDFPageObj_GetFillColor", handles, fills & stroked)[1]
        boxes = _boxes(others.bounds(), others, frame)
        covers = np.concatenate((covers, np.column_stack((boxes, colours[unshaded], others.order))))
    return Drawing(rules, _on_page(lines, frame), shades, curves, pictures), covers


def curved_covers(paths: Objects, frame: Frame) -> Covers:
    """The boxes round filled shapes of many points, such as a band with round corners."""
    paths = paths.take(native.integers("FPDFPath_CountSegments", len(paths.order), paths.handles) > _RECTANGLE_POINTS)
    fills, _ = native.outputs("FPDFPath_GetDrawMode", len(paths.order), paths.handles, dtype=np.int32, each=2) != 0
    _, colours = _shows("FPDFPageObj_GetFillColor", paths.handles, fills)
    return np.compress(fills, np.column_stack((_boxes(paths.bounds(), paths, frame), colours, paths.order)), axis=0)


def _boxes(bounds: Floats, objects: Objects, frame: Frame) -> Floats:
    return frame.boxes(*transformed(*corners(bounds), objects.placement))


def _ink(paths: Objects, strokes: Flags, filled: Flags, frame: Frame) -> _Ink:
    handles = paths.handles
    if not (count := len(handles)):
        return _NO_INK
    points = native.integers("FPDFPath_CountSegments", count, handles)
    bounds = native.outputs("FPDFPageObj_GetBounds", count, handles, each=4)
    _shed_strokes(bounds, handles, strokes)
    boxes = _boxes(bounds, paths, frame)
    width, height = (boxes[:, 2:] - boxes[:, :2]).T

    thin = np.minimum(width, height) <= _THIN
    simple = thin & (points <= _RECTANGLE_POINTS)
    if (likely := ~simple & (points == _RECTANGLE_POINTS)).any():
        simple[likely] = _turns_at_corner(list(compress(handles, likely.tolist())), bounds[:, likely])
    intricate = ~simple & (points > _LINE_POINTS) & (np.maximum(width, height) > _GLYPH)
    areas = np.flatnonzero(simple & ~thin & filled)
    lines = np.concatenate((_middle_lines(boxes[simple & thin]), _sides(boxes[simple & ~thin & ~filled])))
    ink = _Ink(lines, _sides(boxes[areas]), np.column_stack((boxes[areas], areas)), boxes[~simple & ~intricate])
    if not intricate.any():
        return ink
    traced = _traced(paths.take(intricate), points[intricate], filled[intricate], frame)
    traced.areas[:, 4] = np.flatnonzero(intricate)[traced.areas[:, 4].astype(np.intp)]
    return _Ink(*map(np.concatenate, zip(ink, traced, strict=True)))


def _shows(colour: str, handles: native.Handles, painted: Flags) -> tuple[Flags, Ints]:
    """Whether each path's paint shows on paper, and its colour."""
    shows, colours = painted.copy(), np.zeros(len(painted), np.intp)
    if count := np.count_nonzero(painted):
        channels = native.outputs(colour, int(count), compress(handles, painted.tolist()), dtype=np.uint32, each=4)
        shows[painted] = (channels[:3].min(axis=0) < _WHITE) & (channels[3] > 0)
        colours[painted] = channels[0] << 16 | channels[1] << 8 | channels[2]
    return shows, colours


def _shed_strokes(bounds: Floats, handles: native.Handles, stroked: Flags) -> None:
    """PDFium's bounds reach a whole line width beyond a stroked path."""
    if handles := list(compress(handles, stroked.tolist())):
        (width,) = native.outputs("FPDFPageObj_GetStrokeWidth", len(handles), handles)
        matrix = np.abs(native.outputs("FPDFPageObj_GetMatrix", len(handles), handles, fields=6))
        reach = np.where(width == 0, _HAIRLINE, width * (matrix[:2] + matrix[2:4]))
        bounds[:, stroked] += np.concatenate((reach, -reach))


def _turns_at_corner(handles: native.Handles, bounds: Floats) -> Flags:
    """Tells a rectangle from a diamond, a curve or a graph of as many points, without reading them all."""
    count = len(handles)
    segments = native.pointers(native.addresses("FPDFPath_GetPathSegment", count, handles, repeat(2)))
    x, y = native.outputs("FPDFPathSegment_GetPoint", count, segments, each=2)
    point = np.array(transformed(x, y, native.outputs("FPDFPageObj_GetMatrix", count, handles, fields=6)))
    at_corner: Flags = np.minimum(np.abs(point - bounds[:2]), np.abs(point - bounds[2:])).max(axis=0) < _LEVEL
    straight: Flags = native.integers("FPDFPathSegment_GetType", count, segments) == raw.FPDF_SEGMENT_LINETO
    return straight & at_corner


def _sides(boxes: Floats) -> Floats:
    return boxes[:, [0, 1, 2, 1, 0, 3, 2, 3, 0, 1, 0, 3, 2, 1, 2, 3]].reshape(-1, 4)


def _middle_lines(boxes: Floats) -> Floats:
    extent = boxes[:, 2:] - boxes[:, :2]
    across = extent <= extent[:, ::-1]
    middle = (boxes[:, :2] + boxes[:, 2:]) / 2
    return np.concatenate((np.where(across, middle, boxes[:, :2]), np.where(across, middle, boxes[:, 2:])), axis=1)


def _traced(paths: Objects, points: Ints, filled: Flags, frame: Frame) -> _Ink:
    """Paths of any shape, read point by point."""
    handles, count = paths.handles, int(points.sum())
    owners = chain.from_iterable(map(repeat, handles, points.tolist()))
    places = chain.from_iterable(map(range, points.tolist()))
    segments = native.pointers(native.addresses("FPDFPath_GetPathSegment", count, owners, places))
    kind = native.integers("FPDFPathSegment_GetType", count, segments)
    x, y = native.outputs("FPDFPathSegment_GetPoint", count, segments, each=2)
    path = np.repeat(np.arange(len(handles)), points)
    x, y = transformed(x, y, native.outputs("FPDFPageObj_GetMatrix", len(handles), handles, fields=6)[:, path])
    spots = np.column_stack(frame.points(*transformed(x, y, paths.take(path).placement)))

    moves = kind == raw.FPDF_SEGMENT_MOVETO
    moves[points.cumsum() - points] = True
    firsts, figure = np.flatnonzero(moves), moves.cumsum() - 1
    boxes = np.hstack((np.minimum.reduceat(spots, firsts), np.maximum.reduceat(spots, firsts)))
    thin = (boxes[:, 2:] - boxes[:, :2]).min(axis=1) <= _THIN

    # PDFium adds the line that closes a figure, except where only filling implies it.
    tips = np.flatnonzero(~moves & ~thin[figure])
    implied = filled[path[firsts]] & ~thin
    starts = np.concatenate((tips - 1, np.append(firsts[1:], count)[implied] - 1))
    ends = np.concatenate((tips, firsts[implied]))
    steps = np.hstack((np.minimum(spots[starts], spots[ends]), np.maximum(spots[starts], spots[ends])))
    level = (kind[ends] != raw.FPDF_SEGMENT_BEZIERTO) & ((steps[:, 2:] - steps[:, :2]).min(axis=1) <= _LEVEL)
    edge = filled[path[ends]]
    square = implied & (np.bincount(figure[ends], ~level, len(firsts)) == 0)
    lines, edges = np.concatenate((boxes[thin], steps[level & ~edge])), steps[level & edge]
    areas = np.column_stack((boxes[square], path[firsts[square]]))
    return _Ink(_middle_lines(lines), _middle_lines(edges), areas, steps[~level])


def _on_page(rules: Floats, frame: Frame) -> Floats:
    size = np.array(frame.size)
    low, high = np.maximum(rules[:, :2], 0), np.minimum(rules[:, 2:], size)
    extent = high - low
    kept = (extent[:, 0] >= 0) & (extent[:, 1] >= 0) & (extent[:, 0] + extent[:, 1] >= _SHORTEST)
    return np.compress(kept, np.concatenate((low, high), axis=1), axis=0)
