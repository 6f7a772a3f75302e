"""How many of a document's cells survive printing and scanning.

    python -m benchmarks.scans FOLDER [CASE...]

Each case in the folder has a `document.pdf`, an `expected.csv` and a `case.json`, whose first example is used.
The pages that hold the example are extracted as they are, and again as skewed pictures.
"""

import json
import random
import sys
import time
import warnings
from io import BytesIO
from pathlib import Path
from statistics import fmean

import pypdfium2 as pdfium
from PIL import Image

import suchlike
from suchlike.read.pdf import Pdf
from suchlike.records import costs
from suchlike.records.attempt import find_example
from training.cases import case_folders
from training.truth import read_rows

DPI = 300
SKEW = (0.3, 1.5)  # degrees, either way


def example_pages(folder: Path) -> tuple[dict[str, str], bytes]:
    row = read_rows(folder / "expected.csv")[json.loads((folder / "case.json").read_bytes())["examples"][0]]
    example = {name: value for name, value in row.items() if value}
    found = find_example(suchlike.Document.read(folder / "document.pdf"), example, costs.load())[0].found
    excerpt = pdfium.PdfDocument.new()
    excerpt.import_pages(pdfium.PdfDocument(folder / "document.pdf"), sorted({at.page - 1 for at in found.values()}))
    excerpt.save(file := BytesIO())
    return example, file.getvalue()


def scanned(original: bytes, dice: random.Random) -> bytes:
    """In grey, as JPEG of quality 75."""
    with Pdf(original) as pdf:
        pictures = [Image.fromarray(pdf.picture(at + 1, DPI / 72)).convert("L") for at in range(len(pdf))]
    angles = [dice.uniform(*SKEW) * dice.choice((-1, 1)) for _ in pictures]
    first, *rest = (
        picture.rotate(angle, Image.Resampling.BICUBIC, fillcolor=255)
        for picture, angle in zip(pictures, angles, strict=True)
    )
    first.save(file := BytesIO(), "PDF", resolution=DPI, save_all=True, append_images=rest)
    return file.getvalue()


def extracted(document: suchlike.Document, example: dict[str, str]) -> list[suchlike.Record]:
    try:
        return list(suchlike.learn(document, like=example).extract(document))
    except suchlike.ExampleError as error:
        print(error, file=sys.stderr)
        return []


def cells(record: suchlike.Record) -> set[tuple[str, str]]:
    return {(name, value) for name, value in record.items() if value}


def kept_cells(originals: list[suchlike.Record], records: list[suchlike.Record]) -> int:
    """Records are paired one to one, those that share most first. A cell must agree in every character."""
    ours, theirs = list(map(cells, originals)), list(map(cells, records))
    pairs = [(len(one & other), row, col) for row, one in enumerate(ours) for col, other in enumerate(theirs)]
    kept = 0
    while pairs:
        shared, row, col = max(pairs)
        kept += shared
        pairs = [pair for pair in pairs if pair[1] != row and pair[2] != col]
    return kept


def measure(folder: Path) -> float:
    example, original = example_pages(folder)
    originals, scan = (
        extracted(suchlike.Document.read(original), example),
        scanned(original, random.Random(folder.name)),
    )
    start = time.process_time()
    document = suchlike.Document.read(scan)
    seconds = (time.process_time() - start) / len(document.pages)
    records, total = extracted(document, example), sum(len(cells(each)) for each in originals)
    share, right = kept_cells(originals, records) / max(total, 1), list(map(cells, originals))
    wrong, sound = ([bool(each.doubts) for each in records if (cells(each) in right) == ok] for ok in (False, True))
    print(
        f"{folder.name:40} {share:.3f} of {total:4} cells, {seconds:4.1f} s a page; "
        f"doubted: {sum(wrong)} of {len(wrong)} changed records, {sum(sound)} of {len(sound)} others",
        flush=True,
    )
    return share


if __name__ == "__main__":
    warnings.simplefilter("ignore", suchlike.SuchlikeWarning)
    root, *names = sys.argv[1:]
    folders = [Path(root, name) for name in names] or case_folders(Path(root))
    print(f"{'mean':40} {fmean(map(measure, folders)):.3f}")
