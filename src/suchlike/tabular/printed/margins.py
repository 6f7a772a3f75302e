"""The text above and below a table: its caption, and whatever may part it from a table on another page."""

import re
from typing import NamedTuple

import numpy as np

from suchlike.arrays import Floats, Ints
from suchlike.layout.spelling import labels
from suchlike.layout.survey.survey import Survey

_CAPTION_GAP_EM = 3.0
_CONTINUED = re.compile(r"\bcont(?:inu|'d|d\b|\.)|\bsuite\b|fortsetzung|続き|つづき", re.IGNORECASE)


class Margins(NamedTuple):
    """Texts are spelled so that a running header is equal on every page."""

    caption: Ints  # fragments
    above: frozenset[str]
    below: frozenset[str]
    continued: bool  # whether the text above says so


def margins_of(survey: Survey, members: Ints, box: Floats) -> Margins:
    fragments = survey.fragments
    page = fragments.on_page(fragments.page[members[0]])
    page = page[~fragments.typed_rule[page] & (survey.odds_of("furniture")[page] < 0)]
    boxes = fragments.boxes[page]
    level, over = boxes[:, 1::2].mean(axis=1), (boxes[:, 0] < box[2]) & (boxes[:, 2] > box[0])
    above, below = page[level < box[1]], page[(level > box[3]) & (survey.odds_of("note")[page] < 0)]

    caption, top = [], box[1]
    for each in page[(level < box[1]) & over][::-1].tolist():
        if survey.odds_of("caption")[each] < 0 or top - fragments.boxes[each, 3] > _CAPTION_GAP_EM * fragments.em[each]:
            break
        caption.append(each)
        top = min(top, fragments.boxes[each, 1])
    upper, lower = ([fragments.texts[each] for each in side.tolist()] for side in (above, below))
    numbered = [fragments.texts[each] for each in caption]  # Table 3 is not Table 4
    return Margins(
        np.array(caption[::-1], np.intp),
        frozenset(filter(None, [*labels(upper), *numbered])),
        frozenset(filter(None, labels([text for text in lower if not _CONTINUED.search(text)]))),
        any(map(_CONTINUED.search, upper[-6:])),
    )
