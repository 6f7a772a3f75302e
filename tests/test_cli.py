import csv
import io
import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from examples.make_report import COUNTIES, Home, make_report
from tests.command import EXAMPLE, FIELDS, PROCESS, REPORT, run
from tests.pdfs import line, make_pdf, text

HOMES = [home for homes in COUNTIES.values() for home in homes]
CSV = "name,beds\n" + "".join(f"{home.name},{home.beds}\n" for home in HOMES)
posix = pytest.mark.skipif(os.name != "posix", reason="needs links, devices or a terminal")


@pytest.fixture(scope="module")
def saved(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("saved") / "wrapper.json"
    assert run("learn", REPORT, *FIELDS, "-o", path).exit_code == 0
    return path


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, saved: Path) -> None:
    monkeypatch.chdir(tmp_path)
    for path in (REPORT, EXAMPLE, saved):
        shutil.copy(path, tmp_path)


def rows(output: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(output)))


def edit_wrapper(**changes: object) -> None:
    path = Path("wrapper.json")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


def test_one_example_gives_every_record_and_a_summary() -> None:
    result = run("extract", "report.pdf", *FIELDS)
    assert (result.exit_code, result.stdout) == (0, CSV)
    assert result.stderr == "15 records from report.pdf, 1 with doubts (--format table shows them).\n"


def test_json_lines_give_nulls_pages_and_boxes() -> None:
    run("extract", "report.pdf", "--like", "example.csv", "-o", "all.jsonl")
    records = {each["name"]: each for each in map(json.loads, Path("all.jsonl").read_bytes().splitlines())}
    mill, willow = records["The Old Mill"], records["Willow Reach Retirement and Rehabilitation Village"]
    assert list(mill)[6:] == ["_source", "_page", "_cost", "_doubts", "_boxes"]
    assert (mill["inspected"], mill["_source"], "inspected" in mill["_boxes"]) == (None, "report.pdf", False)
    assert (willow["county"], willow["_page"], willow["_boxes"]["county"][0][0]) == ("Corvin County", 2, 1)
    assert [box[:2] for box in willow["_boxes"]["name"]] == [[2, 50], [2, 50]]


@pytest.mark.parametrize(
    ("name", "options", "start"),
    [
        ("a.CSV", [], "name,beds\n"),
        ("a", [], "name,beds\n"),
        ("a.ndjson", [], '{"name": '),
        ("a.txt", [], "name   "),
        ("a.dat", ["--format", "jsonl"], '{"name": '),
    ],
)
def test_the_suffix_sets_the_format_unless_one_is_named(name: str, options: list[str], start: str) -> None:
    assert run("extract", "report.pdf", "--wrapper", "wrapper.json", "-o", name, *options).stdout == ""
    assert Path(name).read_text(encoding="utf-8").startswith(start)


def test_a_bad_document_costs_only_itself() -> None:
    Path("all/later").mkdir(parents=True)
    Path("all/a.pdf").write_bytes(b"")
    Path("all/._b.pdf").write_bytes(b"")
    Path("all/notes.txt").write_bytes(b"")
    shutil.copy(REPORT, "all/b.pdf")
    make_report(Path("all/later/c.PDF"), {"Elm County": HOMES[4:9]})
    result = run("extract", "all", Path("all/b.pdf"), *FIELDS)
    sources = [Path(row["_source"]).name for row in rows(result.stdout)]
    assert (result.exit_code, sources) == (1, ["b.pdf"] * 15 + ["c.PDF"] * 5)
    error, summary = result.stderr.splitlines()
    assert "a.pdf is empty" in error
    assert summary.startswith("20 records from 2 of 3 documents")


def test_the_summary_names_pages_without_text_and_fields_without_an_example() -> None:
    page = [
        text(x, 90 + 15 * i, str(value))
        for i, home in enumerate(HOMES)
        for x, value in [(50, home.name), (400, home.beds)]
    ]
    Path("gaps.pdf").write_bytes(make_pdf(page, [], []))
    result = run("extract", "gaps.pdf", *FIELDS, "--field", "phone=")
    assert result.exit_code == 0
    assert result.stderr.endswith("No text on pages 2-3 of gaps.pdf. Always empty, as in the example: phone.\n")


BAD_FILES = {
    "empty.pdf": b"",
    "damaged.pdf": REPORT.read_bytes()[:700],
    "locked.pdf": make_pdf([text(50, 50, "Gold Crest")], encrypt="secret"),
    "scan.pdf": make_pdf([line(10, 10, 200, 10)]),
    "letter.pdf": make_pdf([text(250, 300, "Dear reader,", font="Times-Italic", size=30)]),
    "page.html": b"<p>Dear reader,",
    "broken.json": b'{"format": ',
    "newer.json": b'{"format": "suchlike wrapper", "version": 999}',
    "out.csv": b"precious",
}


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["extract", "report.pdf", "--field", "name=Gold Crust"], 1, "name: 'Gold Crust' is not in"),
        (["extract", "missing.pdf", *FIELDS], 1, "missing.pdf does not exist"),
        (["extract", "empty.pdf", *FIELDS], 1, "is empty"),
        (["extract", "damaged.pdf", *FIELDS], 1, "is damaged"),
        (["extract", "locked.pdf", *FIELDS], 1, "is encrypted"),
        (["extract", "scan.pdf", *FIELDS], 1, "OCR"),
        (["extract", "nothing", *FIELDS], 1, "holds no PDF"),
        (["extract", "\x1b[31m.pdf", *FIELDS], 1, "\\u001b[31m.pdf"),
        (["extract", "letter.pdf", "--wrapper", "wrapper.json"], 1, "No records"),
        (["extract", "report.pdf", "--wrapper", "broken.json"], 1, "broken.json"),
        (["extract", "report.pdf", "--wrapper", "newer.json"], 1, "newer suchlike"),
        (["extract", "report.pdf", "--like", "missing.csv"], 1, "missing.csv"),
        (["extract", "report.pdf", *FIELDS, "-o", "no/out.csv"], 1, "folder does not exist"),
        (["extract", "report.pdf", *FIELDS, "-o", "nothing"], 1, "Cannot write"),
        (["extract", "report.pdf", *FIELDS, "-o", "out.doc"], 2, ".doc"),
        (["extract", "letter.pdf"], 1, "--field"),
        (["extract", "report.pdf", "--box", "1:0,0,5,5"], 1, "no text"),
        (["extract", "report.pdf", "--box", "9:0,0,5,5"], 1, "no page 9"),
        (["extract", "report.pdf", "--box", "1:0,0,5,5", "--pattern", "1"], 2, "only one"),
        (["extract", "report.pdf", "--pattern", "0"], 2, "--pattern"),
        (["extract", "report.pdf", "--like", "example.csv", "--unlike", "example.csv"], 1, "also rejected"),
        (["extract", "report.pdf", *FIELDS, "--unlike", "missing.csv"], 1, "missing.csv"),
        (["extract", "report.pdf", *FIELDS, "--unlike", "example.csv", "-o", "example.csv"], 2, "replace the input"),
        (["extract", "report.pdf", *FIELDS, "--where", "beds"], 2, "NAME=REGEX"),
        (["extract", "report.pdf", *FIELDS, "--where", "beds=("], 1, "no regular expression"),
        (["extract", "report.pdf", *FIELDS, "--require", "town"], 1, "'town'"),
        (["extract", "report.pdf", "--wrapper", "wrapper.json", "--require", "beds"], 2, "--require and --wrapper"),
        (["extract", "page.html", "--wrapper", "wrapper.json"], 1, "the wrapper is for a PDF"),
        (["tables", "page.html", "--convert", "--format", "jsonl"], 2, "--convert"),
        (["extract", "report.pdf", "--field", "Gold Crest"], 2, "NAME=VALUE"),
        (["extract", "report.pdf", *FIELDS, *FIELDS], 2, "twice"),
        (["extract", "report.pdf", *FIELDS, "--like", "example.csv"], 2, "only one"),
        (["extract", "report.pdf", *FIELDS, "--format", "xml"], 2, "xml"),
        (["extract", "report.pdf", "--like", "example.csv", "-o", "nothing/../example.csv"], 2, "replace the input"),
        (["extract", ".", *FIELDS, "-o", "report.pdf", "--format", "csv"], 2, "replace the input"),
        (["learn", "report.pdf", *FIELDS], 2, ".json"),
        (["learn", "report.pdf", "--field", "name=Gold Crust", "-o", "wrapper.json"], 1, "'Gold Crest'"),
        (["inspect", "report.pdf", "-o", "report.pdf"], 2, "replace the input"),
        (["inspect", "report.pdf", "--pages", "3-1", "-o", "a.html"], 2, "--pages"),
        (["inspect", "report.pdf", "--pages", "2-999999", "-o", "a.html"], 1, "no page 3"),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(arguments: list[str], code: int, cause: str) -> None:
    def files() -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    Path("nothing").mkdir()
    for name, content in BAD_FILES.items():
        Path(name).write_bytes(content)
    before = files()
    result = run(*arguments, *([] if "-o" in arguments else ["-o", "out.csv"]))
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (code, "", 1)
    assert cause in result.stderr
    assert files() == before


def test_a_wrapper_that_missed_its_example_gives_rows_a_warning_and_a_failure() -> None:
    edit_wrapper(doubts=["the wrapper does not return its own example's beds"])
    result = run("extract", "report.pdf", "--wrapper", "wrapper.json")
    assert (result.exit_code, result.stdout) == (1, CSV)
    assert "15 with doubts" in result.stderr
    assert result.stderr.count("does not return its own example") == 1
    assert "_doubts" in run("extract", "report.pdf", "--wrapper", "wrapper.json", "--format", "table").stdout


def report_of(names: list[str]) -> str:
    homes = [Home(name, "Eastwick", f"AL-{5000 + index}", "2024-01-02", 20 + index) for index, name in enumerate(names)]
    make_report(Path("odd.pdf"), {**COUNTIES, "Elm County": homes})
    return "odd.pdf"


def test_formulas_are_harmless_in_csv_and_signed_amounts_are_untouched() -> None:
    formulas = ["=SUM(A1:A9)", "+A1", "-2+3", "-A1", "@Home Care"]
    amounts = ["-12", "-1,200.50", "-$40", "+3.5%", "-1.234,56 €", "-"]
    result = run("extract", report_of(formulas + amounts), "--like", "example.csv")
    names = [row["name"] for row in rows(result.stdout)][15:]
    assert names == [f"'{formula}" for formula in formulas] + amounts


def test_a_table_shows_markup_as_text() -> None:
    names = ["[bold]Elm[/bold] House", "Ash [/] Court", "The :smile: Inn"]
    table = run("extract", report_of(names), "--like", "example.csv", "--format", "table").stdout
    assert all(name in table for name in names)


def test_output_is_utf_8_whatever_the_locale() -> None:
    command = [*PROCESS, "extract", report_of(["Café Lodge"]), "--wrapper", "wrapper.json"]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"})
    assert "Café Lodge,20\n".encode() in output


def test_a_small_job_loads_no_heavy_library_and_sets_threads_before_numpy() -> None:
    program = """
import atexit, os, sys
from suchlike.cli import main
assert "numpy" not in sys.modules
heavy = set('''rich pandas PIL babel fontTools selectolax asyncio multiprocessing pebble urllib.request
    importlib.metadata numpy.ma sqlite3 suchlike.batch.journal suchlike.cli.table_job suchlike.tabular.model
    suchlike.outline suchlike.records.proposing suchlike.ui'''.split())
atexit.register(lambda: print(os.environ["OPENBLAS_NUM_THREADS"], heavy & set(sys.modules)))
main()
"""
    command = [sys.executable, "-c", program, "extract", "report.pdf", *FIELDS]
    environment = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")}
    assert subprocess.check_output(command, env=environment, text=True).splitlines()[-1] == "1 set()"


@posix
def test_a_link_is_followed_and_permissions_are_kept() -> None:
    Path("private.csv").touch(mode=0o600)
    Path("link.csv").symlink_to("private.csv")
    run("extract", "report.pdf", "--wrapper", "wrapper.json", "-o", "link.csv")
    assert Path("link.csv").is_symlink()
    assert (Path("private.csv").read_text(), Path("private.csv").stat().st_mode & 0o777) == (CSV, 0o600)


@posix
def test_dev_stdout_appends_where_the_shell_does() -> None:
    Path("log").write_text("earlier\n")
    with Path("log").open("ab") as log:
        subprocess.run([*PROCESS, "extract", "report.pdf", *FIELDS, "-o", "/dev/stdout"], stdout=log, check=True)
    assert Path("log").read_text() == "earlier\n" + CSV


@posix
@pytest.mark.parametrize("missing", [[], ["missing.pdf"]])
def test_a_closed_pipe_is_quiet_but_hides_no_failure(missing: list[str]) -> None:
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run(
            [*PROCESS, "extract", *missing, "report.pdf", *FIELDS], stdout=pipe, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr.count(b"\n")) == (len(missing), len(missing))


def on_terminal(*arguments: str, columns: int) -> list[str]:
    screen, terminal = os.openpty()
    environment = os.environ | {"COLUMNS": str(columns), "TERM": "xterm"}
    shown = b""
    with subprocess.Popen([*PROCESS, *arguments], stdout=terminal, stderr=terminal, env=environment):
        os.close(terminal)
        with suppress(OSError):  # how Linux ends a terminal's output
            while chunk := os.read(screen, 65536):
                shown += chunk
    os.close(screen)
    return shown.decode().splitlines()


@posix
@pytest.mark.parametrize(("columns", "expected"), [(80, "Alder County Gold Crest Eastwick"), (40, "name Gold Crest")])
def test_a_terminal_gets_a_table_that_fits(columns: int, expected: str) -> None:
    lines = [
        each
        for each in on_terminal("extract", "report.pdf", "--like", "example.csv", columns=columns)[:-1]
        if "\x1b" not in each
    ]
    assert max(map(len, lines)) <= columns
    assert any(" ".join(each.split()).startswith(expected) for each in lines)
    assert sum("Rehabilitation" in each for each in lines) == 1


@posix
def test_a_long_document_shows_progress() -> None:
    Path("[b]long.pdf").write_bytes(make_pdf(*[[text(50, 50, "Notes")]] * 100))
    shown = "".join(on_terminal("inspect", "[b]long.pdf", "--pages", "1", "-o", "a.html", columns=80))
    assert "[b]long.pdf" in shown
    assert "━" in shown


def test_version() -> None:
    assert run("--version").stdout.startswith("suchlike 0.")
