"""What a text says of its own part in a record."""

import re
from functools import lru_cache

from suchlike.attributes.lexicon import ATTRIBUTE, KNOWN, UNKNOWN
from suchlike.attributes.terms import phrase_terms, word_terms
from suchlike.tabular.model import shipped

COLONS = (":", "：")
LABEL_WORDS = 5  # more make a sentence
_LABEL_CHARACTERS = 40
_LIKELY = 0.5  # the attribute likelihood of text that is more often a label than not
_TYPES = {
    "link": r"(?:https?://|www\.|\.{0,2}/)\S+",
    "email": r"\S+@\S+\.\w+",
    "time": r"\d\d?:\d\d(?::\d\d)? ?(?:[ap]\.?m\.?)?(?: ?[-–] ?\d\d?:\d\d ?(?:[ap]\.?m\.?)?)?",
    "date": r"\d\d?([-/.])\d\d?\1\d\d(?:\d\d)?|\d{4}[-/.年]\d\d?[-/.月]\d\d?日?"
    r"|(?:\w+, )?(?:\d\d?\.?[- ][^\W\d]{3,9}\.?[- ]\d\d(?:\d\d)?|[^\W\d]{3,9}\.? \d\d?, \d{4})",
    "percent": r"[-+−]?[\d.,]+ ?%",
    "amount": r"[-−(]*(?:[$€£¥₹] ?-?[\d.,]+|[\d.,]+ ?[$€£円]|[\d.,]*\d[.,]\d\d)[-)]?",
    "number": r"[-+−(]?\d[\d.,]*\)?",
    "phone": r"(?=(?:\D*\d){7})\+?[\d(][\d ().-]+\d",
    "code": r"(?=.*\d)[A-Z\d][A-Z\d./-]+",
}
_PATTERNS = {name: re.compile(pattern, 0 if name == "code" else re.IGNORECASE) for name, pattern in _TYPES.items()}


@lru_cache(maxsize=8192)
def value_type(text: str) -> str:
    return next((name for name, pattern in _PATTERNS.items() if pattern.fullmatch(text)), "text")


def says_something(text: str) -> bool:
    return any(map(str.isalnum, text))


def could_be_label(text: str) -> bool:
    short = len(text) <= _LABEL_CHARACTERS and len(text.split()) <= LABEL_WORDS
    return short and sum(map(str.isalpha, text)) > 2 * sum(map(str.isdigit, text))


@lru_cache(maxsize=4096)
def reads_like_label(text: str) -> bool:
    """By the table model's lexicon: as a whole if it knows the phrase, and otherwise word by word."""
    if not could_be_label(text):
        return False
    lexicon = shipped().lexicon
    whole = lexicon.look_up(phrase_terms([text]).terms)[0]
    weights = whole if whole[KNOWN] > 0 else lexicon.of_texts(word_terms([text]), 1)[0]
    return bool(weights[ATTRIBUTE] + UNKNOWN[ATTRIBUTE] > _LIKELY)
