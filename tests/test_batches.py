"""Many documents and long ones: workers, their deaths, resuming and clusters."""

import csv
import json
import os
import pickle
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import pytest

import suchlike
from examples.make_report import COUNTIES, make_report
from suchlike.batch.journal import Journal
from tests.command import EXAMPLE, PROCESS, REPORT, run
from tests.pdfs import make_pdf, text

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and named pipes")
HOMES = [home for homes in COUNTIES.values() for home in homes]
BOLD = "Helvetica-Bold"
LONG = 810  # pages: three parts for records and tables, and two for conversion
HEADINGS = {1: "Alder", 2: "Bramble", 3: "Corvin", 265: "Dunmere", 700: "Elmwood"}  # one lasts through a whole part
FILLED = [*range(1, 5), *range(265, 274), *range(402, 409), *range(538, 543), 700, LONG]


def long_page(number: int) -> list:
    if number not in FILLED:
        return []
    drawn = [text(50, 50, f"County: {HEADINGS[number]}", font=BOLD, size=13)] if number in HEADINGS else []
    drawn += [text(x, 80, label, font=BOLD) for x, label in [(50, "Home"), (250, "Town"), (400, "Beds")]]
    for row, home in enumerate(HOMES[:6]):
        cells = [(50, home.name[:20].strip()), (250, home.town), (400, str(number * 10 + row))]
        drawn += [text(x, 96 + 15 * row, value) for x, value in cells]
    return drawn


@pytest.fixture(scope="module")
def shelf(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("shelf")
    (folder / "long.pdf").write_bytes(make_pdf(*map(long_page, range(1, LONG + 1))))
    (folder / "all").mkdir()
    for number in range(6):
        make_report(folder / "all" / f"{number}.pdf", dict(list(COUNTIES.items())[number % 3 :]))
    suchlike.learn(REPORT, like=EXAMPLE).save(folder / "wrapper.json")
    return folder


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, shelf: Path) -> None:
    shutil.copytree(shelf, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


WRAPPED = ["extract", "--wrapper", "wrapper.json"]
TYPED = ["extract", "--field", "county=Bramble", "--field", "name=Gold Crest", "--field", "beds=21"]


def written(path: Path) -> object:
    if path.is_dir():
        return {each.name: each.read_bytes() for each in path.iterdir()}
    if path.suffix == ".xlsx":
        with zipfile.ZipFile(path) as book:
            return {name: book.read(name) for name in book.namelist() if name.startswith("xl/")}
    if path.suffix == ".sqlite":
        with closing(sqlite3.connect(path)) as database:
            return list(database.iterdump())
    return path.read_bytes()


def until(holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    "command",
    [[*WRAPPED, "all", "--format", "jsonl"], ["tables", "all", "--format", "jsonl"], ["convert", "all"]],
    ids=lambda command: command[0],
)
def test_the_number_of_workers_changes_nothing(command: list[str]) -> None:
    assert [run(*command, "-o", f"out{jobs}", "--jobs", jobs).exit_code for jobs in "13"] == [0, 0]
    assert written(Path("out1")) == written(Path("out3"))


def test_a_long_document_keeps_its_headings_from_part_to_part_however_it_is_shared_out() -> None:
    assert run("learn", *TYPED[1:], "long.pdf", "-o", "long.json").exit_code == 0
    commands = [[*TYPED, "-j", "1"], [*TYPED, "-j", "2"], ["extract", "--wrapper", "long.json", "-j", "3"]]
    [output] = {run(*command, "long.pdf", "--format", "jsonl").stdout for command in commands}
    found = [(each["county"], each["beds"]) for each in map(json.loads, output.splitlines())]
    county = {page: HEADINGS[max(each for each in HEADINGS if each <= page)] for page in FILLED}
    assert found == [(county[page], str(page * 10 + row)) for page in FILLED for row in range(6)]
    assert found == [(each["county"], each["beds"]) for each in suchlike.Wrapper.load("long.json").extract("long.pdf")]


def test_an_example_is_found_at_the_end_of_a_document_too_long_to_hold() -> None:
    Path("late.pdf").write_bytes(make_pdf(*[[]] * 1100, long_page(4), long_page(LONG)))
    result = run("extract", "late.pdf", "--field", "name=Gold Crest", "--field", f"beds={LONG}1")
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 13)


def test_a_table_runs_on_from_part_to_part() -> None:
    [output] = {run("tables", "long.pdf", "--format", "jsonl", "-j", jobs).stdout for jobs in "12"}
    tables = list(map(json.loads, output.splitlines()))
    assert [table["index"] for table in tables] == list(range(len(tables)))
    assert list(range(538, 543)) in [[box[0] for box in table["boxes"]] for table in tables]


def test_a_long_conversion_is_one_document() -> None:
    [output] = {run("convert", "long.pdf", "--to", "json", "-j", jobs).stdout for jobs in "12"}
    converted = json.loads(output)
    indexes = [each["table"]["index"] for each in converted["elements"] if "table" in each]
    assert (indexes, len(converted["textless"])) == (list(range(len(indexes))), LONG - len(FILLED))
    page = run("convert", "long.pdf", "--to", "html").stdout
    assert (page.count("<body>"), page.count("</html>"), f"{LONG}5" in page) == (1, 1, True)


def test_spawned_workers_give_the_same() -> None:
    program = "import multiprocessing as m; m.set_start_method('spawn'); from suchlike.cli import main; main()"
    command = ["extract", "all", "--like", str(EXAMPLE), "-j", "1"]
    assert subprocess.check_output([sys.executable, "-c", program, *command], text=True) == run(*command).stdout


def test_one_short_document_starts_no_pool() -> None:
    program = """import atexit, sys
atexit.register(lambda: print({"pebble", "multiprocessing", "urllib.request"} & set(sys.modules)))
from suchlike.cli import main; main()"""
    command = [sys.executable, "-c", program, *WRAPPED, "all/0.pdf", "-o", "a.csv"]
    assert subprocess.check_output(command, text=True) == "set()\n"


def test_the_report_lists_every_outcome_even_if_nothing_is_written() -> None:
    Path("all/1.pdf").write_bytes(b"")
    Path("all/9.html").write_text("<p>Index")
    assert run("extract", "all", "--like", EXAMPLE, "--report", "report.csv").exit_code == 1
    rows = list(csv.DictReader(Path("report.csv").read_text().splitlines()))
    assert [row["outcome"] for row in rows] == ["done", "failed", *["done"] * 4, "passed over"]
    assert (rows[0]["count"], rows[0]["pages"], "is empty" in rows[1]["error"]) == ("15", "2", True)
    assert run("tables", "all/9.html", "all/1.pdf", "--report", "report.jsonl").exit_code == 1
    assert [json.loads(line)["outcome"] for line in Path("report.jsonl").read_text().splitlines()] == [
        "empty",
        "failed",
    ]
    assert run(*WRAPPED, "all", "--report", "a.csv", "-o", "a.csv").exit_code == 2


def test_a_hang_costs_only_its_document() -> None:
    make_report(Path("all/2.pdf"), {**COUNTIES, "Elm County": [HOMES[0]._replace(name="x" * 36 + "!")]})
    suchlike.learn(REPORT, like=EXAMPLE, where={"name": "(x+x+)+|[A-Z].*"}).save("slow.json")
    result = run("extract", "all", "--wrapper", "slow.json", "--limit", "seconds=2")
    assert (result.exit_code, "from 5 of 6 documents" in result.stderr) == (1, True)
    assert "2.pdf made no progress for too many seconds, and the limit is 2. Raise it with --limit" in result.stderr


@posix
def test_a_crash_costs_only_its_document() -> None:
    for number in range(6, 40):
        Path(f"all/{number}.html").write_text("<table><tr><th>Name<th>Beds<tr><td>Elm<td>3<tr><td>Ash<td>4</table>")
    program = """import ctypes, multiprocessing, suchlike.read.html as html
multiprocessing.set_start_method("fork")
read = html.read_html
html.read_html = lambda data, name, limits: ctypes.string_at(0) if "13" in name else read(data, name, limits)
from suchlike.cli import main; main()"""
    done = subprocess.run([sys.executable, "-c", program, "tables", "all/*.html"], capture_output=True, text=True)
    assert (done.returncode, "33 tables from 33 of 34 documents" in done.stderr) == (1, True)
    assert "13.html crashed its worker" in done.stderr


def stopped(command: list[str], how: signal.Signals) -> None:
    """The job reads on to a pipe that nobody writes to, and is stopped there."""
    os.mkfifo("last.pdf")
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background job inherits ignoring it
    process = subprocess.Popen([*PROCESS, *command, "-j", "1"], stderr=subprocess.PIPE, text=True, preexec_fn=heeding)
    with Path("last.pdf").open("wb"), suppress(subprocess.TimeoutExpired):
        process.send_signal(how)
        process.wait(10)  # Python handles a signal that comes just before a read only when the read ends
    said = process.communicate()[1]
    assert process.returncode == -signal.SIGKILL or "repeat the command with --resume" in said, said
    Path("last.pdf").unlink()
    Path("last.pdf").write_bytes(REPORT.read_bytes())


def spoil_unnoticed(path: Path) -> None:
    """Whoever reads it again fails."""
    status = path.stat()
    path.write_bytes(b"%PDF-".ljust(status.st_size))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


@posix
@pytest.mark.parametrize(
    ("command", "output", "how"),
    [
        (["extract", "--like", str(EXAMPLE), "all"], "out.xlsx", "SIGINT"),
        ([*TYPED, "long.pdf"], "out.jsonl", "SIGKILL"),
        (["tables", "all", "long.pdf"], "out.sqlite", "SIGKILL"),
        (["convert", "all", "long.pdf"], "out", "SIGTERM"),
    ],
)
def test_resuming_repeats_and_loses_nothing(command: list[str], output: str, how: str) -> None:
    command = [*command, "last.pdf", "-o", output]
    stopped(command, signal.Signals[how])
    refused = run(*command, "--pages", "1", "--resume")
    assert (refused.exit_code, "journal of another job" in refused.stderr) == (1, True)
    whole = run(*command[:-1], f"whole-{output}")
    for path in [*Path("all").iterdir(), Path("long.pdf")]:
        spoil_unnoticed(path)
    resumed = run(*command, "--resume")
    assert (resumed.exit_code, resumed.stderr) == (whole.exit_code, whole.stderr.replace("whole-", ""))
    assert written(Path(output)) == written(Path(f"whole-{output}"))
    assert not list(Path().rglob(".*"))


def test_a_journal_drops_a_torn_entry_and_runs_no_code() -> None:
    class Trap:
        def __reduce__(self) -> tuple:
            return os.mkdir, ("sprung",)

    journal = Journal(path := Path("journal"), "job", resume=False)
    journal.active = True
    for key, value in {"a": [1], "b": Trap(), "c": [3]}.items():
        journal.keep(key, value)
    journal.close(finished=False)
    assert pickle.dumps([3], pickle.HIGHEST_PROTOCOL) in path.read_bytes()
    path.write_bytes(path.read_bytes()[:-1])
    journal = Journal(path, "job", resume=True)
    assert (list(map(journal.recall, "abc")), Path("sprung").exists()) == ([[1], None, None], False)
    journal.close(finished=True)


def test_the_library_streams_batches_on_its_own_workers_or_an_executor() -> None:
    wrapper = suchlike.Wrapper.load("wrapper.json")
    expected = list(map(json.loads, run(*WRAPPED, "all", "--format", "jsonl").stdout.splitlines()))
    with ThreadPoolExecutor(1) as executor:
        assert json.loads(json.dumps(list(suchlike.Batch("all", executor=executor).extract(wrapper)))) == expected
    batch = suchlike.Batch(["all/0.pdf", "missing.pdf"], pages=[1])
    with pytest.warns(suchlike.SuchlikeWarning, match="missing.pdf does not exist"):
        assert dict(batch.convert("html")) == {"all/0.pdf": suchlike.convert("all/0.pdf", pages=[1]).to_html()}
    assert [each.outcome for each in batch.report] == ["done", "failed"]
    assert list(suchlike.Batch("all").tables(match="Gold")) == suchlike.tables("all", match="Gold")


def test_a_dask_cluster_outlives_a_worker_that_is_killed_midway() -> None:
    from distributed import Client

    for number in range(6, 30):
        Path(f"all/{number}.pdf").write_bytes(REPORT.read_bytes())
    with ExitStack() as stack:

        def start(*arguments: str) -> subprocess.Popen:
            local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", "dask", *arguments, *local, "--scheduler-file", "scheduler.json"]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        workers = [start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", ".") for _ in range(2)]
        client = stack.enter_context(Client(scheduler_file="scheduler.json", set_as_default=False))
        client.wait_for_workers(2, timeout=60)
        command = [*PROCESS, *WRAPPED, "all", "--scheduler", client.scheduler.address]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as job:
            stack.callback(job.kill)
            until(lambda: sum(map(bool, client.processing().values())) == 2)
            workers[0].kill()
            output = job.communicate()[0]
    assert (job.returncode, output) == (0, run(*WRAPPED, "all").stdout)
