"""What a table says, before it has a look."""

from dataclasses import dataclass, field


@dataclass(slots=True, eq=False)
class Cell:
    text: str
    """Paragraphs are parted by newlines, and a tab parts a list marker from its item."""
    col: int
    colspan: int = 1
    rowspan: int = 1
    indent: int = 0
    sign: str = ""
    """A currency sign, set flush left."""


@dataclass(slots=True)
class Row:
    kind: str
    """One of head, body, section and total."""
    cells: list[Cell]
    opens: bool = False
    """It is the first of a group of rows."""


@dataclass
class Sheet:
    columns: list[str]
    """Each one's kind: stub, number, short, prose or mark."""
    rows: list[Row] = field(default_factory=list)
    needs_rules: bool = False
    """Without rules or shading, a reader would call it a list or a form."""

    @property
    def heads(self) -> int:
        return sum(row.kind == "head" for row in self.rows)

    def append(self, kind: str, texts: list[str], opens: bool = False) -> Row:
        self.rows.append(Row(kind, [Cell(text, col) for col, text in enumerate(texts)], opens))
        return self.rows[-1]

    def section(self, text: str, spanning: bool) -> None:
        if spanning:
            self.rows.append(Row("section", [Cell(text, 0, len(self.columns))], True))
        else:
            self.append("section", [text] + [""] * (len(self.columns) - 1), True)

    def keep_columns(self, count: int) -> None:
        del self.columns[count:]
        for row in self.rows:
            row.cells = [cell for cell in row.cells if cell.col < count]
            for cell in row.cells:
                cell.colspan = min(cell.colspan, count - cell.col)

    def keep_rows(self, count: int) -> None:
        del self.rows[count:]
        for index, row in enumerate(self.rows):
            for cell in row.cells:
                cell.rowspan = min(cell.rowspan, count - index)
