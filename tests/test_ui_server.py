"""The server's guards, with requests that a browser's own page would not make."""

import json
import multiprocessing
import os
import signal
import socket
import subprocess
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import pytest

import suchlike
from suchlike.ui.server import Server
from tests.browser import rows_of, serving
from tests.command import FIELDS, PROCESS, REPORT, run

LESSON = {"like": [{"name": "Gold Crest", "beds": "35"}]}


@pytest.fixture(scope="module")
def server() -> Iterator[Server]:
    with serving(REPORT, most_bytes=1000) as server:
        yield server


def ask(server: Server, method: str, path: str, body: Any = None, **headers: str) -> tuple[int, bytes]:
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request(method, path, body, {"Authorization": f"Bearer {server.token}", **headers})
        response = connection.getresponse()
        return response.status, response.read()


def job(server: Server, name: str, document: int = 0, **details: object) -> tuple[int, bytes]:
    key = list(server.shelf.entries)[document]
    return ask(server, "POST", f"/api/documents/{key}", json.dumps({"job": name, **details}))


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/api/documents", {}, 200),
        ("/api/documents", {"Authorization": ""}, 401),
        ("/api/documents", {"Authorization": "Bearer é"}, 401),
        ("/%61pi/documents", {"Authorization": ""}, 401),
        ("/api/anything", {"Authorization": ""}, 401),
        ("/api/documents", {"Host": "rebound.example"}, 403),
        ("/", {"Host": "rebound.example"}, 403),
        ("/api/documents", {"Origin": "http://elsewhere.example"}, 403),
        ("/api/documents", {"Origin": "null"}, 403),
        ("/../server.py", {}, 404),
        ("/api/documents/0123456789abcdef/progress", {}, 404),
    ],
)
def test_only_our_own_page_is_answered(server: Server, path: str, headers: dict[str, str], status: int) -> None:
    assert ask(server, "GET", path, **headers)[0] == status


def test_only_opened_documents_and_sound_requests_are_served(server: Server) -> None:
    assert job(server, "match", lesson=LESSON, others=[str(REPORT)])[0] == 404
    assert job(server, "picture", page=1, width=-1)[0] == 400
    assert job(server, "anything")[0] == 400


def test_an_upload_is_limited_and_its_name_is_no_path(server: Server) -> None:
    before = set(server.folder.iterdir())
    assert ask(server, "POST", "/api/documents?name=a.pdf", b"x" * 1001)[0] == 413
    assert ask(server, "POST", "/api/documents?name=a.pdf", iter([b"x" * 1001]))[0] == 413
    opened = json.loads(ask(server, "POST", "/api/documents?name=../../b.pdf", b"x")[1])
    assert opened["name"] == "b.pdf"
    assert ask(server, "DELETE", f"/api/documents/{opened['key']}")[0] == 204
    assert set(server.folder.iterdir()) == before


def test_a_stuck_job_is_cancelled_and_a_correction_then_reads_nothing_again(server: Server) -> None:
    others, entry = set(multiprocessing.active_children()), next(iter(server.shelf.entries.values()))
    assert job(server, "read")[0] == 200
    [worker] = set(multiprocessing.active_children()) - others
    os.kill(worker.pid, signal.SIGSTOP)
    with closing(HTTPConnection("127.0.0.1", server.port)) as abandoned:
        body = json.dumps({"job": "match", "lesson": LESSON})
        abandoned.request("POST", f"/api/documents/{entry.key}", body, {"Authorization": f"Bearer {server.token}"})
        assert job(server, "picture", page=1, width=100)[0] == 200
    entry.file.path.write_bytes(b"")
    lesson = {**LESSON, "unlike": [{"name": "The Old Mill", "beds": "16"}]}
    expected = [list(record.values()) for record in suchlike.learn(REPORT, **lesson).extract(REPORT)]
    assert [each["values"] for each in json.loads(job(server, "match", lesson=lesson)[1])["records"]] == expected
    assert not worker.is_alive()


def test_a_reader_that_hangs_costs_only_its_document() -> None:
    with serving(REPORT, REPORT, patience=3) as server:
        others = set(multiprocessing.active_children())
        assert job(server, "outline")[0] == 200
        [worker] = set(multiprocessing.active_children()) - others
        os.kill(worker.pid, signal.SIGSTOP)
        status, answer = job(server, "picture", page=1, width=100)
        assert (status, b"gave no sign for 3 seconds" in answer, worker.is_alive()) == (422, True, False)
        assert job(server, "discover", document=1)[0] == 200


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_the_command_listens_on_loopback_and_removes_its_files(tmp_path: Path, ending: int) -> None:
    command, environment = [*PROCESS, "ui", REPORT, "--no-browser"], {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            host, port = process.stdout.readline().split("/")[2].split(":")
            with closing(HTTPConnection(host, int(port))) as connection:
                connection.request("GET", "/")
                assert "default-src 'none'" in connection.getresponse().headers["Content-Security-Policy"]
            assert (host, len(list(tmp_path.glob("*/*/document")))) == ("127.0.0.1", 1)
        finally:
            process.send_signal(ending)
    assert list(tmp_path.iterdir()) == []


def test_a_busy_port_is_refused_in_one_line() -> None:
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("ui", "--no-browser", "--port", str(taken.getsockname()[1]))
    assert (result.exit_code, result.stderr.startswith("Error: Cannot use port")) == (1, True)


def test_the_highest_cost_is_saved_in_the_wrapper(tmp_path: Path) -> None:
    costs = [
        json.loads(line)["_cost"] for line in run("extract", REPORT, *FIELDS, "--format", "jsonl").stdout.splitlines()
    ]
    run("learn", REPORT, *FIELDS, "--max-cost", str(min(costs)), "-o", wrapper := tmp_path / "wrapper.json")
    assert len(rows_of(run("extract", REPORT, "--wrapper", wrapper).stdout)) - 1 == costs.count(min(costs)) < len(costs)
    assert run("extract", REPORT, *FIELDS, "--max-cost", "nan").exit_code == 1
