"""Flowing blocks through the columns of pages."""

from dataclasses import dataclass, field

from training.reports.ink import Block, MisfitError, Shape

MOST_PAGES = 6


class TooLongError(MisfitError):
    """There are too many records for the pages allowed."""


@dataclass(frozen=True)
class Placed:
    block: Block
    x: float
    y: float
    column: int = -1


@dataclass
class Flow:
    columns: int
    step: float
    top: float
    bottom: float
    opening: Block
    """Spans the top of the first page."""
    most_pages: int
    letterhead: bool
    """The opening is repeated on every page."""
    footer: float = 0
    """The room kept under `bottom` for the running heading, if it is printed there."""
    pages: list[list[Placed]] = field(default_factory=list)
    column: int = 0
    start: float = 0
    y: float = 0

    def run(self, blocks: list[Block]) -> list[list[Placed]]:
        self._turn_page(blocks[0])
        for index, block in enumerate(blocks):
            if block.starts_page:
                self._turn_page(block)
            elif block.keeps and self.y > self.start and self.y + _kept_height(blocks, index) > self.bottom:
                self._turn_column(block)
            self._pour(block)
        return self.pages

    def rule_columns(self, pages: list[list[Placed]], gutter: float) -> None:
        for page in pages:
            for column in {each.column for each in page} - {0}:
                top = min(each.y for each in page if each.column == column)
                rule = Block(shapes=[Shape(-gutter / 2, 0, 0, self.bottom - top)])
                page.append(Placed(rule, column * self.step, top, column))

    def _pour(self, block: Block) -> None:
        turned = False
        while self.y + block.height > self.bottom:
            if not block.texts:
                return
            if block.splits and (halves := block.split(self.bottom - self.y)):
                self._place(halves[0])
                block = halves[1]
                if not block.texts:
                    return
            elif turned:
                raise MisfitError("a block is taller than the page")
            self._turn_column(block)
            turned = True
        self._place(block)

    def _place(self, block: Block) -> None:
        self.pages[-1].append(Placed(block, self.column * self.step, self.y, self.column))
        self.y += block.height

    def _turn_page(self, block: Block) -> None:
        if len(self.pages) == self.most_pages:
            raise TooLongError
        self.pages.append([])
        self.column, self.y = 0, self.top
        if self.letterhead or len(self.pages) == 1:
            self._place(self.opening)
        if block.running and self.footer:
            self.pages[-1].append(Placed(block.running, 0, self.bottom + self.footer - block.running.height, 0))
        elif block.running:
            self._place(block.running)
        self.start = self.y

    def _turn_column(self, block: Block) -> None:
        if self.column + 1 == self.columns:
            self._turn_page(block)
        else:
            self.column, self.y = self.column + 1, self.start
        if block.reprise:
            self._place(block.reprise)


def _kept_height(blocks: list[Block], index: int) -> float:
    height = 0.0
    for block in blocks[index:]:
        height += min(block.height, 40) if block.splits else block.height
        if not block.keeps:
            break
    return height
