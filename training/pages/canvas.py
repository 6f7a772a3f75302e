"""A figure being drawn, which keeps its labels from overlapping."""

from math import cos, radians, sin
from random import Random

from training.pages.ink import BLACK, Block, Box, Line, Shape, Style
from training.pages.theme import ACCENTS, Theme, lightened
from training.pages.typeset import SHARE, natural_width, single, typeset


class Canvas:
    def __init__(self, theme: Theme, width: float, height: float) -> None:
        self.pen = pen = theme.pen
        self.width, self.block = width, Block(height)
        self.style = Style(pen.one("helvetica", theme.display.family), round(pen.uniform(6, 10), 1), pen.chance(0.12))
        self.em = self.style.size
        self.colours = [lightened(colour, pen.uniform(0.1, 0.7)) for colour in pen.sample(ACCENTS, 8)]
        self.edge = pen.one(None, BLACK)
        self.data = Random(pen.random())
        """The plotted values, which differ between small multiples when all else is the same."""
        self.drawn = True
        self._taken: list[Box] = []

    def _claim(self, lines: list[Line]) -> None:
        boxes = [line.box for line in lines]
        for x0, top, x1, bottom in boxes:
            if x0 < -2 or x1 > self.width + 2 or top < -2 or bottom > self.block.height + 2:
                return
            if any(x0 < c + 1.5 and a < x1 + 1.5 and top < d and b < bottom for a, b, c, d in self._taken):
                return
        self._taken += boxes
        self.block.lines += lines

    def label(self, text: str, x: float, y: float, align: str = "centre", angle: float = 0) -> None:
        """`y` is the middle of the letters."""
        line = single(text.replace("\n", " "), self.style, self.pen.tag("figure"))
        c, s, back = cos(radians(angle)), sin(radians(angle)), line.width * SHARE[align]
        line.x, line.y, line.angle = x - back * c + 0.3 * self.em * s, y + back * s + 0.3 * self.em * c, angle
        if 0 < angle < 90 and line.box[0] > 0:
            # Slanting neighbours have overlapping boxes, though their letters keep clear.
            self.block.lines.append(line)
        else:
            self._claim([line])

    def wrapped(self, text: str, box: Box, align: str = "centre", share: float = 0.5) -> None:
        """As many lines as fit in the box; `share` of the spare height lies above them."""
        x0, top, x1, bottom = box
        part = typeset(text, self.style, x1 - x0, self.pen.tag("figure"), 1.12, align).cut(bottom - top)
        self._claim(Block().put(part, x0, top + (bottom - top - part.height) * share).lines)

    def widest(self, texts: list[str]) -> float:
        return max(natural_width(text, self.style) for text in texts)

    def dot(self, x: float, y: float, radius: float, series: int) -> None:
        corners = (x - radius, y - radius), (x + radius, y + radius)
        self.block.shapes.append(Shape("rectangle" if series % 2 else "oval", corners, self.colours[series % 8]))

    def legend(self, names: list[str], box: Box, columns: int) -> None:
        x0, top, x1, _ = box
        step, strokes = min((x1 - x0) / columns, self.widest(names) + 5 * self.em), self.pen.chance(0.3)
        x0 += (x1 - x0 - step * columns) / 2
        for index, name in enumerate(names):
            x, y = x0 + index % columns * step + 3, top + (index // columns + 0.5) * 1.4 * self.em
            if strokes:
                self.block.rule(x, y, x + 1.2 * self.em, y, self.colours[index % 8], 1.5)
            else:
                self.block.rectangle((x, y - 3, x + 6, y + 3), self.colours[index % 8], self.edge)
            self.label(name, x + 1.5 * self.em, y, "left")
        if self.pen.chance(0.3):
            bottom = top + -(-len(names) // columns) * 1.4 * self.em
            self.block.rectangle((x0, top - 1, x0 + step * columns, bottom + 1), None, BLACK)
