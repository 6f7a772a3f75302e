"""Rebuild the extra model-labelled tables: python -m training.tables.gather CORPUS_FOLDER -o extra.jsonl

The tables' text is their publishers', so labels.tsv holds only where each table is and its labels. A table is either
inside a table of the corpus (`origin` is "train" and `path` is that table's id), or in a page that a package ships.
Packages are unpacked, never installed or run. A line with the id of a corpus table corrects that table's labels.
"""

import argparse
import contextlib
import csv
import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode
from w3lib.encoding import html_body_declared_encoding

from suchlike.tabular.teaching.samples import meets_paper

LABELS = Path(__file__).with_name("labels.tsv")
MAX_BYTES = 60_000


def fetch(origin: str, package: str, version: str, folder: Path) -> None:
    """Download one package and unpack it in the empty `folder`."""
    command = {
        # Wheels only: pip would run a source package's build script.
        "pip": ["pip", "download", "--no-deps", "--only-binary=:all:", f"{package}=={version}"],
        "npm": ["npm", "pack", "--ignore-scripts", f"{package}@{version}"],
        "apt": ["apt-get", "download", f"{package}={version}"],
    }[origin]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=600)
    [archive] = folder.iterdir()
    if origin == "apt":
        subprocess.run(["dpkg-deb", "-x", archive, folder], check=True, capture_output=True)
    elif origin == "npm":
        shutil.unpack_archive(archive, folder, "gztar", filter="data")
    else:
        shutil.unpack_archive(archive, folder, "zip")


def read_page(path: Path) -> str:
    """A page's text. UTF-8 is tried first: saved pages were often converted, and still declare their old encoding."""
    data = path.read_bytes()
    declared = html_body_declared_encoding(data)
    for encoding in (declared or "ascii",) if data.isascii() else ("utf-8", declared or "euc_jp"):
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode(encoding)
    return data.decode(declared or "cp1252", "replace")


def tables_of(html: str) -> list[LexborNode]:
    """A page's tables in document order, without scripts, styles and comments."""
    page = LexborHTMLParser(html)
    page.strip_tags(["script", "style"])
    assert page.root is not None
    for comment in [node for node in page.root.traverse(include_text=True) if node.is_comment_node]:
        comment.decompose()
    return page.css("table")


def own_rows(table: LexborNode) -> list[LexborNode]:
    """The table's rows, without those of the tables inside it."""
    return [row for group in table.iter() for row in group.iter() if row.tag == "tr"]


def cut(table: LexborNode) -> str:
    """The table's HTML, less as many last rows as it takes to fit the corpus's limit."""
    copy = tables_of(table.html or "")[0]
    rows = own_rows(copy)
    excess = len((copy.html or "").encode()) - MAX_BYTES
    while excess > 0 and len(rows) > 1:
        excess -= len((rows[-1].html or "").encode())
        rows.pop().decompose()
    return copy.html or ""


def record(label: dict[str, str], page: str) -> dict[str, Any]:
    """One line in the corpus's format."""
    index = int(label["table"])
    html = cut(tables_of(page)[index])
    corrects = label["origin"] == "train" and index == 0
    return {
        "id": label["path"] if corrects else hashlib.sha256(html.encode()).hexdigest()[:12],
        "site": label["site"],
        "lang": label["lang"],
        "html": html,
        "kind": label["kind"],
        "attribute_rows": json.loads(label["attribute_rows"]),
        "attribute_cols": json.loads(label["attribute_cols"]),
        "labels": "model-labelled",
        "paper": meets_paper(html),
        "source": {key: label[key] for key in ("origin", "package", "version", "path")} | {"table": index},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the extra model-labelled tables.")
    parser.add_argument("corpus", type=Path, help="the folder that holds train-web.jsonl.gz")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the JSON Lines file to write")
    arguments = parser.parse_args()
    try:
        with gzip.open(arguments.corpus / "train-web.jsonl.gz") as lines:
            train = {table["id"]: table["html"] for table in map(json.loads, lines)}
    except OSError as error:
        parser.error(f"cannot read the corpus: {error}")

    packages = defaultdict(list)
    with LABELS.open(encoding="utf-8", newline="") as file:
        for label in csv.DictReader(file, delimiter="\t"):
            packages[label["origin"], label["package"], label["version"]].append(label)

    written = 0
    with arguments.output.open("w", encoding="utf-8") as output:
        for (origin, package, version), labels in packages.items():
            with tempfile.TemporaryDirectory() as folder:
                try:
                    if origin != "train":
                        fetch(origin, package, version, Path(folder))
                except (OSError, subprocess.SubprocessError) as error:
                    print(f"Skipped {package} {version} ({len(labels)} tables): {error}", file=sys.stderr)
                    continue
                for label in labels:
                    page = train[label["path"]] if origin == "train" else read_page(Path(folder, label["path"]))
                    print(json.dumps(record(label, page), ensure_ascii=False), file=output)
                written += len(labels)
    print(f"Wrote {written} of {sum(map(len, packages.values()))} tables to {arguments.output}", file=sys.stderr)


if __name__ == "__main__":
    main()
