"""A line of text, as the later steps see it."""

import msgspec

from suchlike.outline.element import Span
from suchlike.read.page import Style


class Line(msgspec.Struct, gc=False, eq=False):
    """A printed line of one column. Places are in the reading frame, and odds are the survey's log odds."""

    page: int
    x0: float
    top: float
    x1: float
    bottom: float
    text: str
    spans: list[Span]
    style: Style  # of most of its characters
    uniform: bool  # nearly all of it is as large, bold and slanted as that
    upright: bool
    drawn: int  # the place of its first word in the order of drawing
    words: int
    first_width: float  # of its first word
    second_x: float  # where its second word starts
    tabbed: bool  # more than a space follows its first word
    gapped: bool  # a wide gap comes before a later word
    bulleted: bool  # a shape is drawn before it
    tag: int  # as in `Tags.of_run`
    piece: int  # the lone table row of its page that it is part of, or -1
    heading_odds: float
    caption_odds: float
    note_odds: float
    furniture_odds: float
    wrap_odds: float  # that it continues the line above
    above: int  # an index into the lines of its page, or -1
    limit: float  # where the next text on its right starts
    room: float = 0  # between its end and its column's right edge
