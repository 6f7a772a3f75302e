"""Rules: the horizontal and vertical lines that a page draws, and the edges of its shaded areas."""

from itertools import chain, compress, repeat

import numpy as np
import pypdfium2.raw as raw

from suchlike.arrays import Flags, Floats, Ints
from suchlike.read import native
from suchlike.read.frame import Frame
from suchlike.read.objects import Objects, transformed

_THIN = 3.0  # points: a shape no thicker reads as one line, not as an area with two edges
_SHORTEST = 1.0  # points: shorter pieces only fill the corners where rules meet
_LEVEL = 0.5  # points by which the ends of a line may differ, after rounding to a printer's pixels
_GLYPH = 12.0  # points: an intricate shape no larger is a letter in outline, a bullet or an icon
_WHITE = 250  # of 255 in every channel: paler paint does not show on paper
_HAIRLINE = 0.5  # points that PDFium adds round the bounds of a stroke of no width
_LINE_POINTS, _RECTANGLE_POINTS = 2, 5


def read_rules(paths: Objects, frame: Frame) -> Floats:
    if not len(paths.addresses):
        return np.empty((0, 4))
    handles = native.pointers(paths.addresses)
    fills, strokes = native.outputs("FPDFPath_GetDrawMode", len(handles), handles, dtype=np.int32, each=2) != 0
    stroked = _shows("FPDFPageObj_GetStrokeColor", handles, strokes)
    filled = _shows("FPDFPageObj_GetFillColor", handles, fills & ~stroked)
    shown = stroked | filled
    paths, handles = paths.take(shown), list(compress(handles, shown.tolist()))

    count = len(handles)
    points = native.integers("FPDFPath_CountSegments", count, handles)
    bounds = native.outputs("FPDFPageObj_GetBounds", count, handles, each=4)
    _shed_strokes(bounds, handles, strokes[shown])
    boxes = frame.boxes(*transformed(bounds[[0, 0, 2, 2]], bounds[[1, 3, 1, 3]], paths.placement))
    width, height = (boxes[:, 2:] - boxes[:, :2]).T

    simple = (np.minimum(width, height) <= _THIN) & (points <= _RECTANGLE_POINTS)
    if (likely := ~simple & (points == _RECTANGLE_POINTS)).any():
        simple[likely] = _turns_at_corner(list(compress(handles, likely.tolist())), bounds[:, likely])
    rules = _outlines(boxes[simple])
    if (intricate := ~simple & (points > _LINE_POINTS) & (np.maximum(width, height) > _GLYPH)).any():
        traced = _traced(paths.take(intricate), points[intricate], filled[shown][intricate], frame)
        rules = np.concatenate((rules, traced))
    return _on_page(rules, frame)


def _shows(colour: str, handles: native.Handles, painted: Flags) -> Flags:
    shows = painted.copy()
    if count := np.count_nonzero(painted):
        channels = native.outputs(colour, int(count), compress(handles, painted.tolist()), dtype=np.uint32, each=4)
        shows[painted] = (channels[:3].min(axis=0) < _WHITE) & (channels[3] > 0)
    return shows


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


def _outlines(boxes: Floats) -> Floats:
    """The middle line of each thin box, and the four edges of every other."""
    thin = (boxes[:, 2:] - boxes[:, :2]).min(axis=1) <= _THIN
    edges = boxes[~thin][:, [0, 1, 2, 1, 0, 3, 2, 3, 0, 1, 0, 3, 2, 1, 2, 3]].reshape(-1, 4)
    return np.concatenate((_middle_lines(boxes[thin]), edges))


def _middle_lines(boxes: Floats) -> Floats:
    extent = boxes[:, 2:] - boxes[:, :2]
    across = extent <= extent[:, ::-1]
    middle = (boxes[:, :2] + boxes[:, 2:]) / 2
    return np.concatenate((np.where(across, middle, boxes[:, :2]), np.where(across, middle, boxes[:, 2:])), axis=1)


def _traced(paths: Objects, points: Ints, filled: Flags, frame: Frame) -> Floats:
    """The rules in paths of any shape, read point by point."""
    handles, count = native.pointers(paths.addresses), int(points.sum())
    owners = chain.from_iterable(map(repeat, handles, points.tolist()))
    places = chain.from_iterable(map(range, points.tolist()))
    segments = native.pointers(native.addresses("FPDFPath_GetPathSegment", count, owners, places))
    kind = native.integers("FPDFPathSegment_GetType", count, segments)
    x, y = native.outputs("FPDFPathSegment_GetPoint", count, segments, each=2)
    path = np.repeat(np.arange(len(handles)), points)
    x, y = transformed(x, y, native.outputs("FPDFPageObj_GetMatrix", len(handles), handles, fields=6)[:, path])
    spots = np.column_stack(frame.points(*transformed(x, y, paths.placement[:, path])))

    moves = kind == raw.FPDF_SEGMENT_MOVETO
    moves[points.cumsum() - points] = True
    firsts, figure = np.flatnonzero(moves), moves.cumsum() - 1
    boxes = np.hstack((np.minimum.reduceat(spots, firsts), np.maximum.reduceat(spots, firsts)))
    thin = (boxes[:, 2:] - boxes[:, :2]).min(axis=1) <= _THIN

    # PDFium adds the line that closes a figure, except where only filling implies it.
    tips = np.flatnonzero((kind == raw.FPDF_SEGMENT_LINETO) & ~moves & ~thin[figure])
    implied = filled[path[firsts]] & ~thin
    one = spots[np.concatenate((tips - 1, np.append(firsts[1:], count)[implied] - 1))]
    other = spots[np.concatenate((tips, firsts[implied]))]
    sides = np.hstack((np.minimum(one, other), np.maximum(one, other)))[np.abs(one - other).min(axis=1) <= _LEVEL]
    return _middle_lines(np.concatenate((boxes[thin], sides)))


def _on_page(rules: Floats, frame: Frame) -> Floats:
    size = np.array(frame.size)
    low, high = np.maximum(rules[:, :2], 0), np.minimum(rules[:, 2:], size)
    extent = high - low
    kept = (extent[:, 0] >= 0) & (extent[:, 1] >= 0) & (extent[:, 0] + extent[:, 1] >= _SHORTEST)
    return np.compress(kept, np.concatenate((low, high), axis=1), axis=0)
