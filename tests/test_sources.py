"""Where documents come from, and the limits on them."""

import gzip
import json
import os
import subprocess
import sys
import threading
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path

import pytest

import suchlike
from suchlike.records.search import DELETED, EdgeCosts, Effort, Option, cheapest
from tests.command import FIELDS, PROCESS, REPORT, run
from tests.pdfs import make_pdf, text

PDF = REPORT.read_bytes()
PAGE = "<!doctype html><table><tr><th>Name<th>Beds<tr><td>Дом<td>3<tr><td>Ash<td>4</table>"


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def tables(*arguments: str) -> tuple[list[dict], str]:
    result = run("tables", *arguments, "--format", "jsonl")
    assert result.exit_code == ("Error" in result.stderr)
    return list(map(json.loads, result.stdout.splitlines())), result.stderr


def sources(*arguments: str) -> list[str]:
    return [table["source"].replace(os.sep, "/") for table in tables(*arguments)[0]]


def zipped(members: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    with zipfile.ZipFile(content := BytesIO(), "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def response(name: str, body: bytes, headers: str = "Content-Type: text/html", status: str = "200 OK") -> bytes:
    block = f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n".encode() + body
    fields = f"WARC-Type: response\r\nWARC-Target-URI: http://example.org/{name}\r\nContent-Length: {len(block)}"
    return (
        f"WARC/1.1\r\n{fields}\r\nContent-Type: application/http; msgtype=response\r\n\r\n".encode()
        + block
        + b"\r\n\r\n"
    )


def test_folders_and_globs_go_by_content() -> None:
    Path("all/deep").mkdir(parents=True)
    for name, content in {
        "a": PDF,
        "a.bak": PDF,
        "b.txt": b"Notes",
        "deep/c.php": PAGE.encode(),
        "[d].pdf": PDF,
    }.items():
        Path("all", name).write_bytes(content)
    assert sources("all") == ["all/[d].pdf", "all/a", "all/deep/c.php"]
    assert sources("**/*.php", "all/[d].pdf") == ["all/deep/c.php", "all/[d].pdf"]
    assert "No file matches *.doc" in tables("*.doc")[1]


@pytest.mark.parametrize("content", [PDF, zipped({"a.pdf": PDF})], ids=["pdf", "zip"])
def test_standard_input_and_chosen_pages(content: bytes) -> None:
    command = [*PROCESS, "extract", "-", *FIELDS, "--pages", "1", "--format", "jsonl"]
    records = list(map(json.loads, subprocess.check_output(command, input=content).splitlines()))
    assert {(each["_source"][:5], each["_page"]) for each in records} == {("stdin", 1)}


def test_a_zip_is_read_as_a_folder_and_its_names_lead_nowhere() -> None:
    members = {"b/page": PAGE.encode(), "../../a.pdf": PDF, "__MACOSX/._a.pdf": b"", "c.zip": zipped({"d.pdf": PDF})}
    Path("all.zip").write_bytes(zipped(members))
    assert sources("all.zip") == ["all.zip/../../a.pdf", "all.zip/b/page"]
    assert "c.zip is an archive in an archive" in run("convert", "all.zip", "-o", "out").stderr
    assert [path.name for path in Path("out").iterdir()] == ["a.md"]
    Path("all.zip").write_bytes(zipped(members)[:-30])
    assert "damaged archive" in tables("all.zip")[1]


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
def test_a_crawl_gives_its_served_pages(packed) -> None:
    records = [
        response("a", PAGE.encode("koi8-r"), "Content-Type: text/html; charset=koi8-r"),
        response("gone", PAGE.encode(), status="404 Not Found"),
        response("b", gzip.compress(PAGE.encode()), "Content-Type: text/html\r\nContent-Encoding: gzip"),
        response("c", PDF, "Content-Type: application/octet-stream"),
        response("cut", PAGE.encode())[:-30],
    ]
    Path("crawl").write_bytes(b"".join(map(packed, records)))
    found, said = tables("crawl")
    assert [table["source"] for table in found] == [f"http://example.org/{name}" for name in "abc"]
    assert (found[0]["cells"][2]["text"], "cut is" in said) == ("Дом", True)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        moved = {"/moved": "/report", "/local": REPORT.as_uri()}.get(self.path)
        self.send_response(302 if moved else 404 if self.path == "/gone" else 200)
        if moved:
            self.send_header("Location", moved)
        if length := {"/huge": 10**12, "/cut": len(PDF) + 1}.get(self.path):
            self.send_header("Content-Length", str(length))
        self.end_headers()
        with suppress(OSError):
            if self.path == "/silent":
                self.rfile.read()
            self.wfile.write(PDF)
            while self.path == "/endless":
                self.wfile.write(bytes(1 << 16))

    def log_message(self, *_: object) -> None:
        pass


@pytest.fixture(scope="module")
def site() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("moved", "1 table from"),
        ("gone", "answered 404"),
        ("local", "answered 302"),
        ("cut", "broke off"),
        ("silent", "timed out"),
        ("huge", "--limit megabytes=N"),
        ("endless", "--limit megabytes=N"),
    ],
)
def test_an_address_is_fetched_within_limits(site: str, path: str, cause: str) -> None:
    assert (
        cause in tables(f"{site}/{path}", "--limit", "megabytes=9", *["--limit", "seconds=1"] * (path == "silent"))[1]
    )


def test_a_password_comes_from_an_option_or_the_environment(monkeypatch: pytest.MonkeyPatch) -> None:
    Path("locked.pdf").write_bytes(make_pdf([text(50, 400, "Gold Crest")], encrypt="secret"))
    assert run("convert", "locked.pdf", "--password", "secret").stdout == "Gold Crest\n"
    monkeypatch.setenv("SUCHLIKE_PASSWORD", "secret")
    assert run("inspect", "locked.pdf", "-o", "a.html").exit_code == 0


ABSURD = {
    "megabytes": lambda: Path("absurd").write_bytes(b"%PDF-") and os.truncate("absurd", 3 * 10**9),
    "expansion": lambda: Path("absurd").write_bytes(zipped({"a.html": bytes(20_000_000)})),
    "nesting": lambda: Path("absurd").write_text("<div>" * 200_000),
    "cells": lambda: Path("absurd").write_text("<table>" + "<tr><td colspan=1000 rowspan=0>x" * 1000),
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs caps on memory and time")
@pytest.mark.parametrize("limit", ABSURD)
def test_absurd_input_is_refused_under_caps_on_memory_and_time(limit: str) -> None:
    ABSURD[limit]()
    program = """import resource as r
r.setrlimit(r.RLIMIT_AS, (1 << 30,) * 2); r.setrlimit(r.RLIMIT_CPU, (10, 10))
from suchlike.cli import main; main()"""
    done = subprocess.run([sys.executable, "-c", program, "tables", "absurd"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), f"--limit {limit}=N." in done.stderr) == (1, 1, True)


@pytest.mark.parametrize("limit", ["nesting=3", "cells=5", "tags=9"])
def test_a_limit_can_be_set(limit: str) -> None:
    Path("a.html").write_text("<div>" * 9 + PAGE)
    assert f"the limit is {limit[-1]}." in tables("a.html", "--limit", limit)[1]
    with pytest.raises(suchlike.DocumentError, match="--limit"):
        suchlike.tables(suchlike.File("a.html", limits=suchlike.Limits(**{limit[:-2]: int(limit[-1])})))


@pytest.mark.parametrize("limit", ["size=1", "pages=0", "pages", "seconds=1e99"])
def test_a_senseless_limit_is_misuse(limit: str) -> None:
    assert run("tables", REPORT, "--limit", limit).exit_code == 2


def test_a_search_that_runs_out_of_effort_says_so_and_keeps_its_best() -> None:
    options = [[Option(1, DELETED, 0), Option(0, 2 * at, at), Option(0.01, 2 * at + 1, at)] for at in range(20)]
    assert len(cheapest(options, [0] * 20, EdgeCosts(0.3, 0.3, 0.3), allowed := Effort(5))[1]) == 20
    assert allowed.spent
