"""Records, wrappers and examples as files, and the command and Python lines that give the same records."""

import shlex
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from suchlike.records.examples import read_examples
from suchlike.ui.jobs.desk import Desk
from suchlike.ui.jobs.records import extracted, learned
from suchlike.ui.requests import Export, Row
from suchlike.write.rows import WRITERS, csv_text

WRAPPER_FILE = "wrapper.json"


def export(desk: Desk, request: Export) -> object:
    lesson, files = request.lesson, desk.files[1:] or desk.files
    if request.form == "code":
        names = [file.name for file in files]
        typed = _typed(request) if files[0] == desk.file else []  # the command learns from its first document
        python = _python(desk.file.name, names, request)
        return {"command": _command(names, typed, request), "python": python, "saved": not typed}
    if request.form in ("like", "unlike"):
        return _examples(lesson.like if request.form == "like" else lesson.unlike)
    wrapper = replace(learned(desk, desk.file, lesson), max_cost=request.max_cost)
    if request.form == "wrapper":
        wrapper.save(path := desk.file.path.with_name(WRAPPER_FILE))
        return path.read_bytes()
    writer = WRITERS[request.form](content := BytesIO(), sourced=len(files) > 1, convert=request.convert)
    for file in files:
        if request.max_cost is None:
            writer.write(extracted(desk, file, desk.file, lesson))
        else:
            writer.write(wrapper.extract(desk.document(file), progress=desk.progress))
    writer.finish()
    return content.getvalue()


def _examples(rows: list[Row]) -> bytes:
    names, examples = read_examples(rows)
    return csv_text([names, *([example.get(name, "") for name in names] for example in examples)]).encode()


def _typed(request: Export) -> list[str]:
    """The options that type the lesson, if options can."""
    [first, *more], limit = request.lesson.like, request.max_cost
    if more or request.lesson.unlike or any("=" in name for name in first):
        return []
    fields = [word for name, text in first.items() for word in ("--field", f"{name}={text or ''}")]
    return [*fields, *(() if limit is None else ("--max-cost", str(limit)))]


def _command(names: list[str], typed: list[str], request: Export) -> str:
    paths = [f"./{name}" if name.startswith("-") else name for name in names]
    taught = typed or ["--wrapper", WRAPPER_FILE]
    output = f"{Path(names[0]).stem.lstrip('-')}-records.csv"
    return shlex.join(["suchlike", "extract", *paths, *taught, *["--convert"] * request.convert, "-o", output])


def _python(teacher: str, names: list[str], request: Export) -> str:
    lines = ["import suchlike", "", "wrapper = suchlike.learn(", f"    {teacher!r},"]
    for option, rows in (("like", request.lesson.like), ("unlike", request.lesson.unlike)):
        lines += [f"    {option}=[", *(f"        {row!r}," for row in rows), "    ],"] * bool(rows)
    lines += [*[f"    max_cost={request.max_cost},"] * (request.max_cost is not None), ")"]
    if request.convert:
        lines.append(f"frames = [wrapper.extract(name).to_pandas(convert=True) for name in {names!r}]")
    else:
        lines.append(f"rows = [dict(record) for name in {names!r} for record in wrapper.extract(name)]")
    return "\n".join(lines)
