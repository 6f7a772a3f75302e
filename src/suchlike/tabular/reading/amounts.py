"""Amounts whose signs and brackets have cells of their own, as financial reports set them to align the digits."""

import re

from msgspec.structs import replace

from suchlike.tabular.cell import Cell
from suchlike.tabular.reading.lines import Line, Path, distinct

_SYMBOLS = [*"$¢£¤¥＄￡￥", *map(chr, range(0x20A0, 0x20C1))]
_CURRENCIES = {
    *_SYMBOLS,
    *(f"{country}$" for country in ("US", "U.S.", "A", "AU", "C", "CA", "HK", "NT", "NZ", "R", "S")),
}
_OPENERS = {"(", "（", *_CURRENCIES, *(form.format(each) for each in _CURRENCIES for form in ("({}", "{}(", "{} ("))}
_CLOSERS = {")", "）", "%", "％", ")%", "%)", ") %", "円", "千円", "百万円", "億円"}
SIGNS = frozenset(_OPENERS | _CLOSERS)
_AMOUNT = re.compile(r"[^\w\n]*(?:[A-Z.]{1,4}\$\W*)?\d[\d.,'’\s]*[^\w\n]*|\W{0,2}[-–—―]+")


def join_amounts(line: Line, paths: list[Path], places: list[int]) -> None:
    """Make each amount among the given places one cell, which spans those of its parts."""
    filled = [(place, cell) for place in places if (cell := line[place]) is not None]
    if not any(cell.text in SIGNS for _, cell in filled):
        return
    trailing = filled[-1][1].text in _CURRENCIES  # as in 12 €, which would otherwise go to the next number
    runs: list[list[tuple[int, Cell]]] = []
    for place, cell in filled:
        if runs and _continues(runs[-1], cell, trailing, _agree(paths[runs[-1][-1][0]], paths[place])):
            runs[-1].append((place, cell))
        else:
            runs.append([(place, cell)])
    for run in runs:
        parts = distinct(cell for _, cell in run)
        if len(parts) > 1 and (numbers := [part for part in parts if part.text not in SIGNS]):
            links = tuple(link for part in parts for link in part.links)
            amount = replace(numbers[0], text="".join(part.text for part in parts), links=links)
            for place, _ in run:
                line[place] = amount


def _continues(run: list[tuple[int, Cell]], cell: Cell, trailing: bool, same_header: bool) -> bool:
    last = run[-1][1]
    if cell is last or not same_header:
        return cell is last
    if any(_AMOUNT.fullmatch(part.text) for _, part in run):
        return cell.text in _CLOSERS or (trailing and cell.text in _CURRENCIES)
    return last.text in _OPENERS and (cell.text == "(" or bool(_AMOUNT.fullmatch(cell.text)))


def _agree(one: Path, other: Path) -> bool:
    """A sign under a header of its own, such as Currency, is a value."""
    return one[: len(other)] == other[: len(one)]
