"""Generated documents to time, each with an example file."""

import random
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import NamedTuple

from examples.make_report import COUNTIES, Counties, make_report

EXAMPLE = Path(__file__).parents[1] / "examples" / "example.csv"
DISTRICTS = 700  # of ten homes each: about 500 pages


class Input(NamedTuple):
    document: Path
    like: Path


def generated(folder: Path, *, large: bool) -> list[Input]:
    """The same register as a PDF and as a web page."""
    counties, name = (many_counties(DISTRICTS), "large") if large else (_few_counties(), "small")
    make_report(report := folder / f"{name}.pdf", counties)
    (page := folder / f"{name}.html").write_text(_web_page(counties), encoding="utf-8")
    return [Input(report, EXAMPLE), Input(page, EXAMPLE)]


def _few_counties() -> Counties:
    return dict(list(COUNTIES.items())[:2])


def many_counties(districts: int) -> Counties:
    homes = [home for each in list(COUNTIES.values())[1:] for home in each]
    dice = random.Random(0)
    more = {
        f"District {number}": [home._replace(beds=dice.randint(4, 150)) for home in dice.sample(homes, 10)]
        for number in range(1, districts + 1)
    }
    return {**_few_counties(), **more}


def _web_page(counties: Counties) -> str:
    """A heading and a table for each county."""
    header = _row("th", ["Facility", "Town", "Licence", "Last inspected", "Beds"])
    tables = (
        f"<h2>{escape(name)}</h2>\n<table>{header}{''.join(_row('td', home) for home in homes)}</table>\n"
        for name, homes in counties.items()
    )
    return f'<!doctype html><meta charset="utf-8"><h1>Register of Licensed Care Homes</h1>\n{"".join(tables)}'


def _row(tag: str, cells: Iterable[object]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>\n"
