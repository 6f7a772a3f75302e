import io
import sys
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from suchlike import SuchlikeError
from suchlike.tabular.table import Cell, Link, Table
from suchlike.write.tables import WRITERS
from tests.tables import drawn

STACKED = drawn("Town | Adult | <", "^ | Single | Return", "Rye | 007 | 2.450,75", rows=[0, 1], caption="Fares")
KEYED = drawn("Weight | 2 kg", "Fax |", "Colour | red", cols=[0])
SENTENCE = "The ferry is held up by fog, and the crew pass the night telling the passengers how it came by its name."

RECORDS = {
    "stacked headers": (STACKED, ["Town|Adult / Single|Adult / Return", "Rye|007|2.450,75"]),
    "no header": (drawn("a | 1", "a | 1", "b |"), ["column 0|column 1", "a|1", "a|1", "b|"]),
    "only a header": (drawn("A | B", rows=[0]), ["A|B"]),
    "a header at the foot": (drawn("1 | 2", "A | B", rows=[1]), ["A|B", "1|2"]),
    "duplicate and blank names": (
        drawn("A | A | | A (2)", "1 | 2 | 3 | 4", rows=[0]),
        ["A|A (2)|column 2|A (2) (2)", "1|2|3|4"],
    ),
    "a name broken over lines": (drawn("Unit\nprice | B", "1\n2 | 3", rows=[0]), ["Unit price|B", "1\n2|3"]),
    "spanning values": (drawn("A | B | C", "x | 1 | 2", "^ | 3 | <", rows=[0]), ["A|B|C", "x|1|2", "x|3|3"]),
    "spacers": (drawn("A | | B", "| |", "1 | | 2", rows=[0]), ["A|B", "1|2"]),
    "an empty column with a name": (
        drawn("| Notes | B", "a | | <", "b | | 1", rows=[0]),
        ["column 0|Notes|B", "a||", "b||1"],
    ),
    "marks under one header": (
        drawn("Who | Vote | <", "a | x |", "b | | x", rows=[0]),
        ["Who|Vote|Vote (2)", "a|x|", "b||x"],
    ),
    "a repeated header": (drawn("A | B", "1 | 2", "A | B", "3 | 4", "A | B", rows=[0, 2, 4]), ["A|B", "1|2", "3|4"]),
    "a new header": (drawn("A | B", "1 | 2", "A | C", "3 | 4", rows=[0, 2]), ["A|B|C", "1|2|", "3||4"]),
    "sections": (
        drawn("A | B", "Fruit | <", "1 | 2", "3 |", "Nuts | <", "5 | 6", rows=[0]),
        ["_section|A|B", "Fruit|1|2", "Fruit|3|", "Nuts|5|6"],
    ),
    "sections over repeated headers": (
        drawn("Cup | <", "East | <", "A | B", "1 | 2", "West | <", "A | B", "3 | 4", rows=[2, 5]),
        ["_section|A|B", "East|1|2", "West|3|4"],
    ),
    "a sentence under each record": (
        drawn("A | B", "1 | 2", f"{SENTENCE} | <", "3 | 4", f"{SENTENCE}! | <", rows=[0]),
        ["A|B|_note", f"1|2|{SENTENCE}", f"3|4|{SENTENCE}!"],
    ),
    "keys and values": (KEYED, ["Weight|Fax|Colour", "2 kg||red"]),
    "a colon between them": (drawn("A | : | 1", "B | ： | 2", cols=[0]), ["A|B", "1|2"]),
    "a key with several values": (drawn("Tel | 1", "^ | 2", "| 3", "Tel | 4", cols=[0]), ["Tel|Tel (2)", "1\n2\n3|4"]),
    "a value split over cells": (drawn("A | 1 | <", "B | 2 | 3", "C | 4 | <", cols=[0]), ["A|B|C", "1|2\n3|4"]),
    "grouped keys": (
        drawn("Size | Width | 1", "^ | Height | 2", "| Depth | 3", "Mass | < | 4", "Hue | red | <", cols=[0, 1]),
        ["Size / Width|Size / Height|Size / Depth|Mass|Hue", "1|2|3|4|red"],
    ),
    "keys in sections": (
        drawn("Screen | <", "Size | 6", "Battery", "Size | 9", cols=[0]),
        ["Screen / Size|Battery / Size", "6|9"],
    ),
    "keys and values twice": (drawn("A | 1 | B | 2", "C | 3 | < | <", cols=[0, 2]), ["A|B|C", "1|2|3"]),
    "keys that all span": (drawn("| 0 | C | 1", "A | < | B | 2", cols=[0, 2]), ["column 0|C|A|B", "0|1||2"]),
    "with a gap between": (drawn("A | 1 | | B | 2", "C | 3 | | |", cols=[0, 3]), ["A|B|C", "1|2|3"]),
    "sideways": (
        drawn("Name | a | b", "Age | 1 |", "Town | Rye | <", "Pet | c | d", cols=[0]),
        ["Name|Age|Town|Pet", "a|1|Rye|c", "b||Rye|d"],
    ),
    "a matrix": (drawn("| 2023 | 2024", "Sales | 1 | 2", rows=[0], cols=[0]), ["column 0|2023|2024", "Sales|1|2"]),
    "signs in cells of their own": (
        drawn(
            "| 2023 | < | < | | 2024 | < | <",
            "Sales | $ | 1,200 | | | $ | — |",
            "Loss | (35 | < | ) | | $ | (4 | )",
            "Margin | | 12 | % | | | (3 | )%",
            rows=[0],
            cols=[0],
        ),
        ["column 0|2023|2024", "Sales|$1,200|$—", "Loss|(35)|$(4)", "Margin|12%|(3)%"],
    ),
    "signs without a header": (drawn("Year | | Fee", "2020 | $ | 5", rows=[0]), ["Year|Fee", "2020|$5"]),
    "signs after amounts": (drawn("A | | B |", "1 | € | 2 | €", rows=[0]), ["A|B", "1€|2€"]),
    "yen after amounts": (drawn("A | B | <", "x | △853 | 百万円", "y | 7 |", rows=[0]), ["A|B", "x|△853百万円", "y|7"]),
    "a column of currencies": (drawn("Currency | Fee", "$ | 5", rows=[0]), ["Currency|Fee", "$|5"]),
}


@pytest.mark.parametrize(("table", "expected"), RECORDS.values(), ids=RECORDS)
def test_records(table: Table, expected: list[str]) -> None:
    names, *rows = ([text or None for text in line.split("|")] for line in expected)
    assert table.columns == names
    assert table.records() == [dict(zip(names, row, strict=True)) for row in rows]


PAIRS = {
    "stacked headers": ["Town=Rye", "Adult>Single=007", "Adult>Return=2.450,75"],
    "spanning values": ["A=x", "B=1", "C=2", "A=x", "B=3", "C=3"],
    "a new header": ["A=1", "B=2", "A=3", "C=4"],
    "sections": ["A>Fruit=1", "B>Fruit=2", "A>Fruit=3", "A>Nuts=5", "B>Nuts=6"],
    "keys and values": ["Weight=2 kg", "Colour=red"],
    "a colon between them": ["A=1", "B=2"],
    "grouped keys": ["Size>Width=1", "Size>Height=2", "Size>Depth=3", "Mass=4", "Hue=red"],
    "keys and values twice": ["A=1", "B=2", "C=3"],
    "sideways": ["Name=a", "Name=b", "Age=1", "Town=Rye", "Pet=c", "Pet=d"],
    "a matrix": ["2023>Sales=1", "2024>Sales=2"],
    "signs without a header": ["Year=2020", "Fee=$5"],
}


@pytest.mark.parametrize("name", PAIRS)
def test_pairs(name: str) -> None:
    assert [f"{'>'.join(pair.attribute)}={pair.value}" for pair in RECORDS[name][0].pairs] == PAIRS[name]


def test_titles_and_notes_are_kept_apart_from_records() -> None:
    table = drawn("Sales | <", "|", "| (in tons)", "| B", "x | 1", "* Estimated |", "All ports | <", rows=[3], cols=[0])
    assert (table.title, table.notes) == (["Sales", "(in tons)"], ["* Estimated", "All ports"])
    assert table.records() == [{"column 0": "x", "B": "1"}]
    keys = [cell.text for cell, role in zip(table.cells, table.roles, strict=True) if role == "attribute"]
    assert list(filter(None, keys)) == ["B", "x"]


def test_a_layout_table_has_rows_but_no_pairs() -> None:
    table = replace(drawn("Menu | <", "a | b"), kind="layout")
    assert (table.pairs, table.rows) == ([], [["Menu", "Menu"], ["a", "b"]])


def test_frames_hold_text_under_stacked_headers() -> None:
    frame = STACKED.to_pandas()
    assert list(frame.columns) == [("Town", ""), ("Adult", "Single"), ("Adult", "Return")]
    assert (frame["Town"][0], frame["Adult"]["Single"][0], frame.attrs["caption"]) == ("Rye", "007", "Fares")
    assert KEYED.to_pandas().isna().to_dict("records") == [{"Weight": False, "Fax": True, "Colour": False}]


@pytest.mark.parametrize("table", [STACKED, KEYED, drawn("A | B", rows=[0]), drawn("")])
def test_frames_agree_with_records(table: Table) -> None:
    assert table.to_polars().to_dicts() == table.records()
    assert table.to_pandas().shape == (len(table.rows), len(table.columns))


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_missing_extra_names_its_install_command(library: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(SuchlikeError, match=rf'pip install "\.\[{library}\]"'):
        getattr(KEYED, f"to_{library}")()


def test_html_says_what_each_cell_is() -> None:
    table = drawn("| A | <", "Fruit | < | <", "x | 1\n2 | 3", "^ | 4 | 5", rows=[0], cols=[0], caption="<Fares>")
    assert table.to_html().replace("\n", "") == (
        '<table><caption>&lt;Fares&gt;</caption><thead><tr><th scope="col"></th><th scope="col" colspan="2">A</th></tr>'
        '</thead><tbody><tr><th scope="rowgroup" colspan="3">Fruit</th></tr><tr><th scope="row" rowspan="2">x</th>'
        "<td>1<br>2</td><td>3</td></tr><tr><td>4</td><td>5</td></tr></tbody></table>"
    )


def test_html_keeps_each_cell_in_its_place() -> None:
    assert "<thead>" not in drawn("A | B", "^ | 1", rows=[0]).to_html()
    assert "<tr><td></td><td>b</td></tr>" in replace(drawn("a | b"), cells=[Cell(0, 1, 1, 1, "b")]).to_html()


def test_markdown_is_pipes_where_they_can_hold_the_table() -> None:
    assert drawn("A | B", "1\n2 | 3", rows=[0]).to_markdown() == "| A | B |\n| --- | --- |\n| 1<br>2 | 3 |"
    assert KEYED.to_markdown().splitlines()[:3] == ["|  |  |", "| --- | --- |", "| **Weight** | 2 kg |"]
    assert STACKED.to_markdown() == STACKED.to_html()


def shown(cell: Cell) -> list[LexborHTMLParser]:
    """A cell under a header, as each kind of markup makes a browser show it."""
    table = replace(drawn("A", "b", rows=[0]), cells=[Cell(0, 0, 1, 1, "A"), cell])
    markdown = MarkdownIt().enable(["table", "strikethrough"]).render(table.to_markdown())
    return [LexborHTMLParser(markup) for markup in (table.to_html(), table._repr_html_(), markdown)]


@pytest.mark.parametrize("text", ["<script>x</script>", "a|b\\|c", "*a* _b_ `c` ~~d~~", "[a](b) ![c](d)", "&lt;"])
def test_a_document_s_text_is_never_markup(text: str) -> None:
    assert [page.css_first("td").text() for page in shown(Cell(1, 0, 1, 1, text))] == [text] * 3


@pytest.mark.parametrize(
    ("address", "live"),
    [
        ("https://example.org/?a=1&b=2", "https://example.org/?a=1&b=2"),
        ('a b).html"', "a%20b%29.html%22"),
        ("javascript&#58;x", "javascript&#58;x"),
        ("javascript:x", None),
        (" JaVa\tscript:x", None),
        ("data:text/html,x", None),
    ],
)
def test_only_safe_addresses_become_links(address: str, live: str | None) -> None:
    for page in shown(Cell(1, 0, 1, 1, "see!this one", links=(Link(address, "this"),))):
        assert [link.attributes["href"] for link in page.css("a")] == [live] * bool(live)
        assert page.css_first("td").text().startswith("see!this one")


def test_links_stand_beside_their_values() -> None:
    table = drawn("Name | Flag", "a |", rows=[0])
    table.cells[2].links, table.cells[3].links = (Link("a.html", "a"),), (Link("fr.png", "France", image=True),)
    assert table.records() == [{"Name": "a", "Name (links)": "a.html", "Flag": None, "Flag (links)": "fr.png (France)"}]
    assert table.pairs[1].links == table.cells[3].links


def test_a_notebook_shades_cells_and_shows_only_the_top_of_a_long_table() -> None:
    table = drawn("A", *map(str, range(100)), rows=[0])
    table.cells[0].likelihood = 1.0
    page = LexborHTMLParser(table._repr_html_())
    assert ",0.60)" in page.css_first("th").attributes["style"]
    assert (len(page.css("tr")), "first 60 rows" in page.text()) == (60, True)
    assert repr(table) == "<Table 0 of 'page.html': data, 101 × 1>"


@st.composite
def any_table(draw: st.DrawFn) -> Table:
    height, width = draw(st.integers(1, 7)), draw(st.integers(1, 5))
    forms = st.sampled_from(["", "", "w{}x", "w{}x", "w{}x:", "* w{}x", "(w{}x)", "9{}9", "$", ")", ":", "w{}x" * 30])
    spans, cells = st.sampled_from([1, 1, 1, 1, 2, 3, 5]), []
    free = {(row, col) for row in range(height) for col in range(width)}
    while free:
        row, col = min(free)
        room = next(count for count in range(1, width + 1) if (row, col + count) not in free)
        rowspan, colspan = min(draw(spans), height - row), min(draw(spans), room)
        free -= {(row + down, col + across) for down in range(rowspan) for across in range(colspan)}
        if text := draw(forms).replace("{}", f"{row}{col}") or draw(st.sampled_from([None, " "])):
            cells.append(Cell(row, col, rowspan, colspan, text.strip()))
    rows, cols = (sorted(draw(st.sets(st.integers(0, size - 1), max_size=3))) for size in (height, width))
    return Table("page.html", 0, "data", 1.0, rows, cols, cells, (height, width))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(any_table())
def test_no_cell_s_text_is_lost_in_any_format(table: Table) -> None:
    outputs = {"html": table.to_html(), "records": repr([table.columns, table.rows, table.title, table.notes])}
    for form in WRITERS.keys() - {"parquet"}:  # which holds one table, and only its records
        WRITERS[form]([table, table], file := io.BytesIO())
        outputs[form] = repr([*openpyxl.load_workbook(file).active.values] if form == "xlsx" else file.getvalue())
    words = [cell.text.strip("*():$ ") for cell in table.cells]
    assert [(form, word) for form, output in outputs.items() for word in words if word not in output] == []
    assert len(set(table.columns)) == len(table.columns)
