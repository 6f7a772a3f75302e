"""Text into the terms that the learned model weighs: words, whole short phrases and pairs of Japanese characters.

Pairs of characters need no segmenter, which would take several times as long as all the rest.
"""

import re
from itertools import compress, repeat
from operator import ne
from typing import NamedTuple

import numpy as np

from suchlike.arrays import Ints
from suchlike.attributes.words import JAPANESE

OPENING = 32  # characters of a text that are read: labels are shorter, and prose shows itself by then
_END = "\0"
_WORDS = re.compile(rf"[^\W\d_{JAPANESE}]+|[{JAPANESE}]+|\0")
_HAS_JAPANESE = re.compile(f"[{JAPANESE}]")
_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_TRIMMED = " :：*・\u3000【】[]■●◆□◇○"


class Terms(NamedTuple):
    terms: list[str]
    owner: Ints  # the text of each term


def word_terms(openings: list[str]) -> Terms:
    joined = _END.join([*openings, ""]).lower()
    found = _WORDS.findall(joined)
    if _HAS_JAPANESE.search(joined):
        found = [term for word in found for term in (_pairs(word) if "\u3005" <= word < "\ua000" else (word,))]
    words = np.fromiter(map(ne, found, repeat(_END)), bool, len(found))
    return Terms(list(compress(found, words.tolist())), np.cumsum(~words)[words])


def _pairs(run: str) -> list[str]:
    """A last character often tells what a word is: 名 a name, 日 a day, 率 a rate."""
    return [run[at : at + 2] for at in range(len(run))]


def phrase_terms(openings: list[str]) -> Terms:
    """Each text as a whole, without the spaces and marks that are set around labels, and with 0 for every digit."""
    joined = _END.join([*openings, ""]).lower().replace(" ", "").replace("\u3000", "").replace("\n", "")
    joined = joined.encode(errors="replace").translate(_ZEROS).decode()
    return Terms([f"={text.strip(_TRIMMED)}" for text in joined.split(_END)[:-1]], np.arange(len(openings)))


def class_terms(classes: list[str]) -> Terms:
    """The words of `class` attributes, such as `tableHeader` or `spec-label`."""
    words, owner = word_terms(re.sub("(?<=[a-z])(?=[A-Z])", " ", _END.join(classes)).split(_END)[: len(classes)])
    return Terms([f".{word}" for word in words], owner)
