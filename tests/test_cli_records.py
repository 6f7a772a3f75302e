"""The ways of giving an example, and what `extract` makes of the records."""

import csv
import json
import shlex
import shutil
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

import suchlike
from tests.command import EXAMPLE, FIELDS, REPORT, run
from tests.pdfs import make_pdf, text
from tests.test_doubts import LIKE, ROWS, table, with_columns

GOLD_CREST = "1:40,110,570,124"
GOODS = ["Kettle", "Toaster", "Blender", "Whisk", "Ladle", "Grater"]
KETTLE = ["--field", "item=Kettle", "--field", "price=1.234"]


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    for path in (REPORT, EXAMPLE):
        shutil.copy(path, tmp_path)


def column(output: str, name: str) -> list[str]:
    return [row[name] for row in csv.DictReader(output.splitlines())]


def price_list(name: str, prices: list[str]) -> str:
    rows = [("Item", "Price"), *zip(GOODS, prices, strict=True)]
    cells = [
        text(x, 90 + 15 * i, value, font="Helvetica" if i else "Helvetica-Bold")
        for i, row in enumerate(rows)
        for x, value in zip((50, 300), row, strict=True)
    ]
    Path(name).write_bytes(make_pdf(cells))
    return name


def table_wrapper() -> suchlike.Wrapper:
    Path("table.pdf").write_bytes(make_pdf(table(ROWS)))
    wrapper = suchlike.learn("table.pdf", like=LIKE)
    wrapper.save("table.json")
    return wrapper


def shop(name: str) -> str:
    cards = "".join(f"<li><h3>{item}</h3><p>Price: <b>${20 + i}.50</b></li>" for i, item in enumerate(GOODS))
    Path(name).write_text(f"<!doctype html><h1>Kitchen shop</h1><ul>{cards}</ul><p>Open daily")
    return name


@pytest.mark.parametrize("way", [[], ["--pattern", "1"], ["--box", GOLD_CREST]])
def test_a_proposed_example_is_shown_so_that_it_can_be_typed(way: list[str]) -> None:
    result = run("extract", "report.pdf", *way)
    assert (result.exit_code, len(column(result.stdout, "Beds"))) == (0, 15)
    assert ("Using pattern 1." in result.stderr) == ("--box" not in way)
    [typed] = [line[line.index("--field") :] for line in result.stderr.splitlines() if "--field" in line]
    assert run("extract", "report.pdf", *shlex.split(typed)).stdout == result.stdout
    assert run("learn", "report.pdf", *way, "-o", "wrapper.json").exit_code == 0
    assert run("extract", "report.pdf", "--wrapper", "wrapper.json").stdout == result.stdout


def test_a_pattern_that_is_not_there_gets_the_list() -> None:
    result = run("extract", "report.pdf", "--pattern", "9")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "  1. " in result.stderr
    assert "no pattern 9" in result.stderr


def test_inspect_takes_the_same_lessons() -> None:
    assert "has 15 records" in run("inspect", "report.pdf", "--box", GOLD_CREST, "-o", "a.html").stderr
    assert "record" not in run("inspect", "report.pdf", "-o", "a.html").stderr


def test_a_rejected_row_is_left_out() -> None:
    Path("wrong.csv").write_text("name,beds\nBirchwood House,48\n")
    names = column(run("extract", "report.pdf", *FIELDS, "--unlike", "wrong.csv").stdout, "name")
    assert ("Gold Crest" in names, "Birchwood House" in names) == (True, False)


def test_conditions_are_saved_and_what_they_exclude_is_counted() -> None:
    conditions = ["--require", "inspected", "--where", "county=Alder.*"]
    run("learn", "report.pdf", "--like", "example.csv", *conditions, "-o", "wrapper.json")
    result = run("extract", "report.pdf", "--wrapper", "wrapper.json")
    dates = column(result.stdout, "inspected")
    assert (result.exit_code, set(column(result.stdout, "county")), all(dates)) == (0, {"Alder County"}, True)
    assert f"Left out {15 - len(dates)} records that failed a condition." in result.stderr


@pytest.mark.parametrize(
    ("row", "summary"),
    [((*ROWS[5][:3], "see note"), "1 with doubts"), (None, "no match took is on page 2 of odd.pdf")],
    ids=["doubt", "unclaimed"],
)
def test_strict_fails_but_writes_the_records(row: tuple[str, ...] | None, summary: str) -> None:
    wrapper = table_wrapper()
    lacking = [value * (name != wrapper.template.anchor) for name, value in zip(LIKE, ROWS[5], strict=True)]
    Path("odd.pdf").write_bytes(make_pdf(table(ROWS), table([*ROWS[:5], row or lacking, *ROWS[6:]])))
    lenient, strict = (run("extract", "odd.pdf", "--wrapper", "table.json", *each) for each in ([], ["--strict"]))
    assert (lenient.exit_code, strict.exit_code, strict.stdout) == (0, 1, lenient.stdout)
    assert summary in lenient.stderr
    assert run("extract", "table.pdf", "--wrapper", "table.json", "--strict").exit_code == 0


def test_a_drifted_document_is_named_and_its_records_are_written_with_the_doubt() -> None:
    table_wrapper()
    Path("moved.pdf").write_bytes(with_columns([1, 0, 2, 3]))
    result = run("extract", "table.pdf", "moved.pdf", "--wrapper", "table.json", "--format", "jsonl")
    doubted = {(each["_source"], bool(each["_doubts"])) for each in map(json.loads, result.stdout.splitlines())}
    assert (result.exit_code, doubted) == (1, {("table.pdf", False), ("moved.pdf", True)})
    assert result.stderr.startswith("Error: moved.pdf: ")


def test_a_folder_is_read_in_the_medium_of_the_example() -> None:
    for name in ("a.html", "z.htm"):
        shop(name)
    web = run("extract", ".", "--field", "item=Whisk", "--field", "price=$23.50", "--format", "jsonl")
    records = list(map(json.loads, web.stdout.splitlines()))
    assert (web.exit_code, [each["item"] for each in records], records[0]["_page"]) == (0, GOODS * 2, None)
    assert "Passed over 1 PDF" in web.stderr
    printed = run("extract", ".", *FIELDS)
    assert (printed.exit_code, len(column(printed.stdout, "name"))) == (0, 15)
    assert "Passed over 2 web pages" in printed.stderr
    run("learn", "report.pdf", *FIELDS, "-o", "wrapper.json")
    summary = run("extract", ".", "--wrapper", "wrapper.json").stderr
    assert summary == "15 records from report.pdf, 1 with doubts (--format table shows them).\n"


def test_all_documents_decide_a_column_s_convention() -> None:
    first = price_list("a.pdf", ["1.234", "2.345", "3.456", "4.567", "5.678", "6.789"])
    second = price_list("b.pdf", ["1.111", "2.222", "3,50", "4.444", "5.555", "6.666"])
    alone = run("extract", first, *KETTLE, "--convert")
    assert (alone.exit_code, column(alone.stdout, "price")[0]) == (0, "1.234")
    assert "Warning: price stays text: '1.234' could be 1.234 or 1234." in alone.stderr
    both = run("extract", first, second, *KETTLE, "--convert")
    assert column(both.stdout, "price")[::4] == ["1234", "5678", "3.50"]
    assert "Converted: price (numbers like 1.234,5)." in both.stderr


def test_converted_json_has_numbers_and_iso_dates() -> None:
    lines = run("extract", "report.pdf", "--like", "example.csv", "--convert", "--format", "jsonl").stdout.splitlines()
    record = json.loads(lines[1])
    assert (record["beds"], record["inspected"], record["_page"]) == (35, "2024-05-02", 1)


@pytest.mark.parametrize(
    ("options", "values"), [([], ("2024-05-02", "35")), (["--convert"], (datetime(2024, 5, 2), 35))]
)
def test_a_workbook_holds_text_unless_converted(options: list[str], values: tuple[object, ...]) -> None:
    assert run("extract", "report.pdf", "--like", "example.csv", *options, "-o", "all.xlsx").exit_code == 0
    rows = list(openpyxl.load_workbook("all.xlsx")["Records"].values)
    assert (len(rows), rows[0][4:], rows[2][4:]) == (16, ("inspected", "beds"), values)


def test_converted_tables_keep_their_units_and_run_no_formulas() -> None:
    Path("a.html").write_text(
        "<table><caption>Sales</caption><tr><th>Item<th>Price<th>Share<th>Since"
        "<tr><td>=A1<td>1.200,50 €<td>12,5 %<td>5 March 1850<tr><td>Pan<td>(3,00 €)<td>n/a<td>1 May 2024</table>",
        encoding="utf-8",
    )
    result = run("tables", "a.html", "--all", "--convert")
    assert result.stdout.splitlines()[1:] == ["'=A1,1200.50,0.125,1850-03-05", "Pan,-3.00,,2024-05-01"]
    assert "in €" in result.stderr
    assert "percentages as fractions, 1 placeholder left empty" in result.stderr
    run("tables", "a.html", "--all", "--convert", "-o", "a.xlsx")
    cells = openpyxl.load_workbook("a.xlsx").worksheets[0][3]
    expected = [("=A1", "@"), (1200.5, '0.00 "€"'), (0.125, "0.0%"), ("1850-03-05", "@")]
    assert ([(cell.value, cell.number_format) for cell in cells], cells[0].data_type) == (expected, "s")
