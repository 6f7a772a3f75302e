"""Breaking text into lines. Text carries its inline styles as made by `marked`."""

from functools import lru_cache

from training.pages.fonts import measure
from training.pages.ink import LEADER, Block, Line, Run, Style, Tag

_SWITCH = "\x1f"
_SLACK = 0.01  # points: rounding errors must not wrap a line
SHARE = {"left": 0, "justify": 0, "centre": 0.5, "right": 1}
"""How much of the spare width lies before a line."""

_Word = tuple[float, list[tuple[str, Style]]]


def marked(look: str, text: str) -> str:
    """Looks: b bold, i italic, u underlined, l link, m monospaced, ^ raised, _ lowered, y Symbol, z dingbat."""
    return f"{_SWITCH}{look}{text}{_SWITCH}."


@lru_cache(maxsize=2000)
def _restyled(style: Style, look: str) -> Style:
    match look:
        case "b":
            return style._replace(bold=True)
        case "i":
            return style._replace(italic=True)
        case "u" | "l":
            return style._replace(underline=True, colour=0x0000EE if look == "l" else style.colour)
        case "m" | "y" | "z":
            return style._replace(family={"m": "courier", "y": "Symbol", "z": "ZapfDingbats"}[look])
        case "^" | "_":
            return style.scaled(0.65)._replace(rise=style.size * (0.32 if look == "^" else -0.12))
    return style


def _words(text: str, style: Style) -> list[_Word]:
    if _SWITCH not in text:
        return [(measure(word, style), [(word, style)]) for word in text.split(" ") if word]
    words: list[_Word] = []
    touching = False
    for span in f".{text}".split(_SWITCH):
        own = _restyled(style, span[0])
        for index, part in enumerate(span[1:].split(" ")):
            touching = touching and not index
            if part:
                width, parts = words.pop() if touching else (0, [])
                words.append((width + measure(part, own), [*parts, (part, own)]))
                touching = True
    return words


def natural_width(text: str, style: Style) -> float:
    """The width at which nothing wraps."""
    if "\n" in text:
        return max(natural_width(part, style) for part in text.split("\n"))
    if _SWITCH not in text:
        return measure(text, style)
    return sum(measure(span[1:], _restyled(style, span[0])) for span in f".{text}".split(_SWITCH))


def least_width(text: str, style: Style) -> float:
    return max((width for width, _ in _words(text.replace("\n", " "), style)), default=0)


def _halves(word: _Word, room: float, forced: bool) -> tuple[_Word, _Word] | None:
    (text, style), *rest = word[1]
    if not forced and not (len(text) > 6 and text[:-1].isalpha() and text.islower()):
        return None
    for cut in range(len(text) - 1, 0, -1) if forced else range(len(text) - 4, 2, -1):
        head = text[:cut] + "-" * (not forced)
        if (forced or text[cut] not in "aeiou") and (width := measure(head, style)) <= room:
            return (width, [(head, style)]), (word[0] - measure(text[:cut], style), [(text[cut:], style), *rest])
    return None


def _break(words: list[_Word], first: float, later: float, space: float, hyphenate: bool) -> list[list[_Word]]:
    lines: list[list[_Word]] = [[]]
    room = first + _SLACK
    pending = words[::-1]
    while pending:
        word = pending.pop()
        if word[0] > room:
            if (hyphenate or not lines[-1]) and (halves := _halves(word, room, not lines[-1])):
                lines[-1].append(halves[0])
                word = halves[1]
            if lines[-1]:
                pending.append(word)
                lines.append([])
                room = later + _SLACK
                continue
        lines[-1].append(word)
        room -= word[0] + space
    return lines if words else []


def _line(words: list[_Word], style: Style, tag: Tag, justified: float) -> Line:
    spans: list[tuple[str, Style]] = []
    for _, parts in words:
        space = " " if spans else ""
        for text, own in parts:
            if spans and spans[-1][1] == own and own.family == style.family:
                spans[-1] = spans[-1][0] + space + text, own
            elif space and own != style:
                spans += [(" ", style), (text, own)]
            else:
                spans.append((space + text, own))
            space = ""
    widths = [measure(text, own) for text, own in spans]
    gaps = [text.count(" ") + text.count("\xa0") for text, _ in spans]
    spacing = (justified - sum(widths)) / sum(gaps) if justified and any(gaps) else 0
    line = Line(0, 0, 0, style.size, [], tag, spacing)
    for (text, own), width, count in zip(spans, widths, gaps, strict=True):
        line.runs.append(Run(line.width, text, own))
        line.width += width + count * spacing
    return line


def single(text: str, style: Style, tag: Tag, x: float = 0, y: float = 0, align: str = "left") -> Line:
    """One line, anchored on its baseline."""
    if _SWITCH in text:
        line = _line(_words(text, style), style, tag, 0)
    else:
        line = Line(0, 0, measure(text, style), style.size, [Run(0, text, style)], tag)
    line.x, line.y = x - line.width * SHARE[align], y
    return line


def baseline(style: Style, leading: float) -> float:
    """Of a block's first line."""
    return style.size * (0.27 + leading / 2)


def typeset(
    text: str,
    style: Style,
    width: float,
    tag: Tag,
    leading: float = 1.18,
    align: str = "left",
    indent: float = 0,
    hyphenate: bool = False,
) -> Block:
    """`indent` is the first line's; if it is negative, the other lines hang."""
    pitch, top = style.size * leading, baseline(style, leading)
    if text and indent <= 0 and "\n" not in text and _SWITCH not in text and measure(text, style) <= width + _SLACK:
        return Block(pitch, [single(text, style, tag, width * SHARE[align], top, align)])
    block = Block()
    first, later = max(indent, 0), max(-indent, 0)
    for paragraph in text.split("\n"):
        lines = _break(_words(paragraph, style), width - first, width - later, measure(" ", style), hyphenate)
        for index, words in enumerate(lines):
            x = later if index else first
            line = _line(words, style, tag, width - x if align == "justify" and index + 1 < len(lines) else 0)
            line.x, line.y = x + (width - x - line.width) * SHARE[align], block.height + top
            block.lines.append(line)
            block.height += pitch
    return block


def hanging(
    marker: str, text: str, style: Style, width: float, tag: Tag, tab: float, leading: float = 1.18, align: str = "left"
) -> Block:
    """Text set off from its marker by a tab."""
    mark = single(marker, style, tag, 0, baseline(style, leading))
    tab = max(min(tab, width / 3), mark.width + 0.3 * style.size)
    if tab > width / 2:
        return typeset(f"{marker} {text}", style, width, tag, leading)
    return Block(0, [mark]).put(typeset(text, style, width - tab, tag, leading, align), tab)


def leader(start: float, end: float, y: float, style: Style, dot: str) -> list[Line]:
    count = int((end - start - 0.35 * style.size) / measure(dot, style))
    return [single((dot * count).strip(), style, LEADER, end, y, "right")] if count > 4 else []
