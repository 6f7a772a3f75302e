"""What real PDFs do, each trait through `extract`, `tables` and `convert`.

Most cases print one small table in some odd way. All three must give its rows.
"""

import re
import warnings
from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any, NamedTuple

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image
from reportlab.lib.colors import transparent
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import suchlike
from suchlike.errors import DocumentError, SuchlikeWarning
from suchlike.limits import Limits
from suchlike.read.pdf import Pdf
from tests.pdfs import HEIGHT, Drawing, line, make_pdf, mapped_pdf, pieces, raw_pdf, text, width

Rows = list[list[str]]
HEAD = ["Name", "Town", "Amount"]
ROWS = [
    ["Anna Berg", "Oslo", "1,204"],
    ["Carl Dunn", "Leeds", "87"],
    ["Eva Fischer", "Bonn", "3,550"],
    ["Gil Hart", "Perth", "412"],
    ["Ida Jung", "Graz", "96"],
]
XS, TOP, STEP = (72, 220, 360), 140, 24


def level(row: int) -> int:
    """The baseline of a row; that of the header is -1."""
    return TOP + STEP * (row + 1)


def body(rows: Rows = ROWS, cell: Callable[..., Any] = text, xs: Sequence[float] = XS, **look: Any) -> list[Drawing]:
    drawn = [
        cell(x, level(at), each, **look) for at, row in enumerate(rows) for x, each in zip(xs, row, strict=True) if each
    ]
    return [part for each in drawn for part in (each if isinstance(each, list) else [each])]


def head(xs: Sequence[float] = XS, **look: Any) -> list[Drawing]:
    return [text(x, TOP, each, font="Helvetica-Bold", **look) for x, each in zip(xs, HEAD, strict=True)]


def grid(top: float = TOP - 16, rule: Callable[..., Drawing] = line) -> list[Drawing]:
    ys, xs = [top, *(level(at) + 8 for at in range(-1, len(ROWS)))], [x - 6 for x in (*XS, 460)]
    return [rule(xs[0], y, xs[-1], y) for y in ys] + [rule(x, ys[0], x, ys[-1]) for x in xs]


def box(x0: float, top: float, x1: float, bottom: float, colour: int = 0, alpha: float = 1) -> Drawing:
    def draw(canvas: Canvas) -> None:
        canvas.setFillColor(f"#{colour:06x}", alpha)
        canvas.rect(x0, HEIGHT - bottom, x1 - x0, bottom - top, stroke=0, fill=1)

    return draw


def together(*drawings: Drawing, first: Drawing) -> Drawing:
    """Drawings under a state that `first` sets."""

    def draw(canvas: Canvas) -> None:
        first(canvas)
        for each in drawings:
            canvas.saveState()
            each(canvas)
            canvas.restoreState()

    return draw


def clip(x0: float, top: float, x1: float, bottom: float) -> Drawing:
    def draw(canvas: Canvas) -> None:
        path = canvas.beginPath()
        path.rect(x0, HEIGHT - bottom, x1 - x0, bottom - top)
        canvas.clipPath(path, stroke=0)

    return draw


def in_form(drawing: Drawing) -> Drawing:
    def draw(canvas: Canvas) -> None:
        canvas.beginForm("inner")
        drawing(canvas)
        canvas.endForm()
        canvas.doForm("inner")

    return draw


def scan(canvas: Canvas) -> None:
    canvas.drawImage(ImageReader(Image.new("L", (8, 8), 235)), 0, 0, 612, 792)


def changed(column: int, values: Sequence[str], rows: Rows = ROWS) -> Rows:
    return [[*row[:column], value, *row[column + 1 :]] for row, value in zip(rows, values, strict=True)]


def plain(*more: Drawing, under: Sequence[Drawing] = (), **options: Any) -> bytes:
    return make_pdf([*under, *head(), *body(), *more], **options)


def content(rows: Rows = ROWS, spell: Callable[[str], str] = "({})".format, header: Sequence[str] = HEAD) -> str:
    """The ruled table as a content stream."""
    cells = [
        f"BT /F 10 Tf {x} {HEIGHT - level(at)} Td {spell(each)} Tj ET"
        for at, row in enumerate([header, *rows], -1)
        for x, each in zip(XS, row, strict=True)
        if each
    ]
    return " ".join(cells + [f"66 {HEIGHT - level(at) - 8} 394 {STEP} re S" for at in range(-1, len(rows))])


def in_script(printed: Rows, ligatures: dict[str, str] | None = None) -> bytes:
    """Cells as they look from left to right, in a font whose codes from 0xC0 stand for any other letters."""
    foreign = sorted({each for row in printed for cell in row for each in cell if not each.isascii()})
    codes = {each: chr(0xC0 + at) for at, each in enumerate(foreign)}
    meanings = {code: (ligatures or {}).get(each, each) for each, code in codes.items()}
    return mapped_pdf(
        content(printed, lambda cell: f"<{cell.translate(str.maketrans(codes)).encode('latin-1').hex()}>"), meanings
    )


def wide(characters: str) -> str:
    return f"<<{characters}>>"


def in_own_font(drawn: str, *, cmap: bool = True, way: str = "H", advance: int = 500) -> bytes:
    """With its `wide` strings in an embedded font whose codes count its glyphs, and which has no Unicode map."""
    letters = sorted({*"".join(re.findall("<<(.*?)>>", drawn))})
    drawn = re.sub(
        "<<(.*?)>>", lambda found: f"<{''.join(f'{letters.index(each) + 1:04x}' for each in found[1])}>", drawn
    )
    names = [".notdef", *(f"g{at}" for at in range(len(letters)))]
    pen = TTGlyphPen(None)
    pen.moveTo((50, 0))
    pen.lineTo((250, 700))
    pen.lineTo((450, 0))
    pen.closePath()
    builder, file = FontBuilder(1000), BytesIO()
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict(zip(map(ord, letters), names[1:], strict=True)) if cmap else {})
    builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (500, 50)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.save(file)
    font = (
        f"/Subtype/Type0/BaseFont/Own/Encoding/Identity-{way}/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/Own"
        f"/DW {advance}/CIDToGIDMap/Identity/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
        "/FontDescriptor<</Flags 4/FontName/Own/FontFile2 5 0 R>>>>]"
    )
    return raw_pdf(drawn, font=font, stream=file.getvalue().decode("latin-1"))


def annotated(kind: str, values: Sequence[str], *, column: int = 1, form: str = "") -> bytes:
    """The table with one column's values in annotations that have no appearance."""
    x = XS[column]
    notes = [
        f"<</Type/Annot/F 4/T(f{at})/Rect[{x} {HEIGHT - level(at) - 4} {x + 90} {HEIGHT - level(at) + 11}]"
        f"/DA(/F 10 Tf 0 g){kind.format(value)}>>"
        for at, value in enumerate(values)
    ]
    listed = " ".join(f"{6 + at} 0 R" for at in range(len(notes)))
    fonts = "/DR<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    catalog = f"/AcroForm<</Fields[{listed}]{fonts}{form}>>"
    return raw_pdf(content(changed(column, [""] * len(ROWS))), page=f"/Annots[{listed}]", catalog=catalog, more=notes)


def field(x: float, y: float, value: str) -> Drawing:
    def draw(canvas: Canvas) -> None:
        place: dict[str, Any] = {
            "fillColor": transparent,
            "x": x,
            "y": HEIGHT - y - 4,
            "borderWidth": 0,
            "name": f"f{x}-{y}",
        }
        if value in "☑☐":
            canvas.acroForm.checkbox(checked=value == "☑", size=12, **place)
        else:
            canvas.acroForm.textfield(value=value, width=90, height=15, fontSize=10, **place)

    return draw


def skewed(x: float, y: float, string: str, angle: float = 0) -> Drawing:
    return text(x, y - 0.05 * x, string, mode=3, angle=angle)


def footnoted(size: float) -> bytes:
    def cell(x: float, y: float, string: str) -> list[Drawing]:
        number = string.removesuffix("²")
        return [text(x, y, number)] + [text(x + width(number), y - 4, "2", size=size)] * (number != string)

    return make_pdf(head() + body(MARKED, cell))


class Case(NamedTuple):
    pdf: Callable[[], bytes | suchlike.File]
    rows: Rows = ROWS
    warning: str = ""
    header: list[str] = HEAD


TOWNS, TICKS = [row[1] for row in ROWS], ["☑", "☐", "☐", "☑", "☐"]
WRAPPED = changed(0, ["Anna Berg and her sons", "Carl Dunn", "Eva Fischer and her aunt", "Gil Hart", "Ida Jung"])
GAPS, MARKED = changed(1, ["Oslo", "", "Bonn", "", "Graz"]), changed(2, ["1,204", "87²", "3,550²", "412", "96"])
FIGS = changed(1, ["Sheffield", "Springfield", "Delfin", "Pacific", "Mayfield"])
DASHED = changed(2, ["-1,204", "-87", "3-550", "412", "96"])
CITIES = changed(
    1,
    ["東京都港区", "大阪市北区", "京都市", "札幌市中央区", "那覇市"],
    changed(0, ["山田", "鈴木", "佐藤", "田中", "林"]),
)
HEBREW = changed(0, ["דוד כהן", "רחוב הרצל 125 חיפה", "חברת Blue Sky בעמ", "שרה לוי (מנהלת)", "מחיר 1,250.75 שקל"])
HEBREW_PRINTED = ["ןהכ דוד", "הפיח 125 לצרה בוחר", "מעב Blue Sky תרבח", "(תלהנמ) יול הרש", "לקש 1,250.75 ריחמ"]
ARABIC = changed(0, ["سلام عام", "باب ١٢٣", "علام", "باب 45 عام", "سام"])
ARABIC_PRINTED = ["ﻡﺎﻋ ﻡﻼﺳ", "١٢٣ ﺏﺎﺑ", "ﻡﻼﻋ", "ﻡﺎﻋ 45 ﺏﺎﺑ", "ﻡﺎﺳ"]
SECRET = text(280, level(1), "secret")
PROSE = "The sums below were paid in the course of the year, and each of them was checked against its receipt."

CASES = {
    "wrapped cells": Case(
        lambda: make_pdf(
            head()
            + grid()
            + body(changed(0, ["", "Carl Dunn", "", "Gil Hart", "Ida Jung"]))
            + [text(72, level(0) - 6, "Anna Berg and"), text(72, level(0) + 5, "her sons")]
            + [text(72, level(2) - 6, "Eva Fischer and"), text(72, level(2) + 5, "her aunt")]
        ),
        WRAPPED,
    ),
    "across pages": Case(
        lambda: make_pdf(*([*head(), *body(), text(290, 760, f"Page {number}")] for number in (1, 2))), ROWS * 2
    ),
    "close columns": Case(lambda: make_pdf(head((72, 130, 165)) + body(xs=(72, 130, 165)))),
    "empty cells": Case(lambda: make_pdf(head() + body(GAPS)), GAPS),
    "rules as thin rectangles": Case(lambda: plain(*grid(rule=lambda a, b, c, d: box(a, b, c + 0.5, d + 0.5)))),
    "OCR layer": Case(lambda: make_pdf([scan, *head(mode=3), *body(mode=3)])),
    "OCR layer under its picture": Case(lambda: plain(scan)),
    "OCR layer of drifting words": Case(
        lambda: make_pdf([scan, *(skewed(x, TOP, each) for x, each in zip(XS, HEAD, strict=True)), *body(cell=skewed)])
    ),
    "OCR layer turned with its scan": Case(
        lambda: make_pdf([scan, together(*head(mode=3), *body(mode=3), first=lambda canvas: canvas.rotate(-3))])
    ),
    "glyph names": Case(
        lambda: raw_pdf(
            content(FIGS).replace("fi", "\\037"),
            font="/Encoding<</Differences[31/f_i]>>/FirstChar 31/Widths[" + "500 " * 96 + "]",
        ),
        FIGS,
    ),
    "a font's own character table": Case(lambda: in_own_font(content(spell=wide))),
    "ligatures mapped to one letter": Case(
        lambda: mapped_pdf(content(FIGS).replace("fi", "\\256"), {"\xae": "i"}), FIGS
    ),
    "ligatures": Case(lambda: raw_pdf(content(FIGS).replace("fi", "\\256")), FIGS),
    "gaps by position": Case(
        lambda: make_pdf(head() + body(cell=lambda x, y, each: pieces(x, y, each.split(), spacing=2.8)))
    ),
    "turned page": Case(lambda: raw_pdf(content(), page="/Rotate 90")),
    "turned table": Case(lambda: raw_pdf("0 1 -1 0 800 0 cm " + content())),
    "upright headings": Case(lambda: make_pdf(head([x + 10 for x in XS], angle=90) + body() + grid(TOP - 50))),
    "slanted headings": Case(lambda: make_pdf(head(angle=45) + body())),
    "close to prose": Case(lambda: plain(text(72, TOP - 20, PROSE), text(72, level(5), PROSE))),
    "letter spacing": Case(
        lambda: make_pdf(
            head(spacing=2) + body(changed(2, [""] * 5), spacing=2) + body([["", "", row[2]] for row in ROWS])
        )
    ),
    "overprinted bold": Case(lambda: plain(*body(xs=[x + 0.3 for x in XS]))),
    "cut short": Case(lambda: plain().rpartition(b"\nxref")[0], warning="cut short"),
    "without its catalog": Case(
        lambda: raw_pdf(content()).replace(b"/Catalog", b"/Lost").partition(b"xref")[0], warning="cut short"
    ),
    "misindexed": Case(lambda: plain().replace(b"1 0 obj", b"%padding\n" * 9 + b"1 0 obj", 1), warning="damaged"),
    "damaged page": Case(lambda: raw_pdf(content()).replace(b"/Count 1", b"/Count 2"), warning="damaged on page 2"),
    "Hebrew": Case(lambda: in_script(changed(0, HEBREW_PRINTED)), HEBREW),
    "Arabic presentation forms": Case(lambda: in_script(changed(0, ARABIC_PRINTED)), ARABIC),
    "Arabic ligature of two letters": Case(lambda: in_script(changed(0, ARABIC_PRINTED), {"ﻼ": "لا"}), ARABIC),
    "invisible": Case(lambda: plain(text(280, level(1), "secret", mode=3))),
    "invisible on a letterhead": Case(lambda: plain(text(280, level(1), "secret", mode=3), under=[scan])),
    "transparent": Case(lambda: plain(lambda canvas: (canvas.setFillAlpha(0), canvas.drawString(280, 604, "secret")))),
    "white on white": Case(lambda: plain(text(222, level(1), "secret", colour=0xFFFFFF))),
    "white on black": Case(lambda: make_pdf([box(60, TOP - 14, 460, TOP + 8), *head(colour=0xFFFFFF), *body()])),
    "white on a round shape": Case(
        lambda: make_pdf([lambda canvas: canvas.roundRect(60, 644, 400, 22, 9, 0, 1), *head(colour=0xFFFFFF), *body()])
    ),
    "black on black": Case(lambda: plain(box(278, level(1) - 10, 320, level(1) + 4), SECRET)),
    "covered and typed over": Case(
        lambda: plain(under=[text(220, level(1), "secret"), box(218, level(1) - 10, 300, level(1) + 4, 0xFFFFFF)])
    ),
    "covered and drawn again": Case(lambda: plain(under=[*body(), box(0, 0, 612, 792, 0xFFFFFF)])),
    "highlighted": Case(lambda: plain(box(60, level(1) - 10, 460, level(1) + 4, 0xFFFF00, 0.3))),
    "clipped away": Case(lambda: plain(together(SECRET, first=clip(0, 0, 50, 50)))),
    "clipped away with its form": Case(lambda: plain(together(in_form(SECRET), first=clip(0, 0, 50, 50)))),
    "clipped by its cell": Case(
        lambda: make_pdf(
            head()
            + body(
                cell=lambda x, y, each: together(
                    *pieces(x, y, each.split(), spacing=2.8), first=clip(x, y - 10, x + 12, y + 4)
                )
            )
        )
    ),
    "off the page": Case(lambda: plain(text(700, level(1), "secret"))),
    "footnote marks": Case(lambda: footnoted(6), MARKED),
    "footnote marks of full size": Case(lambda: footnoted(10), MARKED),
    "form fields": Case(lambda: make_pdf(head() + body(cell=field))),
    "fields left to the viewer": Case(
        lambda: annotated("/Subtype/Widget/FT/Tx/V({})", TOWNS, form="/NeedAppearances true")
    ),
    "choices": Case(lambda: annotated("/Subtype/Widget/FT/Ch/Ff 131072/V(1)/Opt[[(0)(No)][(1)({})]]", TOWNS), ROWS),
    "checkboxes": Case(
        lambda: make_pdf(head() + body(changed(1, [""] * 5)) + body([["", each, ""] for each in TICKS], field)),
        changed(1, TICKS),
    ),
    "free text": Case(lambda: annotated("/Subtype/FreeText/Contents({})", TOWNS)),
    "box away from the origin": Case(
        lambda: raw_pdf("1 0 0 1 900 500 cm " + content(), page="/MediaBox[900 500 1512 1292]")
    ),
    "empty password": Case(lambda: plain(encrypt=StandardEncryption("", "owner"))),
    "password": Case(lambda: suchlike.File(plain(encrypt="sesame"), password="sesame")),
    "needless password": Case(lambda: suchlike.File(plain(encrypt=StandardEncryption("", "owner")), password="other")),
    "soft hyphens as dashes": Case(lambda: mapped_pdf(content(DASHED), {"-": "\xad"}), DASHED),
    "diagonal watermark": Case(lambda: plain(text(120, 300, "DRAFT COPY", size=48, angle=35, colour=0xCC0000))),
    "level watermark": Case(lambda: plain(under=[text(70, 225, "CONFIDENTIAL", size=50, colour=0xDDDDDD)])),
    "tiled watermark": Case(
        lambda: plain(*(text(x, y, "copy for Jo Smith", angle=30, colour=0xCCCCCC) for x in XS for y in (200, 260)))
    ),
    "Japanese": Case(lambda: in_own_font(content(CITIES, wide), advance=900), CITIES),
    "dot leaders": Case(lambda: plain(*(text(XS[1] + 34, level(at), "." * 36) for at in range(len(ROWS))))),
}


def by_extract(pdf: Any, case: Case) -> Rows:
    records = suchlike.learn(pdf, like=dict(zip(HEAD, case.rows[0], strict=True))).extract(pdf)
    return [case.header, *([record[name] or "" for name in HEAD] for record in records)]


def cells(table: Any) -> Rows:
    rows = [[""] * table.shape[1] for _ in range(table.shape[0])]
    for cell in table.cells:
        rows[cell.row][cell.col] = cell.text
    return rows


def by_tables(pdf: Any, _: Case) -> Rows:
    [table] = suchlike.tables(pdf)
    return cells(table)


def by_convert(pdf: Any, _: Case) -> Rows:
    elements = suchlike.convert(pdf).elements
    assert {each.text for each in elements if each.type not in ("table", "textless")} <= {PROSE, ""}
    [table] = [each.table for each in elements if each.table]
    return cells(table)


@pytest.mark.parametrize("way", [by_extract, by_tables, by_convert])
@pytest.mark.parametrize("name", CASES)
def test_the_rows_come_out(name: str, way: Callable[[Any, Case], Rows]) -> None:
    case = CASES[name]
    with warnings.catch_warnings(record=True, action="always", category=SuchlikeWarning) as caught:
        assert way(case.pdf(), case) == [case.header, *case.rows]
    said = " ".join(str(each.message) for each in caught)
    assert case.warning in said if case.warning else not said


WAYS: list[Callable[[Any], object]] = [
    lambda pdf: suchlike.learn(pdf, like={"name": "Anna Berg"}),
    suchlike.tables,
    suchlike.convert,
]
REFUSED = {
    "needs a password": lambda: plain(encrypt="sesame"),
    "the password is wrong": lambda: suchlike.File(plain(encrypt="sesame"), password="other"),
    "is damaged": lambda: plain()[:150],
    "has 2 pages.*pages=N": lambda: suchlike.File(make_pdf(body(), body()), limits=Limits(pages=1)),
    "Page 1 .* characters.*characters=N": lambda: suchlike.File(plain(), limits=Limits(characters=50)),
    "Page 1 .* 18 shapes.*shapes=N": lambda: suchlike.File(plain(), limits=Limits(shapes=10)),
    "Page 1 .* 15 shapes": lambda: suchlike.File(
        make_pdf([in_form(together(*body(), first=id))]), limits=Limits(shapes=9)
    ),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("reason", REFUSED)
def test_a_refusal_gives_its_reason(reason: str, way: Callable[[Any], object]) -> None:
    with pytest.raises(DocumentError, match=reason):
        way(REFUSED[reason]())


def paragraphs(pdf: bytes) -> list[str]:
    return [part.text for each in suchlike.convert(pdf).elements for part in each.children or [each]]


def test_a_font_that_tells_nothing_is_flagged() -> None:
    known = f" BT /Other 10 Tf 72 100 Td ({'known ' * 30}) Tj ET"  # or else OCR would be tried
    garbled = in_own_font(content(spell=wide) + known, cmap=False)
    with pytest.warns(SuchlikeWarning, match="A font on page 1"), Pdf(garbled) as pdf:
        assert {each for each in "".join(pdf.page(1).texts) if each.isalpha()} == {*"known"}


def test_a_field_shows_in_the_picture() -> None:
    with Pdf(annotated("/Subtype/Widget/FT/Tx/V({})", TOWNS)) as pdf:
        assert pdf.picture(1, 1)[level(0) - 8 : level(0), XS[1] : XS[1] + 30].min() < 128


def test_a_field_is_read_beside_its_label() -> None:
    labels = [text(72, 100 + 30 * at, label) for at, label in enumerate(["Your name: ____________", "I agree"])]
    pdf = make_pdf([*labels, field(126, 100, "Anna Berg"), field(56, 130, "☑"), text(72, 200, PROSE)])
    assert " ".join(paragraphs(pdf)) == f"Your name: Anna Berg ☑ I agree {PROSE}"


VERSES = [
    "春はあけぼのやうやう白くなりゆく",
    "山ぎは少しあかりて紫だちたる雲の",
    "細くたなびきたる夏は夜月のころは",
    "さらなり",
]


def downwards(how: str, verses: Sequence[str] = VERSES, beside: str = "") -> bytes:
    if how == "V":
        drawn = [f"BT /F 12 Tf {500 - 20 * at} 700 Td {wide(verse)} Tj ET" for at, verse in enumerate(verses)]
    else:
        places = (
            (500 - 20 * at, 700 - 12 * down, each) for at, verse in enumerate(verses) for down, each in enumerate(verse)
        )
        drawn = [f"BT /F 12 Tf {x} {y} Td {wide(each)} Tj ET" for x, y, each in places if each != " "]
    return in_own_font(beside + " ".join(drawn), way=how, advance=1000)


@pytest.mark.parametrize("how", "VH")
def test_vertical_lines_are_read_downwards_from_the_right(how: str) -> None:
    assert paragraphs(downwards(how)) == ["".join(VERSES)]


def test_vertical_lines_on_a_level_page() -> None:
    level_lines = "".join(f"BT /F 12 Tf 72 {300 - 16 * at} Td {wide(VERSES[at % 3] * 2)} Tj ET " for at in range(4))
    assert "".join(VERSES) in "".join(paragraphs(downwards("H", beside=level_lines)))


def test_vertical_lines_give_records_but_no_table() -> None:
    people = [
        ["山田太郎", "東京都港区"],
        ["鈴木花子", "大阪市北区"],
        ["佐藤一郎", "札幌市西区"],
        ["田中美咲", "京都市南区"],
    ]
    pdf = downwards("H", ["    ".join(each) for each in people])
    records = suchlike.learn(pdf, like={"name": "山田太郎", "town": "東京都港区"}).extract(pdf)
    assert [[record["name"], record["town"]] for record in records] == people
    assert not list(suchlike.tables(pdf))


def test_leftward_columns_and_paragraphs() -> None:
    words = ["אבג דהו זחט יכל מנס עפצ קרש תאב", "גדה וזח טיכ למנ סעפ צקר שתא בגד", "הוז חטי כלמ נסע פצק רשת אבג דהו"]
    columns = [[*words, "סוף ימין."], [*words[::-1], "סוף שמאל."]]
    drawn = [
        f"BT /F 10 Tf {right - 5 * len(each)} {700 - 12 * at} Td {wide(each[::-1])} Tj ET"
        for right, lines in zip((500, 300), columns, strict=True)
        for at, each in enumerate(lines)
    ]
    assert paragraphs(in_own_font(" ".join(drawn))) == [" ".join(lines) for lines in columns]


def test_a_merged_heading_keeps_its_span() -> None:
    frame = [line(66, TOP - 40, 454, TOP - 40), *(line(x, TOP - 40, x, TOP - 16) for x in (66, 214, 454))]
    [table] = suchlike.tables(plain(under=[text(316, TOP - 24, "Paid to", font="Helvetica-Bold"), *frame, *grid()]))
    assert [(cell.col, cell.colspan) for cell in table.cells if cell.text == "Paid to"] == [(1, 2)]


def test_records_that_gain_lines_under_group_labels() -> None:
    drawn, y = [], 100
    for group, rows in ("North", ROWS[:3]), ("South", ROWS[3:]):
        drawn.append(text(72, y := y + 30, group, font="Helvetica-Bold", size=13))
        for name, town, amount in rows:
            drawn += [text(72, y := y + 24, name), text(360, y, amount)]
            drawn += [text(90, y := y + 12, town, font="Helvetica-Oblique")] if town != "Leeds" else []
    pdf = make_pdf(drawn)
    records = suchlike.learn(pdf, like={"group": "North", "name": "Anna Berg", "town": "Oslo"}).extract(pdf)
    assert [(each["group"], each["town"] or "") for each in records] == [
        ("North", "Oslo"), ("North", ""), ("North", "Bonn"), ("South", "Perth"), ("South", "Graz")
    ]  # fmt: skip


def test_columns_under_headings_with_broken_words() -> None:
    lines = [
        "Each receipt was checked by the treasurer and the",
        "auditor of the society, who signed the ledger and trea-",
        "surer's report before the meeting of the members.",
    ]
    drawn = [text(72, 80, "Accounts", font="Helvetica-Bold", size=20)]
    for x, title in (72, "Income"), (330, "Spending"):
        drawn += [
            text(x, 120, title, font="Helvetica-Bold", size=14),
            *(text(x, 140 + 12 * at, each) for at, each in enumerate(lines)),
        ]
    whole = " ".join(lines).replace("- ", "")
    found = [(each.level, each.text) for each in suchlike.convert(make_pdf(drawn)).elements]
    assert found == [(1, "Accounts"), (2, "Income"), (0, whole), (2, "Spending"), (0, whole)]


def test_a_ligature_that_is_spelled_out_as_actual_text() -> None:
    """As browsers write Arabic: an object for each glyph."""
    glyphs = ["(m) Tj", f"/Span<</ActualText<feff{'لا'.encode('utf-16-be').hex()}>>>BDC (X) Tj EMC", "(s) Tj"]
    drawn = " ".join(f"BT /F 10 Tf {x} 700 Td {each} ET" for x, each in zip((72, 80.33, 87), glyphs, strict=True))
    assert paragraphs(mapped_pdf(drawn, {"m": "م", "s": "س"})) == ["سلام"]
