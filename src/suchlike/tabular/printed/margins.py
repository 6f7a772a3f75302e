"""The text above and below a table: its caption, and whatever may part it from a table on another page."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from suchlike.arrays import Flags, Floats, Ints
from suchlike.layout.spelling import CONTINUED, labels
from suchlike.layout.survey.survey import Survey

_CAPTION_GAP_EM = 3.0


@dataclass
class Margin:
    """Texts are spelled so that a running header is equal on every page, but a caption keeps its digits."""

    texts: list[str]
    tells: Flags  # for each: whether it is no running header or note
    caption: list[str]

    @cached_property
    def telling(self) -> set[str]:
        told = labels(list(compress(self.texts, self.tells.tolist())))
        return {label for label in told if label and not CONTINUED.search(label)}.union(self.caption)

    def repeats(self, other: "Margin") -> bool:
        return not self.telling or self.telling <= {*other.texts, *labels(other.texts)}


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
    level = fragments.middles[1, page]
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
        any(CONTINUED.search(fragments.texts[each]) for each in above[-6:].tolist()),
    )


def _margin(survey: Survey, fragments: Ints, telling: Flags, caption: list[int]) -> Margin:
    texts = survey.fragments.texts
    return Margin([texts[each] for each in fragments.tolist()], telling, [texts[each] for each in caption])
