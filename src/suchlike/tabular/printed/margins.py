"""The text above and below a table: its caption, and whatever may part it from a table on another page."""

import re
from typing import NamedTuple

import numpy as np

from suchlike.arrays import Flags, Floats, Ints
from suchlike.layout.spelling import labels
from suchlike.layout.survey.survey import Survey

_CAPTION_GAP_EM = 3.0
_CONTINUED = re.compile(r"\bcont(?:inu|'d|d\b|\.)|\bsuite\b|fortsetzung|続き|つづき", re.IGNORECASE)


class Margin(NamedTuple):
    """Texts are spelled so that a running header is equal on every page."""

    texts: frozenset[str]
    telling: frozenset[str]  # those that are no running header or note

    def repeats(self, other: "Margin") -> bool:
        return self.telling <= other.texts


class Margins(NamedTuple):
    caption: Ints  # fragments
    above: Margin
    below: Margin
    continued: bool  # whether the text above says so


def margins_of(survey: Survey, members: Ints, box: Floats) -> Margins:
    fragments = survey.fragments
    page = fragments.on_page(fragments.page[members[0]])
    page = page[~fragments.typed_rule[page]]
    boxes = fragments.boxes[page]
    level = boxes[:, 1::2].mean(axis=1)
    above, below = page[level < box[1]], page[level > box[3]]

    caption, top = [], box[1]
    for each in page[(level < box[1]) & (boxes[:, 0] < box[2]) & (boxes[:, 2] > box[0])][::-1].tolist():
        if survey.odds_of("caption")[each] < 0 or top - fragments.boxes[each, 3] > _CAPTION_GAP_EM * fragments.em[each]:
            break
        caption.append(each)
        top = min(top, fragments.boxes[each, 1])
    running = survey.odds_of("furniture")
    return Margins(
        np.array(caption[::-1], np.intp),
        _margin(survey, above, running[above] < 0, caption),
        _margin(survey, below, np.maximum(running[below], survey.odds_of("note")[below]) < 0, []),
        any(_CONTINUED.search(fragments.texts[each]) for each in above[-6:].tolist()),
    )


def _margin(survey: Survey, fragments: Ints, telling: Flags, caption: list[int]) -> Margin:
    """A caption keeps its digits: Table 3 is not Table 4."""
    texts = [survey.fragments.texts[each] for each in fragments.tolist()]
    spelled = labels(texts)
    told = (label for label, tells in zip(spelled, telling, strict=False) if tells and not _CONTINUED.search(label))
    return Margin(frozenset(texts + spelled), frozenset([*told, *map(survey.fragments.texts.__getitem__, caption)]))
