"""The generated pages that the table finder is trained on."""

import numpy as np
import pytest

from suchlike.read.pdf import Pdf
from training.pages import make_page


@pytest.mark.parametrize("seed", range(12))
def test_a_made_page_is_repeatable_and_its_words_lie_in_its_pieces(seed: int) -> None:
    content, pieces = make_page(seed)
    assert (content, pieces) == make_page(seed)
    with Pdf(content) as pdf:
        page = pdf.page(1)
    boxes = np.array([piece.box for piece in pieces])
    middles = (page.boxes[:, None, :2] + page.boxes[:, None, 2:]) / 2
    inside = ((boxes[:, :2] <= middles) & (middles <= boxes[:, 2:])).all(axis=2)
    for word, owners in zip(page.texts, inside, strict=True):
        assert any(word in pieces[index].text for index in np.flatnonzero(owners))
