"""What the model sees of cells, and of whole tables."""

import numpy as np

from suchlike.arrays import Floats, intern, table
from suchlike.attributes.lexicon import ATTRIBUTE, KNOWN, UNKNOWN, Lexicon
from suchlike.attributes.shapes import shapes
from suchlike.attributes.terms import OPENING, class_terms, phrase_terms, word_terms
from suchlike.tabular.grids import HELD, Grids
from suchlike.tabular.lines import Lines, scaled


class Cells:
    """The cells that have text. The others count only as gaps in their lines."""

    def __init__(self, grids: Grids) -> None:
        self.grids = grids
        known = {"": 0}
        texts = intern(grids.texts, known)
        self.filled = np.flatnonzero(texts)
        self.text, self.distinct = texts[self.filled] - 1, list(known)[1:]
        openings = [text[:OPENING] for text in self.distinct]
        self.words, self.phrases = word_terms(openings), phrase_terms(openings)
        self.classes = class_terms(grids.classes)
        self._shapes, types = shapes(self.distinct, openings)
        keys = np.column_stack([types[self.text], self.text, grids.styles[self.filled]])
        self.rows = Lines(grids, self.filled, grids.row, grids.rowspan, grids.heights, grids.col, grids.colspan)
        self.cols = Lines(grids, self.filled, grids.col, grids.colspan, grids.widths, grids.row, grids.rowspan)
        number = self._shapes[self.text, 0]
        self._contrasts = table(
            self.rows.like_next(keys),
            self.cols.like_next(keys),
            self.cols.like_next(keys[:, [0, 4, 5]], 2),
            *((1 - number) * lines.mean_around(number) for lines in (self.rows, self.cols)),
            (grids.colspan > 1)[self.filled],
            (grids.rowspan > 1)[self.filled],
        )

    def weigh(self, lexicon: Lexicon) -> None:
        """Complete the features with what a lexicon knows of the words."""
        grids, filled = self.grids, self.filled
        words, phrases = lexicon.of_texts(self.words, len(self.distinct)), lexicon.look_up(self.phrases.terms)
        classes = lexicon.of_texts(self.classes, len(grids.classes))
        self.likelihood: Floats = np.zeros(len(grids.texts))
        either = np.where(phrases[:, KNOWN] > 0, phrases[:, ATTRIBUTE], words[:, ATTRIBUTE])
        self.likelihood[filled] = (either + UNKNOWN[ATTRIBUTE] * (words[:, KNOWN] > 0)).clip(0, 1)[self.text]
        own = np.hstack([words * 2, phrases * 2, self._shapes]).take(self.text, axis=0)
        named = classes[grids.cell_classes[filled], ATTRIBUTE] * 2
        self.features: Floats = np.hstack([own, grids.marks[filled], named, self._contrasts])
        self._table_classes = classes[grids.table_classes][:, [1, KNOWN]]

    def table_features(self) -> Floats:
        grids, count = self.grids, len(self.grids)
        sizes = np.bincount(grids.table, minlength=count)
        held = (np.bincount(grids.table, mark, count) / np.maximum(sizes, 1) for mark in grids.marks[:, HELD].T)
        filled = np.bincount(grids.table[self.filled], minlength=count)
        return table(
            grids.table_marks,
            self._table_classes * 2,
            *held,
            filled / np.maximum(sizes, 1),
            sizes / np.maximum(grids.heights * grids.widths, 1),
            *(scaled(each) for each in (grids.heights, grids.widths, self.rows.count, self.cols.count)),
            *(lines.count[:, None] == [1, 2] for lines in (self.rows, self.cols)),
        )
