"""Each format holds what was extracted, as text unless it was converted, and costs nobody a file."""

import json
import sqlite3
import subprocess
import sys
import tracemalloc
from contextlib import closing
from datetime import date
from io import BytesIO
from pathlib import Path

import openpyxl
import pyarrow.parquet
import pytest

from suchlike.write import sheets
from suchlike.write.rows import WRITERS, Entry
from tests.command import EXAMPLE, PROCESS, REPORT, run

FIELDS = ['a" TEXT); DROP TABLE records; --', "Fee", "fee"]
ROWS = [["=1+2", "-1,250.50", "2024-05-02"], ["<r>&</r>", "n/a", None], ["007", "3.00", "2024-11-23"]]
PAGE = "<table><caption>Fees</caption><tr><th>Name<th>Fee<tr><td>Alder<td>1,250.50<tr><td>Birch<td>3.00</table>"


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("page.html").write_text(PAGE)


def query(path: str, statement: str) -> list[tuple[object, ...]]:
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(statement).fetchall()


def read(form: str, path: str) -> list[list[object]]:
    if form == "sqlite":
        return list(map(list, query(path, "SELECT * FROM records")))
    if form == "xlsx":
        return [list(row) for sheet in openpyxl.load_workbook(path, data_only=True) for row in list(sheet.values)[1:]]
    objects = pyarrow.parquet.read_table(path).to_pylist() if form == "parquet" else json.loads(Path(path).read_bytes())
    return [list(each.values()) for each in objects]


def written(form: str, *, convert: bool = False) -> list[list[object]]:
    with Path(f"out.{form}").open("wb") as file:
        writer = WRITERS[form](file, sourced=False, convert=convert)
        for row in ROWS:
            writer.add(FIELDS, [Entry(row, "caf\udce9.pdf", 1, 0.5, [], {})])
        writer.finish()
    return [row[:3] for row in read(form, f"out.{form}")]


@pytest.mark.parametrize("form", ["json", "xlsx", "parquet", "sqlite"])
def test_text_stays_text_unless_converted(form: str) -> None:
    assert written(form) == ROWS
    [first, fee, day], second, _ = written(form, convert=True)
    assert (first, fee, str(day)[:10], second) == ("=1+2", -1250.5, "2024-05-02", ["<r>&</r>", None, None])
    assert isinstance(day, date) == (form in ("xlsx", "parquet"))


def test_field_names_stay_text_in_sql() -> None:
    written("sqlite")
    names = [name for (name,) in query("out.sqlite", "SELECT name FROM pragma_table_info('records')")]
    assert names == [FIELDS[0], "Fee", "fee (2)", "_source", "_page", "_cost", "_doubts"]


def test_records_beyond_a_sheet_go_on_the_next(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(sheets, "ROWS", 3)
    assert written("xlsx") == ROWS
    assert openpyxl.load_workbook("out.xlsx").sheetnames == ["Records", "Records (2)"]


@pytest.mark.parametrize("form", ["csv", "json", "xlsx", "sqlite"])
def test_memory_does_not_grow_with_the_records(form: str) -> None:
    written("xlsx")  # imports
    with Path("out").open("wb") as file:
        tracemalloc.start()
        writer = WRITERS[form](file, sourced=True)
        for part in range(100):
            writer.add(["a"], [Entry([f"{part}{row:5000}"], "a.pdf", 1, 0, [], {}) for row in range(10)])
        writer.finish()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < 2_500_000  # half of the text


@pytest.mark.parametrize("suffix", ["csv", "json", "jsonl", "xlsx"])
def test_converted_output_serves_as_the_example(suffix: str) -> None:
    expected = run("extract", REPORT, "--like", EXAMPLE).stdout
    assert run("extract", REPORT, "--like", EXAMPLE, "--convert", "-o", f"all.{suffix}").exit_code == 0
    assert run("extract", REPORT, "--like", f"all.{suffix}").stdout == expected


def test_tables_go_into_a_database_a_json_array_and_parquet_files() -> None:
    Path("sqlite_.html").write_text(PAGE)
    for output, options in (("all.db", ["--convert"]), ("all.json", []), ("each/", ["--format", "parquet"])):
        assert run("tables", "page.html", "sqlite_.html", "-o", output, *options).exit_code == 0
    assert query("all.db", "SELECT name, caption FROM _tables") == [("page_0", "Fees"), ("_sqlite__0", "Fees")]
    assert query("all.db", "SELECT * FROM page_0") == [("Alder", 1250.5), ("Birch", 3.0)]
    assert [each["source"] for each in json.loads(Path("all.json").read_bytes())] == ["page.html", "sqlite_.html"]
    assert read("parquet", "each/page-0.parquet") == [["Alder", "1,250.50"], ["Birch", "3.00"]]
    assert "one table" in run("tables", "page.html", "sqlite_.html", "-o", "all.parquet").stderr
    assert not Path("all.parquet").exists()


def test_cells_beside_a_tall_one_are_kept_in_a_workbook() -> None:
    Path("page.html").write_text("<table><tr><td rowspan=2>a<td>b<td rowspan=2>c<tr><td>d</table>")
    sheet = openpyxl.load_workbook(BytesIO(run("tables", "page.html", "--all", "--format", "xlsx").stdout_bytes)).active
    assert (list(sheet.values), len(sheet.merged_cells.ranges)) == ([("a", "b", "c"), (None, "d", None)], 2)


@pytest.mark.parametrize(
    ("ours", "change"),
    [(False, "CREATE TABLE mine (a)"), (True, "CREATE TABLE mine (a)"), (True, "PRAGMA journal_mode = WAL")],
)
def test_a_database_is_replaced_only_if_it_is_as_we_left_it(ours: bool, change: str) -> None:
    for _ in range(2 * ours):
        assert run("tables", "page.html", "-o", "all.db").exit_code == 0
    query("all.db", change)
    before, result = Path("all.db").read_bytes(), run("tables", "page.html", "-o", "all.db")
    assert (result.exit_code, "other tables" in result.stderr, Path("all.db").read_bytes()) == (1, True, before)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such limit")
def test_a_workbook_may_have_more_sheets_than_a_process_has_files() -> None:
    Path("page.html").write_text((PAGE + "<table></table>") * 40)
    command = ["sh", "-c", 'ulimit -n 32; "$@"', "sh", *PROCESS, "tables", "page.html", "--all", "-o", "all.xlsx"]
    subprocess.run(command, check=True, capture_output=True)
    assert len(openpyxl.load_workbook("all.xlsx").sheetnames) == 80


def test_parquet_without_its_extra_names_the_install_command() -> None:
    code = "import sys; sys.modules['pyarrow'] = None; from suchlike.cli import main; main()"
    command = [sys.executable, "-c", code, "extract", REPORT, "--like", EXAMPLE, "-o", "all.parquet"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (
        1,
        'Error: This needs pyarrow: run pip install ".[parquet]" or uv tool install ".[parquet]" '
        "in a clone of suchlike.\n",
    )
