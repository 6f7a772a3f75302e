"""Pages into leaves: all that conversion keeps of a page once its words have been let go."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from suchlike.arrays import Flags, Floats, Ints
from suchlike.common import Place
from suchlike.layout.survey.survey import Survey, surveys
from suchlike.layout.words import Words
from suchlike.outline.block import Block
from suchlike.outline.element import Element, Span
from suchlike.outline.figures import find_figures
from suchlike.outline.line import Line
from suchlike.outline.lines import find_lines
from suchlike.read.annotated import Annotations
from suchlike.read.codes import is_leftward
from suchlike.read.links import PAGE_ADDRESS, Links
from suchlike.read.page import Page, Style, as_displayed
from suchlike.read.tags import UNTAGGED, Tag
from suchlike.tabular.cell import Link
from suchlike.tabular.printed.pieces import Piece, find_pieces


@dataclass
class Leaf:
    number: int
    width: float
    height: float
    turns: int
    skew: float
    has_text: bool
    tags: list[Tag]
    lines: list[Line] = field(default_factory=list)
    floats: list[Block] = field(default_factory=list)  # tables and figures
    pieces: list[tuple[Piece, Block]] = field(default_factory=list)
    tabled: set[Line] = field(default_factory=set)  # the lines of lone rows that are part of a table
    table_styles: Counter[Style] = field(default_factory=Counter)  # fragments in each
    cell_links: list[tuple[Place, Link]] = field(default_factory=list)
    mirrored: bool = False

    def mirror(self) -> None:
        """Lay a page that is read from the right the other way round, so that its columns and indents are as usual."""
        self.mirrored = True
        for line in self.lines:
            line.second_x += self.width - line.x1 - line.x0
            line.limit = float("inf")
        placed: list[Line | Block] = [*self.lines, *self.floats, *(block for _, block in self.pieces)]
        for each in placed:
            each.x0, each.x1 = self.width - each.x1, self.width - each.x0

    def place(self, x0: float, top: float, x1: float, bottom: float) -> Place:
        if self.mirrored:
            x0, x1 = self.width - x1, self.width - x0
        if self.turns or self.skew:
            boxes = as_displayed(np.array([[x0, top, x1, bottom]]), self.width, self.height, self.turns, self.skew)
            x0, top, x1, bottom = boxes[0].tolist()
        return self.number, round(x0, 1), round(top, 1), round(x1, 1), round(bottom, 1)


Pages = Iterable[tuple[Page, Annotations]]


def gather_leaves(documents: Sequence[Pages]) -> list[list[Leaf]]:
    """Each document's leaves. Short ones share a survey, whose fixed cost is that of several pages."""
    gathered: list[list[Leaf]] = [[] for _ in documents]
    waiting: deque[tuple[Leaf, Annotations]] = deque()

    def pages() -> Iterator[Page]:
        for leaves, document in zip(gathered, documents, strict=True):
            for page, annotations in document:
                tags = annotations.tags.tags if annotations.tags else []
                leaves.append(Leaf(page.number, page.width, page.height, page.turns, page.skew, page.has_text, tags))
                if page.texts:
                    waiting.append((leaves[-1], annotations))
                    yield page

    for survey in surveys(pages()):
        _fill(survey, [waiting.popleft() for _ in survey.pages])
    return gathered


def _fill(survey: Survey, pages: list[tuple[Leaf, Annotations]]) -> None:
    fragments, words, leaves = survey.fragments, survey.fragments.sheet.words, [leaf for leaf, _ in pages]
    free, piece = _add_pieces(survey, leaves)
    tabled = ~free[fragments.runs.of]
    tag, link, addresses = np.full(len(words), UNTAGGED), np.zeros(len(words), np.intp), [""]
    for index, (leaf, (links, tags)) in enumerate(pages):
        own = slice(*words.page.searchsorted([index, index + 1]))
        if tags:
            tag[own] = tags.of_run.take(words.run[own], mode="clip")
        for address, linked in _linked_words(words, own, links):
            link[linked] = len(addresses)
            addresses.append(address)
            if tabled[linked[0]] and not address.startswith(PAGE_ADDRESS):
                text = " ".join(map(words.spell, linked.tolist()))
                leaf.cell_links.append((leaf.place(*words.boxes[linked[0]].tolist()), Link(address, text)))
        for box, labels in find_figures(survey, index, free & (piece < 0)):
            free[labels] = False
            text = " ".join(fragments.texts[each] for each in labels.tolist())
            leaf.floats.append(_figure(leaf, box, text, tags.descriptions if tags else []))
    for leaf, lines in zip(leaves, find_lines(survey, free, piece, tag, link, addresses), strict=True):
        leaf.lines = lines
        if is_leftward("".join([line.text for line in lines])):
            leaf.mirror()


def _add_pieces(survey: Survey, leaves: list[Leaf]) -> tuple[Flags, Ints]:
    """Which fragments may be text, and their pieces. Whether a lone row is part of a table shows only later."""
    fragments, words = survey.fragments, survey.fragments.sheet.words
    free, owner = np.ones(len(fragments), bool), np.full(len(fragments), -1)
    for piece in find_pieces(survey):
        leaf = leaves[fragments.page[piece.members[0]]]
        free[piece.members], owner[piece.members] = piece.shape[0] < 2, len(leaf.pieces)
        drawn = int(words.drawn[fragments.runs.first[piece.members]].min())
        x0, top, x1, bottom = piece.box.tolist()
        leaf.pieces.append((piece, Block(leaf.number, x0, top, x1, bottom, drawn, type="table")))
        for style, count in Counter(fragments.style[piece.members].tolist()).items():
            leaf.table_styles[words.styles[style]] += count
    return free & ~(fragments.typed_rule & (np.bincount(fragments.line) == 1)[fragments.line]), owner


def _linked_words(words: Words, own: slice, links: Links) -> Iterator[tuple[str, Ints]]:
    """A word is linked if its middle lies in the link's box."""
    if not links.addresses:
        return
    x, y = (words.boxes[own, :2] + words.boxes[own, 2:]).T / 2
    order = np.argsort(y)
    bounds = y[order].searchsorted(links.boxes[:, 1::2]).tolist()
    for address, (x0, x1), (start, stop) in zip(links.addresses, links.boxes[:, ::2].tolist(), bounds, strict=True):
        level = order[start:stop]
        if len(inside := level[(x[level] > x0) & (x[level] < x1)]):
            yield address, np.sort(inside) + own.start


def _figure(leaf: Leaf, box: Floats, text: str, descriptions: list[tuple[str, Floats]]) -> Block:
    x0, top, x1, bottom = box.tolist()
    said = (words for words, at in descriptions if x0 < at[::2].mean() < x1 and top < at[1::2].mean() < bottom)
    element = Element("figure", [leaf.place(x0, top, x1, bottom)], [Span(text)] * bool(text))
    element.description = " ".join(" ".join(said).split())
    return Block(leaf.number, x0, top, x1, bottom, type="figure", element=element)
