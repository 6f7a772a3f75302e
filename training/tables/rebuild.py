"""Rebuild the shipped model for tables: python -m training.tables.rebuild CORPUS_FOLDER --extra extra.jsonl"""

import argparse
import gzip
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import suchlike
from suchlike.files import replacing
from suchlike.tabular.model import SHIPPED
from training.tables.made import make_table

MADE = 30_000
MAX_BYTES = 2_000_000
OPEN_SITES = ("wikipedia.org", "onitama/OpenHSP", "made")  # openly licensed, or ours
_AGPL = "dragnet_data/"
Line = dict[str, Any]


def lines_of(path: Path) -> list[Line]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        return [json.loads(line) for line in file if line.strip()]


def chosen_tables(corpus: Path, extra: Path | None, *, with_dev: bool, made: int) -> Iterator[Line]:
    names = ["train-edinet", "train-web", *["dev"] * with_dev]
    lines = lines_of(corpus / "train-wikipedia.jsonl.gz")[::2]  # more only costs time
    lines += [line for name in names for line in lines_of(corpus / f"{name}.jsonl.gz")]
    barred = {line["id"] for line in lines if line["source"]["path"].startswith(_AGPL)}
    for line in {line["id"]: line for line in lines + (lines_of(extra) if extra else [])}.values():
        # An extra table that was cut out of a corpus table has that table's id for its path.
        if barred.isdisjoint((line["id"], line["source"]["path"])):
            yield line | {"public": line["site"] in OPEN_SITES}
    # As one site, their few words cannot pass for words that many authors agree on.
    yield from (make_table(seed) | {"site": "made", "public": True} for seed in range(made))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.tables.rebuild", description="Rebuild the shipped model.")
    parser.add_argument("corpus", type=Path, help="the folder that holds train-web.jsonl.gz and the others")
    parser.add_argument("--extra", type=Path, help="the tables that training.tables.gather wrote")
    parser.add_argument("--with-dev", action="store_true", help="learn the dev split too, which then measures nothing")
    parser.add_argument("--made", type=int, default=MADE, help="how many tables to generate")
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED)
    arguments = parser.parse_args()
    try:
        tables = chosen_tables(arguments.corpus, arguments.extra, with_dev=arguments.with_dev, made=arguments.made)
        model = suchlike.train(tables, fresh=True, progress=_report)
        with tempfile.TemporaryDirectory() as folder:
            model.save(Path(folder, "model.json"))
            data = Path(folder, "model.json").read_bytes()
        if len(data) >= MAX_BYTES:
            sys.exit(f"The model would take {len(data):,} bytes, and must stay under {MAX_BYTES:,}.")
        with replacing(arguments.output) as file:
            file.write(data)
    except (OSError, suchlike.SuchlikeError) as error:
        sys.exit(str(error))
    print(f"Wrote {arguments.output}: {len(data):,} bytes, {len(model.weights):,} words, {model!r}", file=sys.stderr)


def _report(name: str, done: int, _total: int) -> None:
    if not done:
        print(name.capitalize(), file=sys.stderr)


if __name__ == "__main__":
    main()
