"""The few pages of a long document on which an example can be, and the message if it is on none."""

import difflib
from collections.abc import Mapping, Sequence

import numpy as np

from suchlike.layout.graph import Graph
from suchlike.layout.spelling import squeeze
from suchlike.read.page import Page

_PIECE = 6  # characters: a value is looked for in pieces, since it may wrap anywhere
_FADE = 0.7  # what a value on an earlier page is still worth, as a heading may be


def likely_pages(pages: Sequence[Page], example: Mapping[str, str], most: int) -> list[Page]:
    """The `most` likeliest pages, those beside them, and those on which their headings may be."""
    if len(pages) <= 2 * most:
        return list(pages)
    texts = [squeeze("".join(page.texts)) for page in pages]
    present = np.array([_presence(value, texts) for value in example.values()])
    holds = present >= present.max(axis=1, keepdims=True)
    rarity = 1 + np.log(len(pages) / holds.sum(axis=1, keepdims=True))
    earlier = np.maximum.accumulate(np.where(holds, np.arange(len(pages)), -1), axis=1)
    distance = np.arange(len(pages)) - earlier
    worth = np.maximum(present**2, np.where(earlier < 0, 0, _FADE / np.log(np.e + distance)))
    chosen: set[int] = set()
    for best in np.argsort(-(worth * rarity).sum(axis=0), kind="stable")[:most].tolist():
        chosen.update((best - 1, best, best + 1), earlier[:, best].tolist())
    for field in holds:
        if not field[[each for each in chosen if 0 <= each < len(pages)]].any():
            chosen.add(int(field.argmax()))
    return [page for index, page in enumerate(pages) if index in chosen]


def _presence(value: str, texts: Sequence[str]) -> list[float]:
    """For each page: 1 if it has the whole value, else a little less than the share of its pieces that it has."""
    whole, words = squeeze(value), [squeeze(word) for word in value.split()]
    pieces = [word[at : at + _PIECE] for word in words for at in range(0, len(word), _PIECE)]
    pieces = pieces[:: len(pieces) // 12 + 1]
    return [1 if whole in text else 0.9 * sum(piece in text for piece in pieces) / len(pieces) for text in texts]


def nearest_text(graph: Graph, value: str) -> tuple[str, int]:
    """The run of words on one line that is most like a value, and its page."""
    length, wanted = min(len(value.split()), 12), squeeze(" ".join(value.split()[:12]))
    texts = [graph.words.vocabulary[text] for text in graph.words.text.tolist()]
    stops = (graph.lines.last[graph.lines.of] + 1).tolist()
    runs = {}
    for word in reversed(range(len(texts))):
        for extra in (-1, 0, 1):
            run = " ".join(texts[word : min(word + max(length + extra, 1), stops[word])])
            runs[squeeze(run)] = run, graph.words.pages[int(graph.words.page[word])].number
    for cutoff in (0.8, 0.5, 0):
        if close := difflib.get_close_matches(wanted, runs, 1, cutoff):
            break
    return runs[close[0]]
