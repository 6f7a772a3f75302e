"""The few pages from which a proposal is made, however long the document is."""

from collections.abc import Iterable, Sequence

from suchlike.read.page import Page

_WORDS = 3500  # as many as learning looks at
_FEWEST_PAGES, _MOST_PAGES = 2, 12  # two show what runs from page to page
_PLACES = (0.3, 0.7, 0.0)  # through the document: covers and contents stand at its start, and indexes at its end
_RUN = 2  # pages taken together, so that records and tables are seen to go on


def spread_sample(pages: Sequence[Page]) -> list[Page]:
    """Runs of pages from several parts of a document."""
    starts = [int(place * len(pages)) for place in _PLACES]
    steps = range(0, _MOST_PAGES, _RUN)
    return _enough(pages, (start + step + at for step in steps for start in starts for at in range(_RUN)))


def sample_around(pages: Sequence[Page], index: int) -> list[Page]:
    """A page, its neighbours, and the first pages, which may be the only ones with column headings."""
    near = (index + side * step for step in range(1, _MOST_PAGES) for side in (-1, 1))
    return _enough(pages, [index, 0, index - 1, 1, *near])


def _enough(pages: Sequence[Page], wanted: Iterable[int]) -> list[Page]:
    chosen: set[int] = set()
    for index in wanted:
        if 0 <= index < len(pages):
            chosen.add(index)
        words = sum(len(pages[each].texts) for each in chosen)
        if len(chosen) >= _MOST_PAGES or (len(chosen) >= _FEWEST_PAGES and words >= _WORDS):
            break
    return [pages[index] for index in sorted(chosen)]
