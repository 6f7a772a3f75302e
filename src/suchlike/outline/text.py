"""A block's lines into the spans of its element."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from suchlike.layout.wrapping import Joiner
from suchlike.outline.block import Block
from suchlike.outline.element import PLAIN, Look, Span
from suchlike.outline.line import Line
from suchlike.outline.lines import FIXED_WIDTH_EM

_BLANK_LINE_EM = 0.7  # of white


def joiner_for(blocks: list[Block]) -> Joiner:
    def words() -> set[str]:
        return {word for block in blocks for line in block.lines for word in line.text.split()[1:-1]}

    def breaks() -> Iterator[tuple[str, str]]:
        pairs = (pair for block in blocks for pair in pairwise(block.lines))
        return ((upper.text[-40:], lower.text) for upper, lower in pairs if upper.text[-1] == "-")

    return Joiner(words, breaks)


def spans_of(block: Block, joiner: Joiner, *, typewritten: bool) -> list[Span]:
    """Without its marker, and without a look that all of a heading or of the document has."""
    lines = [line for part in (block, *block.rest) for line in part.lines]
    if block.type == "code":
        return [Span("\n".join(_preformatted(lines)))]
    spans = _wrapped(lines, joiner)
    if block.marker:
        spans = _without_start(spans, len(block.marker))
    if block.type == "heading" or typewritten:
        common = {"bold": False, "italic": False} if block.type == "heading" else {}
        spans = [Span(span.text, replace(span.look, code=False, **common)) for span in spans]
    return _merged(spans)


def _wrapped(lines: list[Line], joiner: Joiner) -> list[Span]:
    spans = list(lines[0].spans)
    for upper, line in pairwise(lines):
        joint = joiner.joint(upper.text, line.text)
        if joint is None:
            spans[-1] = Span(spans[-1].text[:-1], spans[-1].look)
        spans.append(Span(" " + line.spans[0].text, line.spans[0].look) if joint else line.spans[0])
        spans += line.spans[1:]
    return spans


def _without_start(spans: list[Span], count: int) -> list[Span]:
    for at, span in enumerate(spans):
        if rest := span.text[max(count, 0) :].lstrip():
            return [Span(rest, span.look), *spans[at + 1 :]]
        count -= len(span.text)
    return []


def _merged(spans: list[Span]) -> list[Span]:
    groups: list[tuple[Look, list[str]]] = []
    for span in spans:
        if groups and (groups[-1][0] == span.look or _is_stray_stop(span, groups[-1][0])):
            groups[-1][1].append(span.text)
        elif span.text:
            groups.append((span.look, [span.text]))
    return [Span(_single_spaced("".join(texts)), look) for look, texts in groups]


def _is_stray_stop(span: Span, before: Look) -> bool:
    """Punctuation that is bold or slanted by itself is so by accident."""
    return span.text in (".", ",", ";", ":") and before == PLAIN and not (span.look.rise or span.look.link)


def _single_spaced(text: str) -> str:
    return " " * text.startswith(" ") + " ".join(text.split()) if "  " in text else text


def _preformatted(lines: list[Line]) -> Iterator[str]:
    left, size = min(line.x0 for line in lines), max(lines[0].style.size, 1)
    for upper, line in pairwise([lines[0], *lines]):
        if upper.page == line.page and line.top - upper.bottom > _BLANK_LINE_EM * size:
            yield ""
        yield " " * round((line.x0 - left) / (FIXED_WIDTH_EM * size)) + line.text
