"""Text that is drawn without paint. It is left out, unless it is what OCR read from a picture of the page."""

import numpy as np

from suchlike.arrays import Flags
from suchlike.read.page import Drawing
from suchlike.read.words import Words


def stray_words(words: Words, unpainted: Flags, drawing: Drawing) -> Flags:
    """An OCR layer is most of the text on its picture. A stamp or a page number may have been added to it."""
    # Letters that were turned into outlines are a picture of the text too.
    if unpainted.mean() > 0.5 and len(drawing.curves) >= unpainted.sum():
        return np.zeros_like(unpainted)
    stray = unpainted.copy()
    x, y = (words.boxes[:, :2] + words.boxes[:, 2:]).T / 2
    for x0, top, x1, bottom in drawing.pictures.tolist():
        within = (x >= x0) & (x <= x1) & (y >= top) & (y <= bottom)
        if 2 * np.count_nonzero(within & unpainted) >= np.count_nonzero(within):
            stray &= ~within
    # A scan may be stored in strips or patches, which leave a few of its words over.
    return stray if stray.sum() > unpainted.sum() / 2 else np.zeros_like(stray)
