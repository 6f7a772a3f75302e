"""Which keys, down the side or between the columns, name which values."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from suchlike.tabular.cell import Cell
from suchlike.tabular.reading.body import Body
from suchlike.tabular.reading.lines import Line


class Block(NamedTuple):
    """The places of neighbouring key columns, and of the values that they name. Key/value/key/value has two."""

    keys: list[int]
    values: list[int]


def is_key(cell: Cell, key_cols: Set[int]) -> bool:
    """Where keys are grouped, the value of one without subkeys starts in their column and spans out of it."""
    return cell.col in key_cols and (cell.col + cell.colspan - 1 in key_cols or cell.col - 1 not in key_cols)


def blocks_of(body: Body) -> list[Block]:
    blocks = [Block([], [])]
    for place, col in enumerate(body.cols):
        last = blocks[-1]
        if col not in body.key_cols:
            last.values.append(place)
        elif last.keys and last.keys[-1] != place - 1:
            blocks.append(Block([place], []))
        else:
            last.keys.append(place)
    return blocks


def entries(body: Body, blocks: list[Block], lines: list[Line]) -> Iterator[tuple[Block, Line, Line]]:
    """For each block of each line: the block, its keys from the outermost, and its values."""
    above: list[Line] = [[] for _ in blocks]
    sideways = body.sideways
    for line in lines:
        for number, block in enumerate(blocks):
            keys, values = [line[place] for place in block.keys], [line[place] for place in block.values]
            if body.spanned:
                keys, values = _parted(keys, values, line[block.keys[0] - 1] if number else None, body.key_cols)
            if keys and keys[0] is None and (any(keys) or (sideways and any(values))):
                blanks = next((depth for depth, key in enumerate(keys) if key), len(keys))
                keys[:blanks] = above[number][:blanks] or keys[:blanks]  # a key left out is the one above
            above[number] = keys
            yield block, keys, values


def _parted(keys: Line, values: Line, before: Cell | None, key_cols: Set[int]) -> tuple[Line, Line]:
    """Give each cell that spans keys and values to one side. The value `before` the block is not its own."""
    if before is not None and is_key(before, key_cols):
        before = None
    values = [None if cell is None or cell is before or is_key(cell, key_cols) else cell for cell in values]
    spilled = values[0] if values else None
    return [None if cell is before or cell is spilled else cell for cell in keys], values
