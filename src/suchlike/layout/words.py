"""The words of many pages in one set of arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, intern
from suchlike.read.page import Page, Style

STRIDE = 1e5  # points: more than any page measures, so that a line or page and a place on it make one number
_PER_WORD = ("text", "page", "boxes", "baselines", "style", "run", "spaced", "upright", "drawn")


@dataclass(frozen=True)
class Words:
    """The arrays are those of `Page`, with a row for each word."""

    pages: Sequence[Page]
    vocabulary: list[str]
    styles: list[Style]
    text: Ints  # an index into `vocabulary`
    page: Ints  # an index into `pages`
    boxes: Floats
    baselines: Floats
    style: Ints
    run: Ints
    spaced: Flags
    upright: Flags
    drawn: Ints  # the word's place in the order of drawing

    @classmethod
    def of(cls, pages: Sequence[Page]) -> Self:
        vocabulary: dict[str, int] = {}
        styles: dict[Style, int] = {}
        text = intern(chain.from_iterable(page.texts for page in pages), vocabulary)
        style = np.concatenate([intern(page.styles, styles)[page.style] for page in pages])
        return cls(
            pages=pages,
            vocabulary=list(vocabulary),
            styles=list(styles),
            text=text,
            page=np.repeat(np.arange(len(pages)), [len(page.texts) for page in pages]),
            boxes=np.concatenate([page.boxes for page in pages], dtype=np.float32),
            baselines=np.concatenate([page.baselines for page in pages], dtype=np.float32),
            style=style,
            run=np.concatenate([page.run for page in pages]),
            spaced=np.concatenate([page.spaced for page in pages]),
            upright=np.concatenate([page.upright for page in pages]),
            drawn=np.arange(len(text)),
        )

    def __len__(self) -> int:
        return len(self.text)

    def take(self, chosen: Ints) -> Self:
        return replace(self, **{name: getattr(self, name)[chosen] for name in _PER_WORD})

    def spell(self, word: int) -> str:
        return self.vocabulary[int(self.text[word])]

    @property
    def em(self) -> Floats:
        """Each word's font size: the unit of most distances."""
        return np.array([max(style.size, 1) for style in self.styles], np.float32)[self.style]
