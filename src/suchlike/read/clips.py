"""The clipping paths of a page's objects."""

from itertools import compress, repeat

import numpy as np

from suchlike.arrays import Floats, spread
from suchlike.read import native

EVERYWHERE = (-1e9, -1e9, 1e9, 1e9)


def clip_boxes(objects: native.Handles) -> Floats | None:
    """Rows left, bottom, right and top of a box round each object's clip, or None if no object has one.

    PDFium forgets a lone rectangle that cuts nothing off, so most objects have none.
    """
    clips = native.handles("FPDFPageObj_GetClipPath", objects)
    counts = native.integers("FPDFClipPath_CountPaths", len(clips), clips)
    if not np.count_nonzero(clipped := counts > 0):
        return None
    clips, counts = list(compress(clips, clipped.tolist())), counts[clipped]
    owner, path = spread(np.zeros_like(counts), counts)
    clips = list(map(clips.__getitem__, owner.tolist()))
    # Objects share their paths, which the address of the first segment gives away.
    heads = native.addresses("FPDFClipPath_GetPathSegment", len(clips), clips, path.tolist(), repeat(0))
    _, firsts, shared = np.unique(heads, return_index=True, return_inverse=True)
    hulls = _hulls(list(map(clips.__getitem__, firsts.tolist())), path[firsts].tolist()).take(shared, axis=1)
    boxes, starts = np.array(EVERYWHERE)[:, None].repeat(len(objects), axis=1), counts.cumsum() - counts
    boxes[:2, clipped] = np.maximum.reduceat(hulls[:2], starts, axis=1)
    boxes[2:, clipped] = np.minimum.reduceat(hulls[2:], starts, axis=1)
    return boxes


def _hulls(clips: native.Handles, paths: list[int]) -> Floats:
    counts = np.maximum(native.integers("FPDFClipPath_CountPathSegments", len(clips), clips, paths), 1)
    owner, place = (each.tolist() for each in spread(np.zeros_like(counts), counts))
    arguments = map(clips.__getitem__, owner), map(paths.__getitem__, owner), place
    segments = native.handles("FPDFClipPath_GetPathSegment", *arguments)
    points, starts = native.outputs("FPDFPathSegment_GetPoint", len(owner), segments, each=2), counts.cumsum() - counts
    return np.concatenate((np.minimum.reduceat(points, starts, axis=1), np.maximum.reduceat(points, starts, axis=1)))
