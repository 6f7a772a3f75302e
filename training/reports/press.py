"""From placed blocks to the PDF: page furniture, and the order and grain of the content stream."""

import re
from collections import defaultdict

from training.reports.ink import Block, Text
from training.reports.matter import title_of
from training.reports.pages import Placed
from training.reports.pdf import measure, render
from training.reports.theme import Draft
from training.reports.values import text_maker

FURNITURE_LINES = 2.6
"""The room that a running header or footer takes."""


def _furniture(draft: Draft, number: int, count: int) -> list[Placed]:
    dice, theme, words = draft.dice, draft.theme, draft.words
    folio = dice.one("folio", words.options("page")).format(number, count)
    printed = text_maker("date", dice.at("printed"), dice, words)(dice.stream("printed"), 0)
    texts = [folio, title_of(draft), printed, words.fake(dice.stream("masthead"), "company"), "", ""]
    dice.stream("furniture").shuffle(texts)
    placed = []
    for name, y, slots in (
        ("running_header", theme.margin * 0.6, texts[:3]),
        ("footer", theme.paper[1] - theme.margin * 0.6 - theme.lines(1.6), texts[3:]),
    ):
        if not dice.trait(name, 0.65):
            continue
        block = Block()
        slots = slots[::-1] if number % 2 == 0 and dice.trait("mirrored_margins", 0.1) else slots
        for index, (text, align) in enumerate(zip(slots, ("left", "centre", "right"), strict=True)):
            if measure(text, theme.body) < theme.width / 3 - theme.em:
                look = dice.one("furniture look", ["", "small", "small italic"])
                block.put(theme.write(text, theme.width / 3, look, align), x=index * theme.width / 3)
        if dice.chance(f"{name} rule", 0.35):
            block.rule(0 if name == "footer" else theme.lines(1.1), theme.width)
        placed.append(Placed(block, 0, y, -1 if dice.chance("furniture first", 0.5) else 9))
    return placed


def _ordered(draft: Draft, placed: list[Placed], x: float, y: float) -> Block:
    order = draft.dice.pick("stream", cell=12, line=4, page_line=1, column=1, labels_first=2, backwards=1)
    page = Block()
    keys: list[tuple[float, ...]] = []
    for index, each in enumerate(placed):
        start = len(page.texts)
        page.put(each.block, each.x + x, each.y + y)
        for text in page.texts[start:]:
            match order:
                case "line" | "page_line":
                    keys.append((each.column * (order == "line"), round(text.y / 3), text.x))
                case "column":
                    keys.append((each.column, round(text.cell)))
                case "labels_first":
                    keys.append((each.column, index if draft.dice.chance("by record", 0.6) else 0, not text.label))
                case _:
                    keys.append((each.column, index, -text.cell * (order == "backwards")))
    page.texts = [page.texts[index] for index in sorted(range(len(keys)), key=keys.__getitem__)]
    return page


def _printer_lines(texts: list[Text]) -> list[Text]:
    """Each line as one string, padded with spaces."""
    lines: dict[int, list[Text]] = defaultdict(list)
    for text in texts:
        lines[round(text.y * 4 + 0.123)].append(text)
    left = min((text.x for text in texts), default=0)
    joined = []
    for _, pieces in sorted(lines.items()):
        string, pitch = "", measure(" ", pieces[0].style)
        for piece in sorted(pieces):
            string = string.ljust(int((piece.x - left) / pitch + 0.51)) + piece.text
        joined.append(pieces[0]._replace(x=left, text=string))
    return joined


def _single_words(texts: list[Text]) -> list[Text]:
    return [
        text._replace(x=text.x + measure(text.text[: word.start()], text.style), text=word.group())
        for text in texts
        for word in re.finditer(r"\S+", text.text)
    ]


def print_pages(draft: Draft, pages: list[list[Placed]]) -> bytes:
    dice, theme, drift = draft.dice, draft.theme, draft.drift
    shift = (drift.between("x", -12, 12), drift.between("y", -8, 8)) if drift else (0, 0)
    wander = 4 if dice.trait("page_shifts", 0.1) else 0
    mirror = 0.25 * (theme.margin - 16) if dice.trait("mirrored_margins", 0.1) else 0
    finished = []
    for number, placed in enumerate(pages, 1):
        x = theme.margin + shift[0] + mirror * (-1) ** (number + 1) + draft.rng.uniform(-wander, wander)
        page = _ordered(
            draft, placed + _furniture(draft, number, len(pages)), x, shift[1] + draft.rng.uniform(-wander, wander)
        )
        if theme.printer:
            page = Block(texts=_printer_lines(page.texts))
        elif dice.trait("drawn_by_word", 0.12):
            page.texts = _single_words(page.texts)
        finished.append(page)
    scale = drift.between("scale", 0.9, 1.1) if drift and drift.trait("sibling_scaled", 0.5) else 1
    weight = dice.one("rule weight", [0.25, 0.5, 0.5, 0.75, 1])
    return render(
        finished, theme.paper, scale=scale, weight=weight, thin_rectangles=dice.chance("thin rectangles", 0.35)
    )
