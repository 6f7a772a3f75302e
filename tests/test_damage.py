"""Damaged files give a result or one of our errors."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import suchlike
from tests.command import ROOT
from tests.pdfs import raw_pdf

STORED = ROOT / "tests" / "stored"
SOUND, ENDLESS = "BT /F 10 Tf 50 700 Td (Alder) Tj ET ", "9" * 40 + ".0"


@pytest.mark.skipif(sys.platform == "win32", reason="each case runs in a fork")
def test_a_slice_of_the_seeded_damage_meets_no_fault() -> None:
    command = [sys.executable, "-m", "benchmarks.damage", "--cases", "68"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert re.fullmatch(r"[1-9]\d read, [1-9]\d refused, 0 faults\n", result.stdout), result.stdout + result.stderr


@pytest.mark.parametrize(
    "damage",
    [
        "BT /F 10 Tf 9999999999.0 0 0 1 50 600 Tm (Birch) Tj ET",
        f"BT /F {ENDLESS} Tf 50 600 Td (Birch) Tj 0 -20 Td (Cedar) Tj 0 -20 Td (Elm) Tj ET",
        f"2 0 0 2 0 0 cm 70 0 m 70 {ENDLESS} l S 0 0 {ENDLESS} 50 re f",
    ],
)
def test_what_has_no_sane_size_is_left_off_a_page(damage: str) -> None:
    [page] = suchlike.Document.read(raw_pdf(SOUND + damage)).pages
    assert page.texts == ["Alder"]
    assert all(np.isfinite(each).all() for each in page.drawing)


def test_a_wrapper_with_a_measure_out_of_range_is_refused(tmp_path: Path) -> None:
    content = re.sub(r'"x0": [\d.]+', '"x0": 1e308', (STORED / "wrapper-2.json").read_text(encoding="utf-8"))
    (path := tmp_path / "wrapper.json").write_text(content, encoding="utf-8")
    with pytest.raises(suchlike.WrapperError, match="out of range"):
        suchlike.Wrapper.load(path)


def test_a_stored_model_of_format_1_opens_and_classifies() -> None:
    path = STORED / "model-1.json"
    assert '"version": 1,' in path.read_text(encoding="utf-8")
    frame, fares, boat = suchlike.tables(ROOT / "examples" / "page.html", model=path, all=True)
    assert (frame.kind, fares.kind, boat.kind) == ("layout", "data", "data")
    assert (fares.attribute_rows, fares.attribute_cols) == ([0, 1], [0])
