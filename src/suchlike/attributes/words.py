"""The paper's words and their weights (Kitayama, Shimada and Endo, equations 1, 2 and 6)."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache

JAPANESE = "\u3005\u3041-\u30fa\u30fc\u3400-\u9fff"
_RUNS = rf"([{JAPANESE}]+)|([^\W_{JAPANESE}]+)"  # slow to compile, and only the paper's methods need it


@cache
def _segmenter() -> Callable[[str], list[str]]:
    from tinysegmenter import TinySegmenter

    segment: Callable[[str], list[str]] = lru_cache(maxsize=1 << 16)(TinySegmenter().tokenize)
    return segment


def words_of(text: str) -> list[str]:
    """Runs of letters and digits, in small letters. TinySegmenter stands in for the paper's ChaSen."""
    runs = re.findall(_RUNS, unicodedata.normalize("NFKC", text).lower())
    return [word for japanese, other in runs for word in (_segmenter()(japanese) if japanese else (other,))]


def weigh(cells: Iterable[tuple[list[str], bool]]) -> tuple[dict[str, float], float]:
    """The weights (1) and the threshold (6), from the words of cells and whether each cell is an attribute."""
    everywhere, in_attributes = Counter[str](), Counter[str]()
    for words, is_attribute in cells:
        everywhere.update(words)
        if is_attribute:
            in_attributes.update(words)
    weights = {word: count / everywhere[word] for word, count in in_attributes.items()}
    return weights, in_attributes.total() / max(everywhere.total(), 1)


def cell_weight(words: list[str], weights: Mapping[str, float]) -> float:
    """Equation 2."""
    return sum(weights.get(word, 0) for word in words) / max(len(words), 1)
