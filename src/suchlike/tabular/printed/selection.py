"""The part of a page in which tables are sought."""

from dataclasses import replace
from itertools import compress

from suchlike.common import Place
from suchlike.errors import DocumentError
from suchlike.read.page import Page
from suchlike.read.region import no_text_in_box, words_within

WORD_ARRAYS = ("boxes", "baselines", "style", "run", "spaced", "upright")


def cropped(page: Page, box: Place, name: str) -> Page:
    kept = words_within(page, box[1:])
    if not kept.any():
        raise DocumentError(no_text_in_box(name, page))
    arrays = {name: getattr(page, name)[kept] for name in WORD_ARRAYS}
    return replace(page, texts=list(compress(page.texts, kept.tolist())), **arrays)
