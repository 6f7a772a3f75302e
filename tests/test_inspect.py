import re
from base64 import b64decode
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import suchlike
from examples.make_report import COUNTIES, make_report
from tests.command import EXAMPLE, REPORT, run
from tests.pdfs import make_pdf, raw_pdf, text


class Tags(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: list[tuple[str, dict[str, str]]] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found.append((tag, {name: value or "" for name, value in attrs}))

    def all(self, tag: str) -> list[dict[str, str]]:
        return [attributes for name, attributes in self.found if name == tag]


@pytest.fixture(scope="module")
def sample() -> Tags:
    return Tags(suchlike.inspect(REPORT, like=EXAMPLE).html)


def test_every_switch_has_something_to_show(sample: Tags) -> None:
    drawn = {path["class"].split()[0] for path in sample.all("path") if path["d"]}
    drawn |= {group["class"] for group in sample.all("g")}
    assert drawn == {box["value"] for box in sample.all("input")}
    assert len(drawn) == 16


def test_nothing_is_fetched(sample: Tags) -> None:
    links = [value for _, attributes in sample.found for name, value in attributes.items() if name in ("src", "href")]
    assert [link[:11] for link in links] == ["data:image/"] * 2


def test_each_field_has_a_colour_and_each_value_a_tip(sample: Tags) -> None:
    tips = {mark["data-tip"].split("\n")[0]: mark for mark in sample.all("rect")}
    colours = [item["style"] for item in sample.all("li")]
    assert len(set(colours)) == 6
    assert tips["name: Juniper Court"]["style"] == colours[1]
    assert "Record 7, cost" in tips["name: Juniper Court"]["data-tip"]
    assert tips["county: Alder County"]["data-records"] == "1 2 3 4"


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_word_is_outlined_where_the_picture_shows_it(rotation: int) -> None:
    tags = Tags(suchlike.inspect(raw_pdf("BT /F 20 Tf 80 600 Td (Hedge) Tj ET", page=f"/Rotate {rotation}")).html)
    image = tags.all("image")[0]
    picture = Image.open(BytesIO(b64decode(image["href"].partition(",")[2])))
    ink = np.argwhere(np.array(picture.convert("L")) < 128)[:, ::-1] * float(image["width"]) / picture.width
    outline = next(path["d"] for path in tags.all("path") if path["class"] == "words")
    corners = np.array(re.findall(r"([\d.]+),([\d.]+)", outline), float)
    assert corners.min(axis=0) == pytest.approx(ink.min(axis=0), abs=5)
    assert corners.max(axis=0) == pytest.approx(ink.max(axis=0), abs=5)


def test_document_text_and_field_names_stay_text(tmp_path: Path) -> None:
    name = '"><b>Elm</b> & $title'
    homes = COUNTIES["Alder County"]
    make_report(path := tmp_path / "a&amp;b.pdf", {"Alder County": [*homes, homes[0]._replace(name=name)]})
    html = suchlike.inspect(path, like={"<i>": "Gold Crest", "town": "Eastwick", "beds": "35"}).html
    tags = Tags(html)
    assert not tags.all("b") + tags.all("i")
    assert any(mark["data-tip"].startswith(f"<i>: {name}\n") for mark in tags.all("rect"))
    assert "<h1>a&amp;amp;b.pdf</h1>" in html


@pytest.mark.parametrize(
    ("options", "pages", "said"),
    [([], list(range(1, 11)), "pages 1-10 of 12"), (["--pages", "12,2-3,3"], [2, 3, 12], "pages 2-3, 12 of 12")],
)
def test_it_says_which_pages_it_shows(tmp_path: Path, options: list[str], pages: list[int], said: str) -> None:
    (path := tmp_path / "long.pdf").write_bytes(make_pdf(*[[text(50, 50, "Notes")]] * 11, []))
    result = run("inspect", path, *options, "-o", tmp_path / "a.html")
    html = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert [section["id"] for section in Tags(html).all("section")] == [f"page-{number}" for number in pages]
    assert result.exit_code == 0
    assert all(phrase in output for phrase in (said, "No text on page 12") for output in (html, result.stderr))


def test_edits_are_listed_with_their_costs_and_runners_up() -> None:
    html = suchlike.inspect(REPORT, like=EXAMPLE).html
    assert html.count("<th>Runner-up</th>") == 15
    assert "<td>deleted</td>" in html
    assert "lines: 2, not 1" in html


def test_a_web_page_is_shown_as_its_text(tmp_path: Path) -> None:
    homes = [home for county in COUNTIES.values() for home in county]
    items = "".join(f"<li><h3>{home.name}</h3><p>{home.town}</p><span>{home.beds}</span></li>" for home in homes)
    (path := tmp_path / "homes.html").write_text(f"<h1>Homes &lt;b&gt;</h1><ul>{items}</ul>", encoding="utf-8")
    seen = suchlike.inspect(path, like={"name": "Gold Crest", "town": "Eastwick", "beds": "35"})
    tags = Tags(seen.html)
    assert not tags.all("image") + tags.all("b")
    assert any(mark["data-tip"].startswith("name: Juniper Court\n") for mark in tags.all("mark"))
    assert seen.records
    assert (seen.records[0].page, seen.records[0].boxes) == (None, {})
    assert "Juniper Court" in suchlike.inspect(path).html
