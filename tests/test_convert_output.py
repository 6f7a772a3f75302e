import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import suchlike
from suchlike.outline.element import Look, Span
from tests.command import REPORT, run
from tests.converted import OTHER, PROSE, converted, paragraph, selected
from tests.pdfs import make_pdf, text

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.mark.parametrize(
    "printed",
    ["<b>x</b> &amp; <!-- y", "# no heading", "> no quote", "[a](b) ![c](d)", "*a* _b_ `c` ~~d~~", "+ a", "1990. A \\"],
)
def test_printed_text_never_becomes_markup(printed: str) -> None:
    conversion = converted([*paragraph(150), text(72, 220, printed), *paragraph(260, OTHER)])
    for html in (conversion.to_html(), MARKDOWN.render(conversion.to_markdown())):
        assert selected(html, "body *") == [PROSE, printed, OTHER]


WORDS = st.builds(str.__add__, st.sampled_from(["", " "]), st.text('a1*_`[]()<>&!#-+=.\\|~:"', min_size=1, max_size=3))
LOOKS = st.builds(Look, st.booleans(), st.booleans(), st.booleans(), st.integers(-1, 1), st.sampled_from(["", "a(b"]))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.builds(Span, WORDS, st.just(Look()) | LOOKS), min_size=1, max_size=4), st.booleans())
def test_markdown_shows_what_html_does(spans: list[Span], heading: bool) -> None:
    spans[0] = Span(spans[0].text.lstrip(), spans[0].look)
    element = suchlike.Element("heading" if heading else "paragraph", [(1, 0, 0, 1, 1)], spans, level=1)
    conversion = suchlike.Conversion("a.pdf", [1], [element])
    for selector in ("p", "h1", "strong", "em", "a"):
        assert selected(MARKDOWN.render(conversion.to_markdown()), selector) == selected(conversion.to_html(), selector)


@pytest.fixture
def report(tmp_path: Path) -> Path:
    (path := tmp_path / "report.pdf").write_bytes(make_pdf(paragraph(200), [], paragraph(200, OTHER)))
    return path


def test_json_has_each_element_s_place(report: Path) -> None:
    result = run("convert", report, "--to", "json", "--pages", "2-3")
    content = json.loads(result.stdout)
    assert [(each["type"], each["page"], each["text"]) for each in content["elements"]] == [
        ("textless", 2, ""),
        ("paragraph", 3, OTHER),
    ]
    assert content["elements"][1]["bbox"][:2] == [72, 192]
    assert (result.exit_code, content["textless"], result.stderr) == (
        0,
        [2],
        f"Warning: No text on page 2 of {report}.\n",
    )


@pytest.mark.parametrize(("name", "start"), [("a.html", "<!DOCTYPE"), ("a.md", "The survey"), ("a.json", '{"source"')])
def test_the_suffix_sets_the_format(report: Path, name: str, start: str) -> None:
    assert run("convert", report, "-o", report.with_name(name)).exit_code == 0
    assert report.with_name(name).read_text(encoding="utf-8").startswith(start)


def test_each_document_gets_its_own_file_and_a_bad_one_costs_only_itself(report: Path, tmp_path: Path) -> None:
    (tmp_path / "more").mkdir()
    (namesake := tmp_path / "more" / "Report.pdf").write_bytes(make_pdf(paragraph(200, OTHER)))
    (broken := tmp_path / "broken.pdf").write_bytes(b"%PDF-1.7 nothing")
    result = run("convert", report, broken, namesake, "--to", "markdown", "-o", tmp_path / "out")
    assert (result.exit_code, "broken.pdf is damaged" in result.stderr) == (1, True)
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"report.md", "Report (2).md"}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["report.pdf", "odd.md"], "-o FOLDER"),
        (["report.pdf", "odd.md", "-o", "all.md"], "-o FOLDER"),
        (["report.pdf", "-o", "a.docx"], "--to"),
        (["report.pdf", "--to", "html", "-o", "report.pdf"], "replace the input"),
        (["report.pdf", "odd.md", "-o", "."], "replace the input"),
    ],
)
def test_misuse_writes_nothing(report: Path, arguments: list[str], said: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(report.parent)
    Path("odd.md").write_bytes(content := report.read_bytes())
    result = run("convert", *arguments)
    assert (result.exit_code, said in result.stderr) == (2, True)
    assert [path.read_bytes() for path in Path().iterdir()] == [content] * 2


def test_a_document_comes_out_the_same_among_others(report: Path, tmp_path: Path) -> None:
    shutil.copy(REPORT, copy := tmp_path / "copy.pdf")
    assert run("convert", REPORT, report, copy, "--to", "json", "-o", tmp_path / "out").exit_code == 0
    for path, name in ((report, "report (2).json"), (copy, "copy.json")):
        assert (tmp_path / "out" / name).read_text(encoding="utf-8") == run("convert", path, "--to", "json").stdout
