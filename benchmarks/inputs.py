"""Generated documents to time, each with an example file."""

import csv
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from examples.make_report import COUNTIES, Counties, make_report

EXAMPLE = Path(__file__).parents[1] / "examples" / "example.csv"
DISTRICTS_PER_PAGE = 1.4
DISTRICTS_PER_MEGABYTE = 867
HOMES = [home for each in COUNTIES.values() for home in each]


class Input(NamedTuple):
    documents: list[Path]  # of one medium
    like: Path | None  # an example from the first


class Recipe(NamedTuple):
    make: Callable[[Path, float], Input]  # from a path without a suffix, and a size
    size: float
    about: str  # with a place for the size
    jobs: tuple[str, ...] = ()  # those that it is meant to strain; none stands for all


def many_counties(districts: int) -> Counties:
    homes = [home for each in list(COUNTIES.values())[1:] for home in each]
    dice = random.Random(0)
    more = {
        f"District {number}": [home._replace(beds=dice.randint(4, 150)) for home in dice.sample(homes, 10)]
        for number in range(1, districts + 1)
    }
    return dict(list(COUNTIES.items())[:2]) | more


def _register(stem: Path, pages: float) -> Input:
    make_report(path := stem.with_suffix(".pdf"), many_counties(int(max(pages - 1, 0) * DISTRICTS_PER_PAGE)))
    return Input([path], EXAMPLE)


def _web_register(stem: Path, megabytes: float) -> Input:
    """A heading and a table for each county."""
    header = _row("th", ["Facility", "Town", "Licence", "Last inspected", "Beds"])
    tables = (
        f"<h2>{escape(name)}</h2>\n<table>{header}{''.join(_row('td', home) for home in homes)}</table>\n"
        for name, homes in many_counties(int(megabytes * DISTRICTS_PER_MEGABYTE)).items()
    )
    return Input([_web_page(stem, tables)], EXAMPLE)


def _small_print(stem: Path, pages: float) -> Input:
    return _ledger(stem, pages, columns=16, points=4)


def _forty_fields(stem: Path, pages: float) -> Input:
    return _ledger(stem, pages, columns=40, points=7)


def _huge_table(stem: Path, pages: float) -> Input:
    return _ledger(stem, pages, columns=8, points=8)


def _huge_web_table(stem: Path, rows: float) -> Input:
    header, *body = islice(_entries(columns=8), int(rows) + 3)
    page = _web_page(stem, ["<table>", _row("th", header), *(_row("td", row) for row in body), "</table>"])
    return Input([page], _example(stem, header, body[1]))


def _ledger(stem: Path, pages: float, *, columns: int, points: float) -> Input:
    """One borderless table over all the pages, which are as high as A4 and as wide as it needs."""
    height, margin, pitch, leading = 842, 30, 7 * points, 1.25 * points
    canvas = Canvas(str(path := stem.with_suffix(".pdf")), (2 * margin + (columns + 1) * pitch, height), invariant=True)
    entries = _entries(columns)
    header = next(entries)
    for _ in range(max(int(pages), 1)):
        for index, row in enumerate([header, *islice(entries, int((height - 2 * margin) / leading))]):
            y = height - margin - index * leading
            canvas.setFont("Helvetica" if index else "Helvetica-Bold", points)
            canvas.drawString(margin, y, row[0])
            canvas.drawString(margin + pitch, y, row[1])
            for column, text in enumerate(row[2:], start=4):
                canvas.drawRightString(margin + column * pitch, y, text)
        canvas.showPage()
    canvas.save()
    return Input([path], _example(stem, header, list(islice(_entries(columns), 3))[-1]))


def _entries(columns: int) -> Iterator[list[str]]:
    """A header, and then rows without end."""
    dice = random.Random(0)
    yield ["Account", "Town", *(f"Week {number}" for number in range(1, columns - 1))]
    for number in count(100_000):
        amounts = (f"{dice.uniform(10, 90_000):,.2f}" for _ in range(columns - 2))
        yield [f"AC-{number}", dice.choice(HOMES).town, *amounts]


def _example(stem: Path, header: Sequence[str], row: Sequence[str]) -> Path:
    with (path := stem.with_suffix(".csv")).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, row])
    return path


def _web_page(stem: Path, parts: Iterable[str]) -> Path:
    start = '<!doctype html><meta charset="utf-8"><h1>Register of Licensed Care Homes</h1>\n'
    (path := stem.with_suffix(".html")).write_text(start + "".join(parts), encoding="utf-8")
    return path


def _row(tag: str, cells: Iterable[object]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>\n"


RECIPES = {
    "short-pdf": Recipe(_register, 1, "a register of {:g} page"),
    "short-html": Recipe(_web_register, 0.001, "a register of {:g} MB"),
    "long-pdf": Recipe(_register, 500, "a register of about {:g} pages"),
    "long-html": Recipe(_web_register, 0.8, "a register of {:g} MB"),
    "small-print": Recipe(_small_print, 20, "{:g} pages of 2,500 cells in 4 points", ("example", "tables", "convert")),
    "huge-table": Recipe(_huge_table, 300, "one table over {:g} pages", ("example", "tables", "convert")),
    "huge-html-table": Recipe(_huge_web_table, 100_000, "one table of {:g} rows", ("tables",)),
    "huge-html": Recipe(_web_register, 50, "a register of {:g} MB", ("example", "tables")),
    "forty-fields": Recipe(_forty_fields, 10, "{:g} pages of records with 40 fields", ("learn", "wrapper")),
    "long-discovery": Recipe(_register, 640, "a register of about {:g} pages", ("discover",)),
}
