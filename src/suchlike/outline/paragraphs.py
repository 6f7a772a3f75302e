"""A page's lines into blocks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from suchlike.layout.wrapping import is_unspaced
from suchlike.outline.block import Block
from suchlike.outline.leaves import Leaf
from suchlike.outline.line import Line
from suchlike.outline.markers import BULLET, CAPTION, DASH, ORDINAL, SECTION, ends_sentence

SAME_SIZE = 0.07  # share by which the sizes of one paragraph's lines may differ
INDENT_EM = 0.6  # less is the jitter of a first letter
_LEADING_EM = 1.3  # from baseline to baseline, where a document shows nothing else
_WIDEST_LEADING_EM = 2.6  # double spacing
_SPACED_EM = 0.2  # more than the usual leading: space between paragraphs
_SLACK_EM = 1.5  # a space, and what a typesetter leaves to balance ragged lines
_FEW_WORDS = 3  # a line of no more may be the widest of a stack of labels, and so only seem full
_FEW_CHARACTERS = 15  # of Chinese or Japanese without a space: fewer may be a name or a title
_LIKELY = 2.0  # log odds by which the network must overrule what the shape of the lines suggests
_COLUMN_LINES = 4  # above and below a line, that show how wide its column is
_NEAR_EM = 4.0  # lines further apart say nothing about each other's column
_PAGE_NUMBER_LAST = re.compile(r" (?:\d{1,4}|[ivx]{1,5}|[A-Z\d]{1,2}-\d{1,3})$")


def measure_rooms(lines: list[Line]) -> None:
    """Tell each line how much of its column it leaves free."""
    edges = [line.x1 for line in lines]
    pairs = [
        (at, line.above)
        for at, line in enumerate(lines)
        if line.above >= 0 and line.top - lines[line.above].top < _NEAR_EM * line.style.size
    ]
    for ordered in (pairs, [(upper, lower) for lower, upper in reversed(pairs)]):
        reach = [(line.x1, 0) for line in lines]
        for at, other in ordered:
            edge, age = reach[other]
            if reach[at][0] < edge < lines[at].limit and age < _COLUMN_LINES:
                reach[at] = edge, age + 1
                edges[at] = max(edges[at], edge)
    for line, edge in zip(lines, edges, strict=True):
        line.room = edge - line.x1


def is_full(line: Line, following: Line) -> bool:
    """Whether the next line's first word would not have fitted."""
    first = following.first_width if following.words > 1 or following.text.isascii() else following.style.size
    return line.room < first + _SLACK_EM * line.style.size


def usual_leadings(leaves: Iterable[Leaf]) -> dict[float, float]:
    """For each size of type, the commonest step in ems between lines that plainly belong together."""
    steps: defaultdict[float, Counter[float]] = defaultdict(Counter)
    for leaf in leaves:
        for line in leaf.lines:
            if line.above >= 0 and (
                line.wrap_odds > 0
                or (line.text[0].islower() and line.words > _FEW_WORDS)
                or _runs_on_unspaced(leaf.lines[line.above], line)
            ):
                upper, size = leaf.lines[line.above], line.style.size
                if upper.style.size == size and (step := (line.top - upper.top) / size) < _WIDEST_LEADING_EM:
                    steps[size][round(step * 20) / 20] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in steps.items()}


def find_blocks(leaf: Leaf, dropped: set[Line], leadings: dict[float, float]) -> list[Block]:
    measure_rooms(leaf.lines)
    groups: list[list[Line]] = []
    open_at: dict[int, list[Line]] = {}  # by the index of the last line
    for at, line in enumerate(leaf.lines):
        if line in dropped:
            continue
        group = open_at.get(line.above)
        if group and _wraps(leaf, group, line, leadings.get(line.style.size, _LEADING_EM)):
            del open_at[line.above]
        elif not line.upright and at - 1 in open_at and _runs_down_beside(leaf.lines[at - 1], line):
            group = open_at.pop(at - 1)
        else:
            groups.append(group := [])
        group.append(line)
        open_at[at] = group
    return list(map(Block.of, groups))


def _runs_on_unspaced(upper: Line, line: Line) -> bool:
    """Chinese and Japanese have no small letters to show it, but their prose is long and breaks in mid-word."""
    end, start = upper.text[-1], line.text[0]
    if end.isascii() or upper.gapped or upper.style != line.style or len(upper.text) < _FEW_CHARACTERS * upper.words:
        return False
    return (end + start).isalpha() and is_unspaced(end) and is_unspaced(start) and line.x0 <= upper.x0 + 1


def _runs_down_beside(right: Line, line: Line) -> bool:
    """Whether it is the next line of vertical Chinese or Japanese on a level page."""
    step, size = right.x0 - line.x0, line.style.size
    beside = not right.upright and right.style == line.style and size / 2 < step < _WIDEST_LEADING_EM * size
    return beside and abs(right.top - line.top) < _NEAR_EM * size and is_unspaced(line.text[0])


def is_entry(line: Line) -> bool:
    """Whether it ends as an entry of a table of contents does."""
    return line.gapped and line.room < line.style.size and bool(_PAGE_NUMBER_LAST.search(line.text))


def is_code(line: Line) -> bool:
    return line.spans[0].look.code and all(span.look.code for span in line.spans)


def has_bullet(line: Line) -> bool:
    """Word prints its hollow bullet as a letter, and a font without a Unicode map leaves a bullet unknown."""
    return line.bulleted or bool(BULLET.match(line.text)) or (line.tabbed and line.text[:2] in ("o ", "\ufffd ", "§ "))


def _wraps(leaf: Leaf, group: list[Line], line: Line, leading: float) -> bool:
    upper, size = group[-1], line.style.size
    step = (line.top - upper.top) / size
    if not (upper.upright and line.upright):
        return False
    if abs(upper.style.size - size) > SAME_SIZE * size:
        # Code within a sentence is often set smaller.
        inline_code = any(span.look.code for span in line.spans) != any(span.look.code for span in upper.spans)
        running = (
            upper.words > _FEW_WORDS
            and is_full(upper, line)
            and not ends_sentence(upper.text)
            and upper.text[-1] != ":"
        )
        return inline_code and running and line.top - upper.bottom < size
    if step > _WIDEST_LEADING_EM or has_bullet(line) or line.spans[0].look.rise > 0 or is_entry(upper):
        return False
    if upper.tag >= 0 and line.tag >= 0 and (leaf.tags[upper.tag].level or leaf.tags[line.tag].level):
        return upper.tag == line.tag
    if is_code(upper) and is_code(line) and (upper.gapped or line.gapped):
        return step < leading + _SPACED_EM
    full, stopped = is_full(upper, line), ends_sentence(upper.text) or upper.text[-1] in ":;"
    if ORDINAL.match(line.text) or DASH.match(line.text) or (line.tabbed and SECTION.match(line.text)):
        listed = ORDINAL.match(group[0].text) or DASH.match(group[0].text)
        if line.tabbed or stopped or not full or (listed and line.x0 < group[0].x0 + INDENT_EM * size):
            return False
    runs_on = line.text[0].islower() and not stopped and (upper.words > 1 or line.wrap_odds > 0)
    runs_on |= full and _runs_on_unspaced(upper, line)
    if step > leading + _SPACED_EM:
        return full and runs_on and line.wrap_odds > 0
    if (runs_on and (full or line.wrap_odds > 0)) or (full and not stopped and _ends_lead_in(upper, line)):
        return True
    if _changes_face(upper, line, stopped=stopped, full=full) or (stopped and CAPTION.match(line.text)):
        return False
    if (upper.gapped or line.gapped) and not is_entry(line) and line.wrap_odds < 0:
        return False
    indent = (line.x0 - upper.x0) / size
    if abs(indent) > INDENT_EM and abs(line.x0 + line.x1 - upper.x0 - upper.x1) < size:  # centred
        return not stopped and (full or line.wrap_odds > 0)
    if len(group) > 1 and abs(indent) > INDENT_EM:
        return False
    if upper.tag != line.tag and stopped:
        return False
    title = upper.style == line.style and line.style.bold and upper.uniform and line.uniform  # broken by choice
    return line.wrap_odds > (-_LIKELY if title or (full and upper.words > _FEW_WORDS) else _LIKELY)


def _ends_lead_in(upper: Line, line: Line) -> bool:
    """Whether bold words that open a paragraph run on into this line, and stop there."""
    opening = line.spans[0]
    return upper.spans[-1].look.bold and opening.look.bold and len(line.spans) > 1 and ends_sentence(opening.text)


def _changes_face(upper: Line, line: Line, *, stopped: bool, full: bool) -> bool:
    """Whether one of them is a heading to the other. A lead-in that fills its line ends in a stop."""
    one, other = upper.spans[-1].look, line.spans[0].look
    if (one.bold, one.italic) == (other.bold, other.italic):
        return upper.style.colour != line.style.colour and not (full and upper.words > _FEW_WORDS)
    if upper.uniform and one.bold > other.bold:
        return not (stopped and full)
    return not full or (stopped and line.uniform and other.bold)
