"""Breaking styled text into lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from training.reports.ink import Block, MisfitError, Style, Text
from training.reports.pdf import measure

# A line break, a space, one CJK character with its closing punctuation, or a word.
TOKEN = re.compile(r"\n| |[\u3000-\u9fff][。、]?|[^\s\u3000-\u9fff]+")
SMALLEST_SHRINK = 0.72
LONG_CODE = 18
"""Characters, beyond which a word that is wider than its cell is broken."""


class Span(NamedTuple):
    text: str
    style: Style
    label: bool = False


@dataclass(frozen=True)
class Setting:
    align: str = "left"
    """Also "right", "centre" or "justify"."""
    indent: float = 0
    """Of each paragraph's first line; if negative, the other lines hang."""
    hyphenate: bool = False
    parting: float = 0
    """Lines of space between paragraphs."""


@dataclass
class _Word:
    spans: list[Span]
    spaces: int = 0
    opens: bool = False
    blank_above: bool = False

    @property
    def width(self) -> float:
        return sum(measure(span.text, span.style) for span in self.spans)

    @property
    def lead(self) -> float:
        return self.spaces * measure(" ", self.spans[0].style)


def natural_width(spans: Sequence[Span]) -> float:
    """The width at which nothing wraps."""
    widths = [0.0]
    for span in spans:
        first, *others = span.text.split("\n")
        widths[-1] += measure(first, span.style)
        widths += [measure(line, span.style) for line in others]
    return max(widths)


def least_width(spans: Sequence[Span]) -> float:
    return max((word.width for word in _words(spans)), default=0)


def _words(spans: Sequence[Span]) -> list[_Word]:
    words: list[_Word] = []
    spaces, opens, breaks = 0, True, 0
    for span in spans:
        for token in TOKEN.findall(span.text):
            if token == "\n":
                opens, breaks = True, breaks + 1
            elif token == " ":
                spaces += 1
            elif spaces or opens or token >= "\u3000":
                words.append(_Word([Span(token, span.style, span.label)], spaces, opens, breaks > 1))
                spaces, opens, breaks = 0, False, 0
            else:
                words[-1].spans.append(Span(token, span.style, span.label))
    return words


def _hyphenate(word: _Word, room: float) -> tuple[_Word, _Word] | None:
    span, *rest = word.spans
    if span.text.isalpha() and span.text[1:].islower():
        for cut in range(len(span.text) - 3, 2, -1):
            head = _Word([span._replace(text=span.text[:cut] + "-")], word.spaces)
            if span.text[cut] not in "aeiou" and head.lead + head.width <= room:
                return head, _Word([span._replace(text=span.text[cut:]), *rest])
    return None


def _break_address(word: _Word, room: float) -> tuple[_Word, _Word] | None:
    """Parts a URL or a long code after one of its marks."""
    span, *rest = word.spans
    if len(span.text) > LONG_CODE:
        for mark in reversed(list(re.finditer(r"[/_@.-](?=\w{3})", span.text))):
            head = _Word([span._replace(text=span.text[: mark.end()])], word.spaces, word.opens)
            if head.lead + head.width <= room:
                return head, _Word([span._replace(text=span.text[mark.end() :]), *rest])
    return None


def _shrink(word: _Word, room: float, rigid: bool) -> None:
    factor = room / word.width
    if rigid or factor < SMALLEST_SHRINK:
        raise MisfitError(word.spans[0].text)
    word.spans = [span._replace(style=span.style._replace(size=span.style.size * factor)) for span in word.spans]


def _break(words: list[_Word], width: float, setting: Setting, rigid: bool) -> list[tuple[float, list[_Word]]]:
    """Each line's indent and words."""
    lines: list[tuple[float, list[_Word]]] = []
    room = 0.0
    pending = words[::-1]
    while pending:
        word = pending.pop()
        needed = word.lead + word.width
        if not word.opens and needed <= room + 0.01:
            lines[-1][1].append(word)
            room -= needed
            continue
        if setting.hyphenate and not word.opens and (halves := _hyphenate(word, room)):
            lines[-1][1].append(halves[0])
            word = halves[1]
        indent = max(0, setting.indent if word.opens else -setting.indent)
        if word.width > width - indent + 0.01 and (halves := _break_address(word, width - indent)):
            word = halves[0]
            pending.append(halves[1])
        if word.width > width - indent + 0.01:
            _shrink(word, width - indent, rigid)
        word.spaces = 0
        lines.append((indent, [word]))
        room = width - indent - word.width
    return lines


def _runs(words: list[_Word], x: float, y: float, stretch: float) -> list[Text]:
    texts: list[Text] = []
    for word in words:
        x += word.lead + (stretch if word.spaces else 0)
        spaces = word.spaces
        for span in word.spans:
            if texts and (texts[-1].style, texts[-1].label) == (span.style, span.label) and not (stretch and spaces):
                last = texts[-1]
                texts[-1] = Text(last.x, y, last.text + " " * spaces + span.text, span.style, span.label)
            else:
                texts.append(Text(x, y, span.text, span.style, span.label))
            x += measure(span.text, span.style)
            spaces = 0
    return texts


def typeset(spans: Sequence[Span], width: float, setting: Setting, leading: float, *, rigid: bool = False) -> Block:
    """The spans wrapped to `width`. A word too long is shrunk to fit, unless the type is `rigid`."""
    block = Block()
    lines = _break(_words(spans), width, setting, rigid)
    for index, (indent, words) in enumerate(lines):
        size = max(word.spans[0].style.size for word in words)
        if index and words[0].opens:
            block.height += size * leading * (words[0].blank_above or setting.parting)
        slack = width - indent - sum(word.lead + word.width for word in words)
        last = index + 1 == len(lines) or lines[index + 1][1][0].opens
        gaps = sum(bool(word.spaces) for word in words)
        stretch = slack / gaps if setting.align == "justify" and gaps and not last else 0
        x = indent + slack * {"right": 1, "centre": 0.5}.get(setting.align, 0)
        block.texts += _runs(words, x, block.height + size * (0.28 + leading / 2), stretch)
        block.height += size * leading
    return block
