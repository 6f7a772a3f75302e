"""Each value with its full attribute path."""

from suchlike.tabular.cell import Pair
from suchlike.tabular.reading.body import Body
from suchlike.tabular.reading.keys import blocks_of, entries
from suchlike.tabular.reading.lines import Line, Path, path_of


def pairs_of(body: Body) -> list[Pair]:
    """In reading order. A value that spans rows is told in each, and one that spans columns once for each name."""
    pairs: list[Pair] = []
    blocks = blocks_of(body)
    for group, paths in body.named_groups():
        if group.section:
            paths = [path + group.section for path in paths]
        if not blocks[0].keys:
            for line in group.lines:
                values = _once(line, paths) if body.spanned else line
                pairs += [Pair(path, cell.text, cell.links) for path, cell in zip(paths, values) if cell]  # noqa: B905
            continue
        for block, keys, values in entries(body, blocks, group.lines):
            side = path_of(keys)
            if body.spanned and len(values) > 1:
                values = _once(values, [paths[place] for place in block.values])
            for place, cell in zip(block.values, values):  # noqa: B905 - a keyword doubles the cost of each row
                if cell is not None:
                    pairs.append(Pair(paths[place] + side, cell.text, cell.links))
    return pairs


def _once(line: Line, paths: list[Path]) -> Line:
    return [
        None if place and cell is line[place - 1] and paths[place] == paths[place - 1] else cell
        for place, cell in enumerate(line)
    ]
