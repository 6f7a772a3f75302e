"""Labelled tables into the paper's word weights and threshold."""

from collections.abc import Callable, Iterable, Iterator

from suchlike.attributes.words import weigh
from suchlike.tabular.teaching.fitting import Batch
from suchlike.tabular.teaching.samples import Sample

_LONGEST_WORD = 30  # characters: a longer run is a code, or a sentence in a script without spaces
Segment = Callable[[str], list[str]]


def weights_of(batches: list[Batch], segment: Segment) -> tuple[dict[str, float], float]:
    """Equations 1 and 6. A word that only one site uses is left out, unless the site is public."""
    cells = [(sample, segment(text), is_attribute) for sample, text, is_attribute in _cells(batches)]
    weights, threshold = weigh((words, is_attribute) for _, words, is_attribute in cells)
    shared = _shared((sample, words) for sample, words, _ in cells)
    return {word: each for word, each in weights.items() if word in shared and len(word) <= _LONGEST_WORD}, threshold


def _cells(batches: list[Batch]) -> Iterator[tuple[Sample, str, bool]]:
    for batch in batches:
        filled = batch.cells.filled
        samples = map(batch.samples.__getitem__, batch.grids.table[filled].tolist())
        texts = map(batch.grids.texts.__getitem__, filled.tolist())
        yield from zip(samples, texts, (batch.roles() == 1).tolist(), strict=True)


def _shared(cells: Iterable[tuple[Sample, list[str]]]) -> set[str]:
    shared, first_site = set[str](), dict[str, str]()
    for sample, words in cells:
        shared.update(
            word for word in words if sample.public or first_site.setdefault(word, sample.site) != sample.site
        )
    return shared
