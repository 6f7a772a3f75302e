import csv
import json
from collections import Counter
from pathlib import Path

import pypdfium2
import pytest

from training.reports import write_case


def printed_text(path: Path) -> str:
    with pypdfium2.PdfDocument(path) as document:
        assert 1 <= len(document) <= 6
        return "".join(page.get_textpage().get_text_range() for page in document)


def read_rows(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


@pytest.mark.parametrize("seed", range(4))
def test_a_seed_always_writes_the_same_case(tmp_path: Path, seed: int) -> None:
    first, second = (
        {path.name: path.read_bytes() for path in write_case(tmp_path / run, seed).iterdir()} for run in "ab"
    )
    assert first == second


@pytest.mark.parametrize("seed", range(80))
def test_every_expected_value_is_printed(tmp_path: Path, seed: int) -> None:
    case = write_case(tmp_path, seed)
    names, *rows = read_rows(case / "expected.csv")
    assert 2 <= len(set(names)) == len(names) <= 12
    examples = json.loads((case / "case.json").read_text(encoding="utf-8"))["examples"]
    assert len(examples) == 3
    assert all(all(rows[index]) for index in examples)
    for pdf in case.glob("*.pdf"):
        printed = letters(printed_text(pdf))
        available = Counter(printed)
        for row in read_rows(case / ("sibling.csv" if pdf.stem == "sibling" else "expected.csv"))[1:]:
            for value in row:
                # A wrapped value may be interleaved with its neighbours, so only its characters can be counted.
                assert letters(value) in printed or Counter(letters(value)) <= available
