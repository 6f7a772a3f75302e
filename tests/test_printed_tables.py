"""Tables in PDFs."""

import json

import pytest

import suchlike
from tests.command import run
from tests.pdfs import HEIGHT, make_pdf, text
from training.pages import make_page, tables_of

HEAD = ["Region", "Homes", "Beds", "Share"]
BODY = [["North", "12", "1,340", "21.5"], ["South coast", "7", "", "9.0"], ["East", "31", "2,875", "44.2"]]
MORE = [["West", "15", "1,020", "16.1"], ["Islands", "2", "96", "1.4"], ["Midlands", "9", "512", "7.8"]]
LEFTS = [72, 220, 300, 380, 460]
PROSE = "The survey reached most of the homes in the spring, and the rest of them later in the year."


def line(x0, top, x1, bottom):
    return lambda canvas: canvas.line(x0, HEIGHT - top, x1, HEIGHT - bottom)


def rows(cells, top=200, *, header=True, ruling="none"):
    drawn = [
        text(LEFTS[col] + 4, top + 18 * row + 13, value, font="Helvetica-Bold" if header and not row else "Helvetica")
        for row, values in enumerate(cells)
        for col, value in enumerate(values)
        if value
    ]
    levels = {"none": [], "across": [0, 1, len(cells)], "grid": range(len(cells) + 1)}[ruling]
    drawn += [line(LEFTS[0], top + 18 * level, LEFTS[-1], top + 18 * level) for level in levels]
    return drawn + [line(x, top, x, top + 18 * len(cells)) for x in LEFTS if ruling == "grid"]


def prose(top):
    return [text(72, top + 14 * number, PROSE) for number in range(3)]


def records(body):
    return [{name: value or None for name, value in zip(HEAD, row, strict=True)} for row in body]


@pytest.mark.parametrize("ruling", ["none", "across", "grid"])
def test_a_table_is_found_among_prose_whatever_its_rules(ruling):
    caption = text(72, 190, "Table 1. Homes by region", font="Helvetica-Bold")
    (table,) = suchlike.tables(make_pdf([*prose(120), caption, *rows([HEAD, *BODY], ruling=ruling), *prose(310)]))
    assert (table.records(), table.caption, table.page) == (records(BODY), "Table 1. Homes by region", 1)
    assert table.bbox == pytest.approx((76, 204, 412, 270), abs=5)
    assert table.cells[4].box[:2] == (1, 76)


def test_wrapped_cells_and_stacked_headers():
    groups = [text(284, 195, "Licensed", font="Helvetica-Bold"), line(224, 199, 372, 199), line(72, 182, 460, 182)]
    body = rows([HEAD, *BODY, ["Hills, moors and the", "4", "210", "3.3"]])
    page = [*groups, *body[:-3], text(82, 297, "upper valleys"), *body[-3:], line(72, 218, 460, 218)]
    (table,) = suchlike.tables(make_pdf([*prose(110), *page, line(72, 303, 460, 303)]))
    assert table.columns == ["Region", "Licensed / Homes", "Licensed / Beds", "Share"]
    assert table.rows[-1] == ["Hills, moors and the upper valleys", "4", "210", "3.3"]


def test_a_footnote_mark_does_not_extend_a_number():
    page = rows([HEAD, *BODY], ruling="grid")
    page.insert(6, text(235.2, 227, "3", size=6))
    assert suchlike.tables(make_pdf(page))[0].rows[0][1] == "12³"


def furniture(number):
    return [text(72, 40, "Care homes survey", size=8), text(290, 760, f"Page {number}", size=8)]


@pytest.mark.parametrize("repeated", [True, False])
@pytest.mark.parametrize("ruling", ["across", "grid"])
def test_a_table_over_two_pages_is_one_with_one_header(repeated, ruling):
    first = [*furniture(1), *prose(580), *rows([HEAD, *BODY], 650, ruling=ruling)]
    rest = rows(
        [HEAD] * repeated + MORE, 72, header=repeated, ruling=ruling if repeated else ruling.replace("across", "none")
    )
    (table,) = suchlike.tables(make_pdf(first, [*furniture(2), *rest, *prose(190)]))
    assert (table.records(), table.attribute_rows) == (records(BODY + MORE), [0])
    assert [box[0] for box in table.boxes] == [1, 2]


def test_a_row_that_a_page_break_splits_is_rejoined():
    first = rows([HEAD, *BODY, ["Hills, moors and the", "4", "210", "3.3"]], 650, ruling="grid")
    second = rows([HEAD, ["upper valleys", "", "", ""], *MORE], 72, ruling="grid")
    (table,) = suchlike.tables(make_pdf(first, second))
    assert [row[0] for row in table.rows[3:5]] == ["Hills, moors and the upper valleys", "West"]


def test_like_tables_under_different_captions_stay_apart():
    pages = [[text(72, 90, f"Table {n}. Homes by region"), *rows([HEAD, *BODY], 100, ruling="grid")] for n in (1, 2)]
    assert [(table.index, table.page) for table in suchlike.tables(make_pdf(*pages))] == [(0, 1), (1, 2)]


def test_a_rotated_page_gives_the_same_cells_in_displayed_places():
    def sideways(canvas):
        canvas.transform(0, 1, -1, 0, 800, 0)
        for draw in rows([HEAD, *BODY], ruling="grid"):
            canvas.saveState()
            draw(canvas)
            canvas.restoreState()

    (table,) = suchlike.tables(make_pdf([sideways]))
    assert table.records() == records(BODY)
    assert table.bbox[3] - table.bbox[1] > table.bbox[2] - table.bbox[0]


def test_pages_and_a_box_narrow_the_search(tmp_path):
    both = [*rows([HEAD, *BODY], 100, ruling="grid"), *prose(220), *rows([HEAD, *MORE], 300, ruling="grid")]
    (path := tmp_path / "report.pdf").write_bytes(make_pdf(prose(100), both))
    assert len(run("tables", path, "--pages", "2", "--format", "jsonl").stdout.splitlines()) == 2
    boxed = json.loads(run("tables", path, "--box", "2:60,290,480,400", "--format", "jsonl").stdout)
    assert (boxed["page"], boxed["cells"][4]["text"]) == (2, "West")
    for options, message in [
        (["--pages", "1"], "has no tables"),
        (["--pages", "3"], "has no page 3"),
        (["--box", "2:0,0,20,20"], "no text in that box"),
        (["--box", "2:50,0,20,20"], "--box takes"),
    ]:
        result = run("tables", path, *options)
        assert result.exit_code
        assert message in result.stderr


def test_lists_contents_and_charts_are_no_tables():
    bullets = [
        each for n in range(5) for each in (text(72, 100 + 15 * n, "•"), text(90, 100 + 15 * n, PROSE[: 40 + n]))
    ]
    contents = [text(72, 220, "Contents", font="Helvetica-Bold")] + [
        text(72, 240 + 16 * n, f"{title} {'.' * (120 - 2 * len(title))} {3 + 4 * n}")
        for n, title in enumerate(["Introduction", "Method", "Results", "Discussion", "References"])
    ]
    chart = [line(100, 400, 100, 560), *(line(100, 400 + 40 * n, 400, 400 + 40 * n) for n in range(5))]
    chart += [text(80, 403 + 40 * n, str(80 - 20 * n), size=8) for n in range(5)]
    chart += [text(125 + 70 * n, 572, str(2020 + n), size=8) for n in range(4)]
    chart += [lambda canvas, n=n: canvas.rect(120 + 70 * n, HEIGHT - 560, 30, 50 + 25 * n, fill=1) for n in range(4)]
    assert suchlike.tables(make_pdf(bullets + contents + chart)) == []


def test_pages_without_text_are_named():
    with pytest.warns(suchlike.SuchlikeWarning, match="No text on page 2"):
        assert len(suchlike.tables(make_pdf(rows([HEAD, *BODY], ruling="grid"), [line(0, 0, 9, 9)]))) == 1
    with pytest.raises(suchlike.DocumentError, match="OCR"):
        suchlike.tables(make_pdf([line(0, 0, 9, 9)]))


def test_most_cells_of_unseen_generated_pages_come_out_whole():
    found = wanted = 0
    for seed in range(9_000_000, 9_000_040):
        data, pieces = make_page(seed)
        tables = suchlike.tables(data)
        for table in tables:
            slots = [(c.row + y, c.col + x) for c in table.cells for y in range(c.rowspan) for x in range(c.colspan)]
            assert len(slots) == len(set(slots))
            assert table.cells == sorted(table.cells, key=lambda cell: (cell.row, cell.col))
        texts = {"".join(cell.text.split()) for table in tables for cell in table.cells}
        truth = ["".join(cell["text"].split()) for table in tables_of(pieces) for cell in table["cells"]]
        found, wanted = found + sum(each in texts for each in truth), wanted + len(truth)
    assert found > 0.93 * wanted > 0


def test_a_document_gives_the_same_tables_alone_as_among_others():
    documents = [make_page(seed)[0] for seed in range(9_000_100, 9_000_130)]
    alone = [table for document in documents for table in suchlike.tables(document)]
    assert [table.cells for table in suchlike.tables(documents)] == [table.cells for table in alone]
