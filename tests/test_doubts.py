from collections.abc import Sequence

import pytest

import suchlike
from examples.make_report import COUNTIES
from suchlike.records.results import Records
from tests.command import EXAMPLE, REPORT
from tests.pdfs import Drawing, make_pdf, text
from tests.test_matching import homes

HEADINGS = ("Facility", "Town", "Licence", "Beds")
ROWS = [
    (home.name[:22].strip(), home.town, home.licence, str(home.beds)) for each in COUNTIES.values() for home in each
]
LIKE = dict(zip(("name", "town", "licence", "beds"), ROWS[1], strict=True))


def table(rows: Sequence[Sequence[str]], headings: Sequence[str] = HEADINGS, font: str = "Helvetica") -> list[Drawing]:
    lines = [(headings, "Helvetica-Bold"), *((row, font) for row in rows)]
    return [
        text(40 + 115 * column, 60 + 24 * line, cell, font=face, size=9)
        for line, (row, face) in enumerate(lines)
        for column, cell in enumerate(row)
        if cell
    ]


def with_columns(order: Sequence[int]) -> bytes:
    rows = [[(*row, f"Wing {number}")[column] for column in order] for number, row in enumerate(ROWS)]
    return make_pdf(table(rows, [(*HEADINGS, "Wing")[column] for column in order]))


@pytest.fixture(scope="module")
def wrapper() -> suchlike.Wrapper:
    return suchlike.learn(make_pdf(table(ROWS)), like=LIKE)


@pytest.mark.parametrize("font", ["Helvetica", "Times-Roman"])
def test_a_true_sibling_is_not_doubted(wrapper: suchlike.Wrapper, font: str) -> None:
    records = wrapper.extract(make_pdf(table(ROWS[:3:-1], font=font)))
    assert [tuple(record.values()) for record in records] == ROWS[:3:-1]
    assert (records.doubts, records.unclaimed) == ([], [])
    assert not any(record.doubts for record in records)


def test_words_in_a_column_of_numbers_are_doubted(wrapper: suchlike.Wrapper) -> None:
    records = wrapper.extract(make_pdf(table([*ROWS[:6], (*ROWS[6][:3], "see note"), *ROWS[7:]])))
    assert [index for index, record in enumerate(records) if record.doubts] == [6]
    assert records[6].doubts[0].startswith("beds: ")


@pytest.mark.parametrize(
    "pdf",
    [
        pytest.param(with_columns([1, 0, 2, 3]), id="swapped"),
        pytest.param(with_columns([0, 4, 1, 2, 3]), id="inserted"),
        pytest.param(make_pdf(table(ROWS, ("Facility", "Town", "Licence", "Staff"))), id="renamed"),
    ],
)
def test_a_changed_layout_is_reported_on_every_record(wrapper: suchlike.Wrapper, pdf: bytes) -> None:
    records = wrapper.extract(pdf)
    [doubt] = records.doubts
    assert "learn" in doubt
    assert all(record.doubts[0] == doubt for record in records)


def test_another_kind_of_document_gives_a_doubt_or_nothing(wrapper: suchlike.Wrapper) -> None:
    records = wrapper.extract(make_pdf([text(90, 90, "Dear Sir, the minutes are enclosed.", font="Courier")]))
    assert records.doubts or not records
    assert not records.unclaimed


def test_a_row_that_no_match_took_is_named_with_its_page(wrapper: suchlike.Wrapper) -> None:
    lacking = [value * (name != wrapper.template.anchor) for name, value in zip(LIKE, ROWS[5], strict=True)]
    records = wrapper.extract(make_pdf(table(ROWS), table([*ROWS[:5], lacking, *ROWS[6:]])))
    assert len(records) < 2 * len(ROWS)
    assert records.unclaimed == [2]
    [miss] = records.near_misses
    assert (miss.page, miss.text, miss.unclaimed) == (2, " ".join(filter(None, lacking)), True)
    assert miss.reasons


def test_edits_say_what_changed_and_add_up_to_the_cost() -> None:
    records = suchlike.learn(REPORT, like=EXAMPLE).extract(REPORT)
    assert [edit.field for edit in records[3].edits if edit.deleted] == ["inspected"]
    assert "lines: 2, not 1" in records[2].edits[1].changes
    assert not any(edit.changes for edit in records[1].edits)
    assert sum(edit.cost for edit in records[4].edits) == pytest.approx(records[4].cost, abs=0.04)


def test_records_that_fail_a_condition_are_counted_but_not_unclaimed(wrapper: suchlike.Wrapper) -> None:
    every = wrapper.extract(make_pdf(table(ROWS)))
    some = Records(every.source, every.fields, every.passages, [], conditions=[lambda row: row["town"] == "Eastwick"])
    assert (len(some), some.excluded, some.unclaimed) == (2, len(ROWS) - 2, [])
    assert [edit.field for edit in some[1].edits] == every.fields


def test_cards_whose_lines_have_changed_places_are_right_or_reported() -> None:
    items = ["Kettle", "Toaster", "Blender", "Whisk", "Ladle", "Grater"]
    records = [{"item": item, "price": str(20 + 7 * n), "stock": str(31 + 3 * n)} for n, item in enumerate(items)]

    def cards(*order: str) -> bytes:
        page = [text(60, 80 + 60 * n, item, font="Helvetica-Bold") for n, item in enumerate(items)]
        for n, record in enumerate(records):
            page += [
                text(60, 94 + 60 * n + 14 * at, f"{name.title()}: {record[name]}") for at, name in enumerate(order)
            ]
        return make_pdf(page)

    found = suchlike.learn(cards("price", "stock"), like=records[0]).extract(cards("stock", "price"))
    assert [dict(record) for record in found] == records or found.doubts


def test_a_value_with_a_character_that_cannot_be_read_is_doubted():
    items = "".join(f"<li><h3>{home['name']}</h3><p>{home['town']}</p></li>" for home in homes(8))
    page = f"<meta charset=utf-8><ul>{items}<li><h3>Caf\ufffd Court</h3><p>Selby</p></li></ul>".encode()
    records = suchlike.learn(page, like={"name": homes(8)[1]["name"], "town": homes(8)[1]["town"]}).extract(page)
    assert [at for at, each in enumerate(records) if "name: has a character that cannot be read" in each.doubts] == [8]
