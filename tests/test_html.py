"""The grid and the text of HTML tables, as a browser forms and prints them."""

import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import suchlike


def read(markup, **options):
    return suchlike.tables(markup.encode(), all=True, **options)


def places(markup):
    return {cell.text: (cell.row, cell.col, cell.rowspan, cell.colspan) for cell in read(markup)[0].cells}


@pytest.mark.parametrize(
    ("inside", "printed"),
    [
        ("007", "007"),
        (" 2.450,75&nbsp;€ ", "2.450,75 €"),
        ("a \n\t b", "a b"),
        ("<b>Gold</b> <i>Crest</i>", "Gold Crest"),
        ("<b>G</b>old<!-- note -->en", "Golden"),
        ('<span style="DISPLAY: none">0001</span>1 May', "1 May"),
        ("1<span hidden>x<br></span>2", "12"),
        ('<span style="visibility:hidden">0</span>7', "7"),
        ("<style>p {}</style>4<script>x()</script> kg<template>t</template>", "4 kg"),
        ('<span class="key">0001</span>one', "one"),
        ('<span class="wide">kept</span> <span class="open">too</span>', "kept too"),
        ("12<br>34", "12\n34"),
        ("<p>12</p>34<div>56</div>", "12\n34\n56"),
        ("<ul><li>a<li>b</ul>", "a\nb"),
        ("12<img src=x>34", "12 34"),
        ("<pre>a\n  b</pre>", "a\n  b"),
        ("10<sup>3</sup> m<sup>2</sup>, 1<sup>st</sup>", "10³ m², 1st"),
        ("Donau&shy;schiff", "Donauschiff"),
        ("名\u3000称", "名\u3000称"),
        ("<select><option>S<option selected>M</select><input value=3><input type=hidden value=x>", "M 3"),
        ('<img src="tick.png" alt="Yes">', "Yes"),
        ("a<table><tr><td>1<td>2<tr><td>3</table>b", "a\n1 2\n3\nb"),
        ("<my-price>5</my-price><o:p></o:p>", "5"),
    ],
)
def test_a_cell_holds_what_a_browser_prints(inside, printed):
    style = ".key, .open {display: none} @media print {.wide {display: none}} .on .open {display: inline}"
    assert read(f"<style>{style}</style><table><tr><td>{inside}</td></tr></table>")[0].cells[0].text == printed


@pytest.mark.parametrize(
    ("span", "width"), [("2", 2), (" 2px", 2), ("+2.9", 2), ("0", 1), ("-2", 1), ("x", 1), ("", 1), ("9" * 5000, 3)]
)
def test_spans_are_parsed_as_browsers_do(span, width):
    assert places(f'<table><tr><td colspan="{span}">a<tr><td>b<td>c<td>d')["a"] == (0, 0, 1, width)


@pytest.mark.parametrize("span", ["0", "99999"])
def test_a_rowspan_ends_with_its_row_group(span):
    found = places(f"<table><tbody><tr><td rowspan={span}>a<td>b<tr><tr><td>c<tbody><tr><td>d<td>e")
    assert (found["a"], found["c"], found["d"]) == ((0, 0, 3, 1), (2, 1, 1, 1), (3, 0, 1, 1))


def test_a_hidden_cell_takes_no_place_and_a_hidden_row_prints_nothing():
    found = places("<table><tr><td hidden>id<td>a<tr style='display:none'><td>{{name}}<tr><td>b")
    assert found == {"a": (0, 0, 1, 1), "": (1, 0, 1, 1), "b": (2, 0, 1, 1)}


def test_a_table_in_a_closed_tab_is_read_but_is_no_part_of_the_cell_that_holds_it():
    outer, inner = read("<table><tr><td>a<div hidden><table><tr><td>b</table></div></table>")
    assert (outer.cells[0].text, inner.cells[0].text) == ("a", "b")


def test_rows_belong_to_their_nearest_table_and_frames_are_layout():
    data = "<table><tr><td>Name<td>Price<tr><td>Tea<td>$2.50<tr><td>Coffee<td>$3.10</table>"
    page = f"<table><tr><td colspan=2><img src=logo.gif><tr><td><a href=/>Home</a><td>{data}</table>"
    assert [(each.index, each.shape, each.kind) for each in read(page)] == [(0, (2, 2), "layout"), (1, (3, 2), "data")]


def test_broken_markup_gives_the_tree_of_a_browser():
    first, second = read("<table>stray<td><b>a<td>b</i><tr><th>c<table><td>d</table><caption>Title")
    assert [cell.text for cell in first.cells] == ["a", "b", "c\nd"]
    assert (first.caption, second.shape) == ("Title", (1, 1))


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        ("Name|Price|Stock/Tea|$2.50|12/Coffee|$3.10|7", ([0], [])),
        ("Weight|2 kg/Colour|Red/Warranty|3 years", ([], [0])),
        ("Weight|2 kg|Colour|Red/Width|30 cm|Material|Steel", ([], [0, 2])),
        ("|2022|2023/Revenue|1,200|1,350/Net income|80|95", ([0], [0])),
        ("会社名|株式会社青空/所在地|東京都港区芝1-2-3/資本金|3,000万円", ([], [0])),
        ("Anna Berg|Oslo|34/Luis Prado|Lima|41/Mei Tan|Perth|29", ([], [])),
    ],
)
def test_attribute_lines_are_found_without_any_markup(rows, lines):
    (table,) = read("<table><tr><td>" + rows.replace("/", "<tr><td>").replace("|", "<td>"))
    assert (table.kind, table.attribute_rows, table.attribute_cols) == ("data", *lines)


@pytest.mark.parametrize(
    ("head", "encoding"),
    [
        ("<meta charset=Shift_JIS>", "cp932"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=EUC-JP">', "euc_jp"),
        ("", "utf-8"),
        ("<meta charset=Shift_JIS>", "utf-8-sig"),
        ("", "utf-16"),
    ],
)
def test_the_encoding_comes_from_the_mark_then_the_declaration_then_is_utf8(head, encoding):
    assert suchlike.tables(f"{head}<table><td>価格表".encode(encoding), all=True)[0].cells[0].text == "価格表"


def test_a_guessed_encoding_is_reported():
    with pytest.warns(suchlike.SuchlikeWarning, match="declares no encoding, and was read as cp1252"):
        (table,) = suchlike.tables("<table><td>Größe für Männer".encode("cp1252"), all=True)
    assert table.cells[0].text == "Größe für Männer"


@pytest.mark.parametrize(
    ("text", "encoding"), [("価格表と在庫の一覧", "cp932"), ("Список товаров", "cp1251"), ("상품 가격 목록", "cp949")]
)
def test_the_encoding_is_guessed_from_words_far_apart_in_markup(text, encoding):
    page = "<table>" + f"<tr><td class='{'wide ' * 40}'>{text}" * 3
    with pytest.warns(suchlike.SuchlikeWarning, match=f"was read as {encoding}"):
        (table,) = suchlike.tables(page.encode(encoding), all=True)
    assert [cell.text for cell in table.cells] == [text] * 3


def test_a_wrong_declaration_is_reported():
    with pytest.warns(suchlike.SuchlikeWarning, match="not all valid utf-8"):
        suchlike.tables("<meta charset=utf-8><table><td>Größe".encode("cp1252"), all=True)


def test_addresses_are_kept_on_request():
    page = '<table><td><a href="/tea">Tea</a> <img src="new.png" alt="New"><a hidden href="/x">x</a>'
    assert read(page)[0].cells[0].links == ()
    links = read(page, links=True)[0].cells[0].links
    assert [(link.address, link.text) for link in links] == [("/tea", "Tea"), ("new.png", "New")]


@pytest.mark.parametrize(
    ("markup", "limit"),
    [
        ("<div>" * 200_000, "nests elements"),
        ("<table><tr><td>x" * 200, "nests tables"),
        ("<table><tr>" + "<td colspan=1000>x" * 100 + "<tr>" * 1000, "rows times columns"),
        ("<table>" + "<tr><td colspan=1000 rowspan=0>x" * 1000, "rows times columns"),
    ],
    ids=["elements", "tables", "colspans", "rowspans"],
)
def test_absurd_pages_are_refused_and_cost_only_themselves(markup, limit):
    with pytest.warns(suchlike.SuchlikeWarning, match=limit):
        found = suchlike.tables([b"<table><td>a", markup.encode(), b"<table><td>b"], all=True)
    assert [(table.index, table.cells[0].text) for table in found] == [(0, "a"), (0, "b")]


@pytest.mark.parametrize("markup", ["<table></table>", "<table><tr></table>", "<table><td> </table><table></table>"])
@pytest.mark.parametrize("method", ["model", "influence", "simple"])
def test_an_empty_table_is_layout(markup, method):
    assert {table.kind for table in read(markup, method=method)} == {"layout"}


WORDS = st.text("ab<&é7価", min_size=1, max_size=4)
ROWS = st.lists(st.lists(st.tuples(WORDS, st.integers(0, 4), st.integers(0, 4)), max_size=4), min_size=1, max_size=5)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(ROWS)
def test_cells_keep_their_text_and_never_overlap(rows):
    markup = "".join(
        "<tr>" + "".join(f"<td rowspan={down} colspan={across}>{html.escape(text)}" for text, down, across in row)
        for row in rows
    )
    (table,) = read(f"<table>{markup}")
    assert [cell.text for cell in table.cells] == [text for row in rows for text, _, _ in row]
    slots = [(c.row + y, c.col + x) for c in table.cells for y in range(c.rowspan) for x in range(c.colspan)]
    assert len(slots) == len(set(slots))
    assert all(row < table.shape[0] and col < table.shape[1] for row, col in slots)


def test_a_bold_subtotal_is_no_header():
    head = "<tr><th>Home<th>Town<th>Licence<th>Beds"
    body = "<tr><td>Gold Crest<td>Eastwick<td>AL-1187<td>35<tr><td>The Old Mill<td>Tarn Hollow<td>AL-1266<td>16"
    assert read(f"<table>{head}{body}<tr><th><th><th>County<th>Total{body}")[0].attribute_rows == [0]
