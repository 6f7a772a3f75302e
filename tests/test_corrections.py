"""Further examples, rejected rows and conditions, through the library."""

import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pytest

import suchlike
from examples.make_report import COUNTIES
from suchlike import DocumentError, ExampleError, Wrapper
from tests.command import REPORT, ROOT
from tests.pdfs import make_pdf, text
from tests.test_matching import homes, right, row, rows

Rows = list[dict[str, str | None]]

SHOP = ROOT / "examples" / "shop.html"
HOME = {"name": "Gold Crest", "beds": "35"}


def found(wrapper: Wrapper, pdf: bytes) -> Rows:
    return [dict(record) for record in wrapper.extract(pdf)]


def with_annexes(seed: int) -> tuple[bytes, Rows]:
    """Every fourth name goes on in small grey italics, which one plain example gives no reason to take."""
    records, y = homes(16, seed), 100
    drawn = rows([])
    for at, home in enumerate(records):
        drawn += row(y, home)
        if at % 4 == 2:
            annexe = ["north wing", "garden annexe", "upper floor", "old stables"][at // 4]
            drawn.append(text(62, y := y + 13, annexe, font="Times-Italic", size=7, colour=0x777777))
            home["name"] += f" {annexe}"
        y += 15
    return make_pdf(drawn), records


def with_new_homes(seed: int, indent: int = 40) -> tuple[bytes, Rows]:
    """Every fourth row is indented, in another type and colour."""
    records, drawn = homes(16, seed), rows([])
    for at, home in enumerate(records):
        look = {"x": 50 + indent, "font": "Times-Italic", "size": 8, "colour": 0xAA0000} if at % 4 == 2 else {}
        drawn += row(100 + 15 * at, home, **look)
    return make_pdf(drawn), records


def with_planned_beds(seed: int) -> tuple[bytes, Rows]:
    """Every fourth count of beds is slanted, and is not wanted."""
    records, drawn = homes(16, seed), rows([])
    for at, home in enumerate(records):
        drawn += row(y := 100 + 15 * at, home)
        if at % 4 == 2:
            drawn[-1], home["beds"] = right(270, y, home["beds"], font="Helvetica-Oblique"), None
    return make_pdf(drawn), records


def with_closed_homes(seed: int) -> tuple[bytes, Rows, Rows]:
    """Every fourth row is printed like the rest, but for its slant."""
    records = homes(20, seed)
    drawn = rows([])
    for at, home in enumerate(records):
        drawn += row(100 + 15 * at, home, font="Helvetica-Oblique" if at % 4 == 3 else "Helvetica")
    return make_pdf(drawn), [home for at, home in enumerate(records) if at % 4 != 3], records[3::4]


@pytest.mark.parametrize(
    "make",
    [
        with_annexes,
        with_planned_beds,
        with_new_homes,
        partial(with_new_homes, indent=240),
    ],
)
def test_a_second_example_mends_its_whole_kind_and_keeps_the_first(make: Callable[[int], tuple[bytes, Rows]]) -> None:
    pdf, records = make(0)
    assert records[2] not in found(suchlike.learn(pdf, like=records[0]), pdf)
    assert found(suchlike.learn(pdf, like=[records[0], records[2]]), pdf) == records


def test_a_rejected_row_removes_its_whole_kind_here_and_in_a_sibling(tmp_path: Path) -> None:
    pdf, records, closed = with_closed_homes(0)
    before = found(suchlike.learn(pdf, like=records[1]), pdf)
    assert all(home in before for home in closed)

    suchlike.learn(pdf, like=records[1], unlike=closed[0]).save(saved := tmp_path / "wrapper.json")
    assert found(Wrapper.load(saved), pdf) == records
    sibling, its_records, _ = with_closed_homes(1)
    assert found(Wrapper.load(saved), sibling) == its_records


@pytest.mark.parametrize("rejecting", [False, True])
def test_a_corrected_wrapper_holds_none_of_the_typed_values(tmp_path: Path, rejecting: bool) -> None:
    if rejecting:
        pdf, records, closed = with_closed_homes(0)
        like, unlike = [records[1]], [closed[0]]
    else:
        pdf, records = with_planned_beds(0)
        like, unlike = [records[0], records[2]], []
    suchlike.learn(pdf, like=like, unlike=unlike).save(saved := tmp_path / "wrapper.json")
    content = saved.read_text(encoding="utf-8")
    assert any(node["corrections"] for node in json.loads(content)["template"]["nodes"])
    typed = {word for each in like + unlike for value in each.values() for word in (value or "").lower().split()}
    assert typed & set(re.findall(r"\w+", " ".join(re.findall(r': "(.*?)"', content.lower())))) == set()


@pytest.mark.parametrize(
    ("lesson", "cause"),
    [
        ({"unlike": HOME | {"name": "gold  crest"}}, "Example 1 is also rejected row 1"),
        ({"unlike": {"town": "Eastwick"}}, "Rejected row 1 has the field 'town'"),
        ({"where": {"beds": "[0-9"}}, "the pattern for beds is no regular expression"),
        ({"where": {"beds": "[a-z]+"}}, "In example 1, beds does not match"),
        ({"where": {"rooms": ".*"}}, "names 'rooms', but the fields are name, beds"),
        ({"require": "rooms"}, "names 'rooms', but the fields are name, beds"),
        ({"like": HOME | {"town": ""}, "require": "town"}, "In example 1, town is required, but empty"),
    ],
)
def test_a_faulty_lesson_is_refused_by_its_cause(lesson: dict[str, Any], cause: str) -> None:
    with pytest.raises(ExampleError, match=cause):
        suchlike.learn(REPORT, **{"like": HOME} | lesson)


@pytest.mark.parametrize(
    ("document", "example", "other", "cause"),
    [
        (REPORT, HOME, SHOP, "shop.html is a web page, but the wrapper is for a PDF"),
        (SHOP, {"item": "Dinghy"}, REPORT, "report.pdf is a PDF, but the wrapper is for a web page"),
    ],
)
def test_a_wrapper_refuses_the_other_medium(document: Path, example: dict[str, str], other: Path, cause: str) -> None:
    wrapper = suchlike.learn(document, like=example)
    with pytest.raises(DocumentError, match=cause):
        wrapper.extract(other)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_stored_wrapper_of_each_format_still_reads_its_report(version) -> None:
    stored = ROOT / "tests" / "stored" / f"wrapper-{version}.json"
    assert json.loads(stored.read_bytes())["version"] == version
    records = Wrapper.load(stored).extract(REPORT)
    expected = [[county, *(str(each) or None for each in home)] for county in COUNTIES for home in COUNTIES[county]]
    assert [list(record.values()) for record in records] == expected
    assert (len(records), records.doubts) == (15, [])


def test_a_second_example_with_values_from_two_rows_is_named_and_overturns_nothing():
    records = homes(9)
    pdf = make_pdf(rows(records))
    with pytest.warns(suchlike.SuchlikeWarning, match="own example 2"):
        wrapper = suchlike.learn(pdf, like=[records[0], records[0] | {"beds": records[5]["beds"]}])
    assert [dict(record) for record in wrapper.extract(pdf)] == records


@pytest.mark.parametrize("hyphen", ["", "-"])
def test_an_example_says_what_becomes_of_line_end_hyphens(hyphen):
    halves = [("Alder", "wood"), ("Black", "thorn"), ("Corn", "flower"), ("Dew", "berry"), ("Fox", "glove")]
    page = []
    for number, (head, rest) in enumerate(halves):
        top = 100 + 40 * number
        page += [text(50, top, f"The {head}-"), text(50, top + 12, f"{rest} Home"), text(300, top, str(20 + number))]
    records = [{"name": f"The {head}{hyphen}{rest} Home", "beds": str(20 + n)} for n, (head, rest) in enumerate(halves)]
    assert [
        dict(record) for record in suchlike.learn(make_pdf(page), like=records[1]).extract(make_pdf(page))
    ] == records


def test_a_mistyped_second_example_is_named_with_the_nearest_text_and_the_wrapper_keeps_neither():
    records = homes(9)
    pdf, typo = make_pdf(rows(records)), records[4]["name"] + "x"
    with pytest.warns(suchlike.SuchlikeWarning, match=f"own example 2.*nearest text is '{records[4]['name']}'"):
        wrapper = suchlike.learn(pdf, like=[records[0], records[4] | {"name": typo}])
    assert [dict(record) for record in wrapper.extract(pdf)] == records
    assert wrapper.doubts == ["the wrapper does not return its own example 2: it is not printed as it was typed"]


def test_a_value_across_two_columns_costs_no_records() -> None:
    like = {"county": "Bramble County", "name": "Cottonwood Villa", "place": "Port Averil AL-2015", "beds": "36"}
    places = [record["place"] for record in suchlike.learn(REPORT, like=like).extract(REPORT)]
    assert (len(places), places[1]) == (15, "Eastwick AL-1187")
