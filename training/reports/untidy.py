"""The slips of documents made by hand, in the style, spacing and spelling of their text."""

import re

from training.reports.ink import Block, Style
from training.reports.theme import OTHER_FACE, Draft
from training.reports.typeset import Span

LINK = "#0563c1"
RAISED = re.compile(r"((?<=\d)(?:st|nd|rd|th)\b|(?<=\S)[*†®]+)")


def _other_face(style: Style, family: str) -> Style:
    return style._replace(family=family) if style.family in OTHER_FACE else style


def pasted(draft: Draft, spans: list[Span]) -> list[Span]:
    """The spans in a slightly different size, face or colour."""
    rng = draft.rng
    change, size = (
        rng.choice(["size", "size", "face", "both", "colour", "weight"]),
        rng.choice([0.85, 0.92, 0.95, 1.08]),
    )
    colour = rng.choice([LINK, "#c00000", "#222222", "#555555"])

    def changed(style: Style) -> Style:
        if change in ("size", "both"):
            style = style._replace(size=round(style.size * size, 1))
        if change in ("face", "both"):
            return _other_face(style, OTHER_FACE.get(style.family, ""))
        if change == "weight":
            return style._replace(italic=not style.italic)
        return style._replace(colour=colour) if change == "colour" else style

    return [span._replace(style=changed(span.style)) for span in spans]


def emphasise(draft: Draft, span: Span) -> list[Span]:
    """A few words in italic, bold, a link's colour or monospace, as likely at either end as inside."""
    rng, style, words = draft.rng, span.style, span.text.split(" ")
    if len(words) < 2:
        return [span]
    length = rng.randint(1, min(4, len(words) // 2))
    start = rng.choice([0, len(words) - length, *(rng.randint(0, len(words) - length) for _ in range(2))])
    others = [
        style._replace(italic=not style.italic),
        style._replace(bold=True),
        style._replace(colour=LINK),
        _other_face(style, "courier"),
    ]
    other = rng.choice(draft.dice.stream("stresses").sample(others, 2))
    pieces = [(words[:start], style), (words[start : start + length], other), (words[start + length :], style)]
    filled = [(piece, each) for piece, each in pieces if piece]
    return [Span(" " * bool(index) + " ".join(piece), each) for index, (piece, each) in enumerate(filled)]


def _raise_marks(span: Span) -> list[Span]:
    small = span.style._replace(size=round(span.style.size * 0.65, 1), rise=span.style.size * 0.33)
    pieces = enumerate(RAISED.split(span.text))
    return [Span(text, small if index % 2 else span.style) for index, text in pieces if text]


def value_spans(draft: Draft, text: str, style: Style, *, wordy: bool, stressed: bool) -> list[Span]:
    """A value as it was keyed in."""
    rng = draft.rng
    if " " in text and draft.slips("double_spaces"):
        words = text.split(" ")
        words[rng.randrange(len(words) - 1)] += " " * rng.choice([1, 1, 2, 3, 4])
        text = " ".join(words)
    if wordy and draft.slips("stray_breaks"):
        text = re.sub(r"(?<=[.,;]) |\n", rng.choice(["\n", "\n\n"]), text, count=1)
    spans = [Span(text, style)]
    if stressed or (wordy and draft.slips("inline_styles")):
        spans = emphasise(draft, spans[0])
    if not draft.theme.plain and RAISED.search(text) and draft.dice.trait("superscripts", 0.6):
        spans = [piece for span in spans for piece in _raise_marks(span)]
    return spans


def respell(draft: Draft, label: str) -> str:
    """The label, now and then in another case or number, or with its colon or space astray."""
    if not draft.slips("respelled_labels") or not (word := label.rstrip(": \n")):
        return label
    tail = label[len(word) :]
    plural = word[:-1] if word[-1] in "sS" else word + draft.rng.choice(["s", "(s)"])
    spellings = [word.capitalize(), word.title(), word.upper(), plural, plural]
    return draft.rng.choice([*(each + tail for each in spellings), word + tail.replace(":", ""), f"{label} "])


def nudge(draft: Draft, habit: str) -> float:
    """How far right of its place something is set: mostly by a space or two, seldom by a tab."""
    return draft.theme.em * draft.rng.choice([0.15, 0.28, 0.28, 0.55, 0.8, 1.2, 2]) if draft.slips(habit) else 0


def displace(draft: Draft, block: Block) -> Block:
    """The block with its text off to one side."""
    if not (shift := nudge(draft, "shifted_blocks")):
        return block
    shift *= draft.rng.choice([1, 1, -0.5])
    return Block(block.height, shapes=block.shapes).put(Block(0, block.texts), shift)


def uneven(draft: Draft, lines: float) -> float:
    """A gap in lines, which is sometimes narrower or wider than meant."""
    if not draft.slips("uneven_gaps"):
        return lines
    return draft.rng.choice([lines * 0.4, lines + 0.25, lines + 0.5, lines + 1, lines * 2])
