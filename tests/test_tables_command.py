import csv
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import suchlike
from tests.command import PROCESS, ROOT, run

PAGE = ROOT / "examples" / "page.html"
MENU = '<table><tr><td><a href="a">Home</a><td><a href="b">News</a><td><a href="c">Contact</a></table>'
BOAT = "Name,Built,Length,Passengers\nKittiwake,1998,24 m,120\n"


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    shutil.copy(PAGE, tmp_path)
    Path("menu.html").write_text(MENU)
    Path("prose.html").write_text("<p>Hello")


def page_with(name: str, path: str = "odd.html") -> str:
    """The sample page, with other markup for the boat's length."""
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(PAGE.read_text().replace("24 m", name), encoding="utf-8")
    return path


def objects(*arguments: str) -> list[dict]:
    return list(map(json.loads, run("tables", *arguments, "--format", "jsonl").stdout.splitlines()))


def test_json_lines_hold_the_data_tables() -> None:
    fares, boat = objects("page.html")
    assert (fares["index"], fares["attribute_rows"], fares["notes"]) == (1, [0, 1], ["* Bicycles travel free."])
    assert (boat["source"], boat["page"], boat["bbox"], boat["kind"]) == ("page.html", None, None, "data")
    assert boat["cells"][0] == {"row": 0, "col": 0, "rowspan": 1, "colspan": 1, "text": "Name", "role": "attribute"}
    assert boat["pairs"][0] == {"attribute": ["Name"], "value": "Kittiwake"}


@pytest.mark.parametrize(
    ("options", "indexes"),
    [
        (["--all"], [0, 1, 2]),
        (["--match", "GULL  island"], [1]),
        (["--match", "fares"], [1]),
        (["--all", "--index", "2", "--index", "0"], [0, 2]),
        (["--all", "--method", "influence", "--threshold", "0.5"], [0, 1, 2]),
    ],
)
def test_options_choose_tables(options: list[str], indexes: list[int]) -> None:
    assert [each["index"] for each in objects("page.html", *options)] == indexes


def test_links_come_on_request() -> None:
    [boat] = objects("page.html", "--index", "2", "--links")
    assert boat["cells"][1]["links"] == [
        {"address": "https://example.org/kittiwake", "text": "Kittiwake", "image": False}
    ]
    for form in ("csv", "markdown", "table"):
        assert "example.org/kittiwake" in run("tables", "page.html", "--links", "--format", form).stdout


def test_one_table_is_plain_csv_and_what_that_leaves_out_is_said() -> None:
    result = run("tables", "page.html", "--index", "2")
    assert (result.exit_code, result.stdout, result.stderr) == (0, BOAT, "1 table from page.html.\n")
    assert "leaves out captions" in run("tables", "page.html", "--index", "1").stderr


def test_several_tables_in_one_csv_are_parted_and_named() -> None:
    result = run("tables", "page.html")
    fares, boat = result.stdout.split("\n\n")
    assert next(csv.reader([fares.splitlines()[0]])) == ["# page.html, table 1", "Fares", "* Bicycles travel free."]
    assert boat == '"# page.html, table 2"\n' + BOAT
    assert "-o FOLDER/" in result.stderr


def test_a_folder_gets_a_file_for_each_table() -> None:
    assert run("tables", "page.html", page_with("9 m", "old/page.htm"), "--index", "2", "-o", "out/").exit_code == 0
    files = {path.name: path.read_text() for path in Path("out").iterdir()}
    assert files == {"page-2.csv": BOAT, "page-2 (2).csv": BOAT.replace("24 m", "9 m")}


def test_csv_keeps_breaks_and_guards_formulas() -> None:
    output = run("tables", page_with("=1+1<br>feet"), "--index", "2").stdout
    assert next(csv.DictReader(io.StringIO(output)))["Length"] == "'=1+1\nfeet"


@pytest.mark.parametrize("form", ["csv", "jsonl", "markdown", "table"])
def test_control_characters_are_spelled_out(form: str) -> None:
    output = run("tables", page_with("24\x1b[31m\x9bm"), "--format", form).stdout
    assert ("u001b" in output, "u009b" in output, output.replace("\n", "").isprintable()) == (True, True, True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file name that is not UTF-8")
@pytest.mark.parametrize("form", ["csv", "jsonl", "markdown", "table", "xlsx"])
def test_any_file_name_can_be_written(form: str) -> None:
    assert run("tables", page_with("9 m", os.fsdecode(b"caf\xe9.html")), "--format", form).exit_code == 0


def test_a_readable_table_shows_keys_down_the_side() -> None:
    lines = run("tables", page_with("24 m<br>79 ft"), "--format", "table").stdout.splitlines()
    assert lines[:2] == ["odd.html, table 1", "Fares"]
    assert lines[-3:] == ["Length      24 m", "            79 ft", "Passengers  120"]


@pytest.mark.parametrize("text", ["=1+1", "007", "<r>24 m</r>"])
def test_a_workbook_shows_each_table_as_printed(text: str) -> None:
    run("tables", page_with(text.replace("<", "&lt;")), "-o", "all.xlsx")
    fares, boat = openpyxl.load_workbook("all.xlsx")
    assert (fares.title, fares["A1"].value, fares["B4"].value) == ("odd 1", "Fares", "4.50")
    assert sorted(map(str, fares.merged_cells.ranges)) == ["A2:A3", "A7:E7", "B2:C2", "D2:E2"]
    assert (boat["A3"].font.b, boat["B3"].font.b, boat["B3"].value, boat["B3"].data_type) == (True, False, text, "s")


def test_sheet_names_are_short_and_different() -> None:
    paths = [page_with("9 m", f"{folder}/'[{name * 40}].html") for folder, name in ("ax", "bX")]
    run("tables", *paths, "-o", "all.xlsx")
    names = openpyxl.load_workbook("all.xlsx").sheetnames
    assert (len({name.lower() for name in names}), max(map(len, names)) <= 31) == (4, True)


def test_a_table_too_big_for_excel_is_refused_and_the_rest_written() -> None:
    result = run("tables", page_with("m" * 32_768), "--all", "-o", "all.xlsx")
    assert (result.exit_code, openpyxl.load_workbook("all.xlsx").sheetnames) == (1, ["odd 0", "odd 1"])
    assert "table 2 has 32,768 characters in a cell" in result.stderr
    assert "2 tables from" in result.stderr


def test_among_several_documents_one_without_data_is_only_counted() -> None:
    result = run("tables", ".", "--format", "jsonl")
    assert (result.exit_code, result.stdout.count("\n")) == (0, 2)
    assert result.stderr == (
        "2 tables from 1 of 3 documents; 1 has only layout tables (--all shows them), 1 has no tables.\n"
    )


def test_a_bad_document_costs_only_itself() -> None:
    result = run("tables", "missing.html", "page.html", "--index", "2")
    assert (result.exit_code, result.stdout) == (1, BOAT)
    assert "missing.html does not exist" in result.stderr


def test_a_guessed_encoding_is_reported() -> None:
    Path("old.html").write_bytes(PAGE.read_bytes().replace(b'<meta charset="utf-8">', b"").replace(b"Rye", b"R\xe9e"))
    result = run("tables", "old.html")
    assert (result.exit_code, "Rée" in result.stdout) == (0, True)
    assert result.stderr.startswith("Warning: old.html")


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["prose.html"], 1, "prose.html has no tables."),
        (["menu.html"], 1, "menu.html has only layout tables (--all"),
        (["menu.html", "prose.html"], 1, "Nothing found in 2 documents"),
        (["menu.html", "-o", "out/"], 1, "--all"),
        (["menu.html", "-o", "out.xlsx"], 1, "--all"),
        (["page.html", "--index", "0"], 1, "no data table that fits --index 0"),
        (["page.html", "--match", "zebra"], 1, "--match 'zebra'"),
        (["nothing"], 1, "holds no PDF or HTML"),
        (["page.html", "--model", "missing.json"], 1, "missing.json"),
        (["page.html", "-o", "no/out/"], 1, "Cannot make the folder"),
        (["page.html", "-o", "out.doc"], 2, ".xlsx"),
        (["page.html", "-o", "page.html", "--format", "csv"], 2, "replace the input"),
        (["page.html", "--threshold", "nan"], 2, "--threshold"),
        (["page.html", "--index", "-1"], 2, "--index"),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(arguments: list[str], code: int, cause: str) -> None:
    def files() -> dict[Path, bytes | bool]:
        return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    Path("nothing").mkdir()
    Path("out.csv").write_text("precious")
    before = files()
    result = run("tables", *arguments, *([] if "-o" in arguments else ["-o", "out.csv"]))
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (code, "", 1)
    assert cause in result.stderr
    assert files() == before


@pytest.mark.skipif(os.name != "posix", reason="needs a pipe")
def test_a_closed_pipe_is_quiet() -> None:
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run([*PROCESS, "tables", "page.html"], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_no_heavy_library_is_loaded_unless_used() -> None:
    program = """
import atexit, sys
from suchlike.cli import main
atexit.register(lambda: print({"rich", "pandas", "polars", "PIL", "xlsxwriter", "pypdfium2"} & set(sys.modules)))
main()
"""
    command = [sys.executable, "-c", program, "tables", "page.html", "-o", "a.jsonl"]
    assert subprocess.check_output(command, text=True) == "set()\n"


def test_the_library_takes_paths_bytes_files_folders_and_lists() -> None:
    content, expected = PAGE.read_bytes(), [table.records() for table in suchlike.tables("page.html")]
    for document in (PAGE, content, io.BytesIO(content), ".", ["menu.html", content], Path().glob("*.html")):
        assert [table.records() for table in suchlike.tables(document)] == expected


def test_the_library_filters_as_the_command_does() -> None:
    assert [table.kind for table in suchlike.tables(PAGE, all=True, index=[0, 1])] == ["layout", "data"]
    assert suchlike.tables(PAGE, match="kittiwake") == suchlike.tables(PAGE, index=2)
    assert repr(suchlike.tables("page.html", index=2)) == "<1 table\n  <Table 2 of 'page.html': data, 4 × 2>>"
    assert repr(suchlike.tables("prose.html")) == "<0 tables>"


def test_the_library_raises_only_if_no_document_can_be_read() -> None:
    with pytest.warns(suchlike.SuchlikeWarning, match="missing"):
        assert len(suchlike.tables(["missing.html", PAGE])) == 2
    with pytest.raises(suchlike.DocumentError, match="missing"):
        suchlike.tables("missing.html")
    with pytest.raises(suchlike.ModelError):
        suchlike.tables(PAGE, model="missing.json")
    with pytest.raises(ValueError, match="influence"):
        suchlike.tables(PAGE, method="magic")
