"""A number or date that a spreadsheet has respelled still finds the printed one."""

import pytest

import suchlike
from tests.pdfs import make_pdf, text

NAMES = ["Alder House", "Birch Lodge", "Cedar Court", "Damson Hall", "Elm Villa"]


def listing(*columns: list[str]) -> bytes:
    rows = enumerate(zip(NAMES, *columns, strict=False))
    return make_pdf([text(50 + 140 * at, 100 + 16 * row, cell) for row, cells in rows for at, cell in enumerate(cells)])


def values(document: bytes, typed: str, **options: list[dict[str, str]]) -> list[str | None]:
    wrapper = suchlike.learn(document, like={"name": "Birch Lodge", "value": typed}, **options)
    return [record["value"] for record in wrapper.extract(document)]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("1250", ["3,100.50", "1,250.00", "2,075.25"]),
        ("1250.5", ["3.100,50", "1.250,50", "2.075,25"]),
        ("7", ["012", "007", "131"]),
        ("35", ["12.50", "35.00", "17.25"]),
        ("35.0", ["12", "35", "17"]),
        ("0.125", ["40.0%", "12.5%", "33.1%"]),
        ("-12", ["(31)", "(12)", "(45)"]),
        ("1.23E+11", ["523456789019", "123456789012", "723456789015"]),
        ("4111222233334440", ["5111222233334441", "4111222233334447", "6111222233334442"]),
        ("5/2/2024", ["2024-02-05", "2024-05-02", "2023-11-30"]),
        ("2024-05-02T00:00:00", ["9 June 2023", "2 May 2024", "30 March 2021"]),
        ("1945-05-02", ["09.06.51", "02.05.45", "30.03.62"]),
        ("45414", ["2024-01-15", "2024-05-02", "2023-11-30"]),
        ("May-24", ["June 2023", "May 2024", "March 2021"]),
        ("9:05:00 PM", ["10:15", "21:05", "08:30"]),
    ],
)
def test_records_keep_the_printed_spelling(typed: str, printed: list[str]) -> None:
    assert values(listing(printed), typed) == printed


def test_a_web_page_too() -> None:
    printed = ["3,100.50", "1,250.00", "2,075.25"]
    rows = "".join(f"<tr><td>{name}<td>{value}" for name, value in zip(NAMES, printed, strict=False))
    assert values(f"<table>{rows}</table>".encode(), "1250") == printed


def test_the_typed_spelling_wins_in_its_own_row_only() -> None:
    assert values(listing(["012", "007", "131"], ["3", "7", "9"]), "7") == ["3", "7", "9"]
    assert values(listing(["012", "007", "131"], ["7", "4", "7"]), "7") == ["012", "007", "131"]


def test_a_whole_part_of_a_word_stays_as_typed() -> None:
    assert values(listing(["$31", "$12", "$45"]), "12") == ["31", "12", "45"]


def test_a_value_in_a_remark_is_found() -> None:
    remarks = [f"good value at (£{price} a night)" for price in ("31.20", "12.50", "45.75")]
    assert values(listing(remarks), "12.5") == ["£31.20", "£12.50", "£45.75"]


def test_a_date_that_its_row_prints_both_ways_round_is_refused() -> None:
    document = listing(["2023-01-15", "2024-05-02"], ["2023-03-17", "2024-02-05"])
    with pytest.raises(suchlike.ExampleError, match=r"'5/2/2024' could be '2024-0.-0.' or '2024-0.-0.'"):
        values(document, "5/2/2024")


def test_a_rejected_row_may_be_respelled_and_named_in_capitals() -> None:
    document = listing(["012", "007", "131", "044", "058"])
    assert "058" not in values(document, "7", unlike=[{"NAME": "Elm Villa", "Value": "58"}])


def test_a_small_number_is_not_taken_for_thousands_of_pounds() -> None:
    lots = [(f"Lot {number}", name, f"£{number},000") for number, name in zip((2, 3, 4), NAMES, strict=False)]
    marks = [
        text(50, 100 + 60 * row + 14 * at, cell) for row, lot in enumerate(lots) for at, cell in enumerate(lot[:2])
    ]
    marks += [text(250, 114 + 60 * row, lot[2]) for row, lot in enumerate(lots)]
    wrapper = suchlike.learn(document := make_pdf(marks), like={"number": "3", "name": "Birch Lodge"})
    assert [record["number"] for record in wrapper.extract(document)] == ["2", "3", "4"]
