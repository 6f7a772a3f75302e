"""Rejoining the paragraphs that a column, a page or a float has broken."""

from suchlike.outline.block import Block
from suchlike.outline.markers import ends_sentence
from suchlike.outline.paragraphs import INDENT_EM, SAME_SIZE, is_full

_ASIDES = ("footnote", "caption", "figure", "table")
_PROSE_EM = 10  # a narrower line is a label or an address, which is short by choice
_CODE_GAP_EM = 4.0  # up to three blank lines


def rejoined(blocks: list[Block]) -> list[Block]:
    """What stood between the parts of a paragraph comes after it."""
    flow: list[Block] = []
    unfinished: Block | None = None
    interrupted = False
    for block in blocks:
        if flow and flow[-1].type == "footnote" and _continues_note(flow[-1], block):
            flow[-1].rest.append(block)
        elif unfinished and _continues(unfinished, block, interrupted=interrupted):
            unfinished.rest.append(block)
            interrupted = False
        else:
            flow.append(block)
            if block.type in _ASIDES or (interrupted and unfinished and _is_small_print(block, unfinished)):
                interrupted |= block.type != "footnote"
            else:
                unfinished, interrupted = block if block.type in ("paragraph", "item", "code") else None, False
    return flow


def _same_size(one: Block, other: Block) -> bool:
    return abs(one.style.size - other.style.size) <= SAME_SIZE * one.style.size


def _is_small_print(block: Block, beside: Block) -> bool:
    """As the source and the notes under a table are."""
    return block.type == "paragraph" and block.style.size < (1 - SAME_SIZE) * beside.style.size


def _continues_note(note: Block, block: Block) -> bool:
    last = note.rest[-1] if note.rest else note
    if block.type != "paragraph" or not _same_size(last, block) or not last.stands_over(block):
        return False
    return block.top - last.bottom < block.style.size / 2


def _continues(start: Block, block: Block, *, interrupted: bool) -> bool:
    last = start.rest[-1] if start.rest else start
    if not block.lines or block.page > last.page + 1 or not _same_size(last, block):
        return False
    end, first, size = last.lines[-1], block.lines[0], block.style.size
    if "code" in (start.type, block.type):
        near = block.page > last.page or 0 < block.top - last.top < last.bottom - last.top + _CODE_GAP_EM * size
        return start.type == block.type and near and not interrupted
    if block.type != "paragraph" or end.gapped or end.x1 - end.x0 < _PROSE_EM * size or not is_full(end, first):
        return False
    if last.stands_over(block) and not interrupted:
        return False
    stopped = ends_sentence(end.text) or end.text[-1] == ":" or end.spans[-1].look.rise > 0
    if first.text[0].islower() and not stopped:
        return True
    if interrupted or len(last.lines) < 2 or last.style != block.style or _is_indented(block) or first.gapped:
        return False
    # Where paragraphs start with an indent, a line without one starts none.
    return not stopped or (_is_indented(start) and len(block.lines) > 1 and end.room < size / 2)


def _is_indented(block: Block) -> bool:
    return block.lines[0].x0 - block.x0 > INDENT_EM * block.style.size
