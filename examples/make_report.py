"""Make the sample report: a register of invented care homes, under county headings.

uv run python examples/make_report.py [report.pdf]
"""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas


class Home(NamedTuple):
    name: str
    town: str
    licence: str
    inspected: str  # empty for a home that is too new
    beds: int


Counties = Mapping[str, Sequence[Home]]

COUNTIES: Counties = {
    "Alder County": [
        Home("Birchwood House", "Marlow Falls", "AL-1042", "2024-03-12", 48),
        Home("Gold Crest", "Eastwick", "AL-1187", "2024-05-02", 35),
        Home("Larkspur Meadows Assisted Living and Memory Care", "Eastwick", "AL-1203", "2023-11-20", 112),
        Home("The Old Mill", "Tarn Hollow", "AL-1266", "", 16),
    ],
    "Bramble County": [
        Home("Cottonwood Villa", "Port Averil", "AL-2015", "2024-01-29", 36),
        Home("Harbour Lights", "Port Averil", "AL-2078", "2024-04-17", 64),
        Home("Juniper Court", "Selby Cross", "AL-2131", "2023-12-05", 22),
    ],
    "Corvin County": [
        Home("Amber Fields", "North Wexley", "AL-3009", "2024-02-08", 54),
        Home("Heron Pond Lodge", "Quill Creek", "AL-3054", "2024-06-11", 8),
        Home("Linden Terrace", "North Wexley", "AL-3110", "2023-10-24", 41),
        Home("Sunny Bank", "Ashby Ferry", "AL-3172", "2024-03-27", 27),
        Home("Willow Reach Retirement and Rehabilitation Village", "Quill Creek", "AL-3198", "2024-05-21", 96),
    ],
    "Dunmere County": [
        Home("Foxglove Manor", "Stonebridge", "AL-4021", "2024-04-03", 30),
        Home("Orchard View", "Hallam Springs", "AL-4086", "2024-01-15", 72),
        Home("Two Rivers", "Stonebridge", "AL-4140", "2024-06-06", 19),
    ],
}

WIDTH, HEIGHT = 595, 420  # A5, lying down
LEFT, RIGHT, BOTTOM = 40, 555, 372
COLUMNS = {"Facility": 50, "Town": 235, "Licence": 340, "Last inspected": 415}
NAME_WIDTH, LEADING, ROW = 165, 11, 16
PLAIN, BOLD, ITALIC = "Helvetica", "Helvetica-Bold", "Helvetica-Oblique"


class Report:
    """Sets lines down the page. `y` is the next baseline, in points from the top."""

    def __init__(self, path: Path) -> None:
        self.canvas = Canvas(str(path), pagesize=(WIDTH, HEIGHT), invariant=True)
        self.canvas.setTitle("Register of Licensed Care Homes")
        self.y = 0
        self.start_page()

    def put(self, x: float, y: float, text: str, font: str = PLAIN, size: float = 9) -> None:
        self.canvas.setFont(font, size)
        (self.canvas.drawRightString if x == RIGHT else self.canvas.drawString)(x, HEIGHT - y, text)

    def start_page(self) -> None:
        self.put(LEFT, 40, "Register of Licensed Care Homes", BOLD, 14)
        self.put(RIGHT, 40, "As of 30 June 2024")
        for label, x in {**COLUMNS, "Beds": RIGHT}.items():
            self.put(x, 64, label, BOLD)
        self.canvas.line(LEFT, HEIGHT - 70, RIGHT, HEIGHT - 70)
        self.put(LEFT, 398, "A sample report. Every home and place in it is invented.", ITALIC, 7)
        self.put(RIGHT, 398, f"Page {self.canvas.getPageNumber()}", ITALIC, 7)
        self.y = 88

    def make_room(self, height: int) -> None:
        if self.y + height > BOTTOM:
            self.canvas.showPage()
            self.start_page()

    def county(self, name: str, homes: Sequence[Home]) -> None:
        self.make_room(2 * ROW)
        self.put(LEFT, self.y, name, BOLD, 11)
        self.y += ROW
        for home in homes:
            self.home(home)
        self.total("County total", homes, ITALIC)

    def home(self, home: Home) -> None:
        lines = simpleSplit(home.name, PLAIN, 9, NAME_WIDTH)
        self.make_room(LEADING * (len(lines) - 1))
        for index, line in enumerate(lines):
            self.put(COLUMNS["Facility"], self.y + index * LEADING, line)
        for x, value in zip([*COLUMNS.values(), RIGHT][1:], home[1:], strict=True):
            self.put(x, self.y, str(value))
        self.y += ROW + LEADING * (len(lines) - 1)

    def total(self, label: str, homes: Sequence[Home], font: str) -> None:
        self.make_room(0)
        self.put(COLUMNS["Last inspected"], self.y, label, font)
        self.put(RIGHT, self.y, str(sum(home.beds for home in homes)), font)
        self.y += ROW + 6


def make_report(path: Path, counties: Counties = COUNTIES) -> None:
    report = Report(path)
    for name, homes in counties.items():
        report.county(name, homes)
    report.total("All counties", [home for homes in counties.values() for home in homes], BOLD)
    report.canvas.save()


if __name__ == "__main__":
    make_report(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("report.pdf"))
