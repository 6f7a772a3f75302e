"""The `table` elements of a tree into grids."""

import numpy as np

from suchlike.arrays import Flags, Floats, Ints, table
from suchlike.limits import DEFAULT_LIMITS, Limits
from suchlike.read.looks import INHERITED
from suchlike.read.tree import Tree
from suchlike.read.visible import VisibleText
from suchlike.tabular.cell import Link
from suchlike.tabular.grids import Grids
from suchlike.tabular.placement import TooLargeError, place

MAX_NESTING = 100  # tables within one another; each repeats the text of those that it holds
_LINK = INHERITED.index("link")


class Markup:
    """Every table of a tree in document order or, with `outermost`, only those that no other holds."""

    def __init__(self, tree: Tree, *, outermost: bool = False, limits: Limits = DEFAULT_LIMITS) -> None:
        self._tree, self._text = tree, VisibleText(tree)
        self._is_table, parent = tree.named("table"), tree.parent
        chosen = self._is_table & (parent == tree.places) if outermost else self._is_table
        self._tables = tables = np.flatnonzero(chosen)
        depths = np.arange(len(tables)) - np.searchsorted(np.sort(tree.end[tables]), tables, "right")
        self.top_bounds: Ints = np.append(np.flatnonzero(depths == 0), len(tables))
        """The index of each table that no other holds, and then the number of tables."""
        if depths.max() >= MAX_NESTING:
            raise TooLargeError(f"nests tables more than {MAX_NESTING} deep, which is the limit")

        # The parser leaves every row in a row group, and every row group directly in its table.
        is_row = tree.named("tr") & chosen[parent[parent]]
        rows = _by_owner(is_row, parent[parent])
        row_tables = np.searchsorted(tables, parent[parent[rows]])
        heights = np.bincount(row_tables, minlength=len(tables))
        number = np.zeros(len(parent), np.intp)
        number[rows] = np.arange(len(rows))
        group_stops = np.zeros(len(parent), np.intp)
        np.maximum.at(group_stops, parent[rows], number[rows] + 1)

        is_cell = tree.named("td", "th") & is_row[parent] & ~tree.has("hidden")
        self._cells = cells = _by_owner(is_cell, number[parent])
        line = number[parent[cells]]
        owner = row_tables[line]
        self._homes = tables[owner]
        colspan, rowspan = tree.spans(cells)
        rowspan = np.minimum(rowspan, group_stops[parent[parent[cells]]] - line)
        row = line - (np.cumsum(heights) - heights)[owner]
        col, colspan, widths = place(owner, row, rowspan, colspan, heights, limits)

        firsts, stops = self._text.pieces(cells, self._homes)
        marks, styles = self._marks(firsts, stops)
        self.grids = Grids(
            *(owner, row, col, rowspan, colspan, self._text.spell(firsts, stops), marks, styles),
            classes=tree.classes,
            cell_classes=tree.look[np.column_stack([cells, parent[cells]])],
            heights=heights,
            widths=widths,
            table_marks=self._table_marks(),
            table_classes=tree.look[tables],
        )

    def _marks(self, firsts: Ints, stops: Ints) -> tuple[Floats, Ints]:
        """A cell's text counts as styled if both its ends are."""
        tree, cells, pieces = self._tree, self._cells, np.append(self._text.nodes, 0)
        sums, at = tree.inherited()
        home, (first, last) = at[self._homes], at[np.where(stops > firsts, pieces[[firsts, stops - 1]], cells)]
        signatures, depths = sums[:, 0], sums[:, 1:].astype(np.int16)
        outside = depths.take(home, axis=0)
        styled = np.add(depths.take(first, axis=0) > outside, depths.take(last, axis=0) > outside, dtype=np.float32) / 2
        controls = np.flatnonzero(tree.named("input"))
        kinds = [(each.get("type") or "").lower() for each in tree.attributes(controls)]
        choices, fields = np.zeros(len(at), bool), tree.named("input", "select", "textarea", "button")
        choices[controls] = [kind in ("radio", "checkbox") for kind in kinds]
        fields[controls] = [kind not in ("radio", "checkbox", "hidden") for kind in kinds]
        held = (tree.named("img"), fields, choices, self._is_table, tree.has("block"))
        counts = [tree.count(flags, cells) for flags in held]
        all_link = (styled[:, _LINK - 1] == 1) & (stops - firsts == 1)
        marks = table(styled, tree.named("th")[cells], all_link, *(count / (count + 0.5) for count in counts))
        return marks, signatures[np.column_stack([at[cells], first])] - signatures[home, None]

    def _table_marks(self) -> Floats:
        tree, tables = self._tree, self._tables
        written = [
            (
                each.get("border", "0") not in ("0", "0px"),
                each.get("role") in ("presentation", "none"),
                each.get("width") == "100%",
                each.get("cellpadding") == "0",
            )
            for each in tree.attributes(tables)
        ]
        captioned = np.bincount(tree.parent[tree.named("caption")], minlength=len(tree.nodes))[tables] > 0
        return table(np.array(written), captioned, tree.has("shaded")[tables], tree.has("centred")[tables])

    def captions(self) -> dict[int, str]:
        """By the table's index."""
        nodes = np.flatnonzero(self._tree.named("caption") & self._is_table[self._tree.parent])
        homes = self._tree.parent[nodes]
        texts = self._text.spell(*self._text.pieces(nodes, homes))
        return dict(zip(np.searchsorted(self._tables, homes).tolist(), texts, strict=True))

    def links(self, cells: Ints, *tags: str) -> dict[int, tuple[Link, ...]]:
        """The visible `a` or `img` elements in each of some cells that has any."""
        tree, text = self._tree, self._text
        nodes = np.flatnonzero(tree.named(*tags))
        firsts, stops = (nodes.searchsorted(ends) for ends in (self._cells[cells], tree.end[self._cells[cells]]))
        if not (holding := stops > firsts).any():
            return {}
        words = text.spell(*text.pieces(nodes, nodes))
        links = list(map(_link, tree.attributes(nodes), words, tree.named("img")[nodes].tolist()))
        layers = text.layer[nodes].tolist()
        columns = (each[holding].tolist() for each in (cells, text.layer[self._homes[cells]], firsts, stops))
        return {
            cell: tuple(link for at in range(first, stop) if layers[at] == layer and (link := links[at]))
            for cell, layer, first, stop in zip(*columns, strict=True)
        }


def _by_owner(flags: Flags, owners: Ints) -> Ints:
    nodes = np.flatnonzero(flags)
    return nodes[np.argsort(owners[nodes], kind="stable")]


def _link(attributes: dict[str, str | None], words: str, image: bool) -> Link | None:
    if image:
        return Link((attributes.get("src") or "").strip(), " ".join((attributes.get("alt") or "").split()), image=True)
    return Link(address.strip(), words) if (address := attributes.get("href")) else None
