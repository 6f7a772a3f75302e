from io import BytesIO
from pathlib import Path

import pytest

import suchlike
from examples.make_report import COUNTIES, Home, make_report
from tests.command import EXAMPLE, REPORT


@pytest.fixture(scope="module")
def wrapper() -> suchlike.Wrapper:
    return suchlike.learn(REPORT, like=EXAMPLE)


def test_the_public_names() -> None:
    errors = ["DocumentError", "ExampleError", "ModelError", "SuchlikeError", "SuchlikeWarning", "WrapperError"]
    classes = [
        "Batch",
        "Conversion",
        "Document",
        "Element",
        "File",
        "Inspection",
        "Limits",
        "Model",
        "Record",
        "Records",
        "Table",
        "Tables",
        "Wrapper",
    ]
    names = sorted([*errors, *classes, "convert", "discover", "evaluate", "inspect", "learn", "tables", "train"])
    assert suchlike.__all__ == dir(suchlike) == names
    assert [getattr(suchlike, name).__name__ for name in names] == names
    assert not hasattr(suchlike, "Graph")


def test_the_sample_report_is_read_whole(wrapper: suchlike.Wrapper) -> None:
    expected = [[county, *(str(each) or None for each in home)] for county, homes in COUNTIES.items() for home in homes]
    assert [list(record.values()) for record in wrapper.extract(REPORT)] == expected


def test_a_saved_wrapper_holds_no_values_and_reads_a_sibling(wrapper: suchlike.Wrapper, tmp_path: Path) -> None:
    wrapper.save(saved := tmp_path / "wrapper.json")
    assert not any(value in saved.read_text(encoding="utf-8").lower() for value in ("gold", "alder", "eastwick"))
    homes = [Home("Quince Hall", "Ottery", "AL-7001", "2025-01-09", 140), Home("Fern Lea", "Rye", "AL-7002", "", 9)]
    make_report(sibling := tmp_path / "sibling.pdf", {"Elm County": homes, "Fir County": COUNTIES["Dunmere County"]})
    records = suchlike.Wrapper.load(saved).extract(sibling)
    assert [record["beds"] for record in records] == ["140", "9", "30", "72", "19"]


def test_a_document_is_a_path_bytes_a_file_or_already_read(wrapper: suchlike.Wrapper) -> None:
    content, expected = REPORT.read_bytes(), list(wrapper.extract(str(REPORT)))
    assert list(wrapper.extract(content)) == expected
    assert list(wrapper.extract(BytesIO(content))) == expected
    assert list(wrapper.extract(suchlike.Document.read(REPORT))) == expected


def test_a_record_serves_as_an_example(wrapper: suchlike.Wrapper) -> None:
    records = list(wrapper.extract(REPORT))
    assert list(suchlike.learn(REPORT, like=records[5]).extract(REPORT)) == records


def test_a_frame_holds_text_and_missing_values(wrapper: suchlike.Wrapper) -> None:
    frame = wrapper.extract(REPORT).to_pandas()
    assert list(frame.columns) == wrapper.fields
    assert (frame["beds"][1], frame["inspected"].isna().sum()) == ("35", 1)


def test_an_unwritable_file_is_our_own_error(wrapper: suchlike.Wrapper, tmp_path: Path) -> None:
    with pytest.raises(suchlike.SuchlikeError, match="folder does not exist"):
        wrapper.save(tmp_path / "missing" / "wrapper.json")
