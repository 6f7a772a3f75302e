import io
import string
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

from suchlike.errors import DocumentError, SuchlikeWarning
from suchlike.read.page import Page, Style
from suchlike.read.pdf import Pdf
from suchlike.read.source import Source
from tests.pdfs import HEIGHT, WIDTH, Drawing, make_pdf, mapped_pdf, pieces, raw_pdf, text, width

HELLO = make_pdf([text(72, 100, "Hello world")])
JAPANESE = (
    "/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/UniJIS-UCS2-{}/DescendantFonts[<</Type/Font/Subtype/CIDFontType0"
    "/BaseFont/HeiseiMin-W3/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>"
    "/FontDescriptor<</Flags 6/Ascent 880/Descent -120/FontBBox[0 -120 1000 880]>>>>]"
)


def read(source: bytes | list[Drawing]) -> Page:
    with Pdf(source if isinstance(source, bytes) else make_pdf(source)) as pdf:
        return pdf.page(1)


def shown(operations: str) -> str:
    return f"BT /F 10 Tf 72 700 Td {operations} ET"


def wide(characters: str) -> str:
    return f"<{characters.encode('utf-16-be').hex()}>"


def looks(page: Page) -> list[Style]:
    return [page.styles[index] for index in page.style]


def test_boxes_follow_advances_and_the_baseline() -> None:
    page = read([text(72, 100, "jam 11"), text(300 - width("1,204.7"), 100, "1,204.7")])
    assert (page.number, page.width, page.height, page.turns) == (1, WIDTH, HEIGHT, 0)
    assert page.texts == ["jam", "11", "1,204.7"]
    lefts, rights = [72, 72 + width("jam "), 300 - width("1,204.7")], [72 + width("jam"), 72 + width("jam 11"), 300]
    assert page.boxes == pytest.approx(np.array([lefts, [92] * 3, rights, [102] * 3]).T, abs=0.01)
    assert page.baselines.tolist() == [100] * 3
    assert page.run[0] == page.run[1] != page.run[2]


def test_styles() -> None:
    page = read(
        [
            text(72, 100, "plain"),
            text(72, 120, "loud", font="Times-BoldItalic", size=14, colour=0xCC0011),
            text(72, 140, "stroked", font="Times-Roman", mode=2),
        ]
    )
    assert looks(page) == [
        Style("Helvetica", 10, False, False, 0),
        Style("Times", 14, True, True, 0xCC0011),
        Style("Times", 10, True, False, 0),
    ]


def test_size_is_as_printed_and_family_is_bare() -> None:
    content = "2 0 0 2 0 0 cm BT /F 1 Tf 6 0 0 6 40 300 Tm (big) Tj ET"
    page = read(raw_pdf(content, font="/Subtype/TrueType/BaseFont/ABCDEF+TimesNewRomanPS-BoldMT"))
    assert looks(page) == [Style("TimesNewRoman", 12, True, False, 0)]


def test_bitmap_font_that_counts_in_pixels() -> None:
    font = (
        "/Subtype/Type3/FontMatrix[1 0 0 1 0 0]/FontBBox[0 0 40 60]/FirstChar 97/LastChar 98/Widths[42 42]"
        "/Encoding<</Differences[97/a/b]>>/CharProcs<</a 5 0 R/b 5 0 R>>"
    )
    content = "BT /F 0.12 Tf 72 700 Td [(ab) -2000 (a) -28000 (ba)] TJ ET"
    page = read(raw_pdf(content, font=font, stream="42 0 2 0 40 60 d1 2 0 38 60 re f"))
    assert page.texts == ["aba", "ba"]
    assert page.styles[0].size == pytest.approx(10, abs=0.5)


WORDS = {
    "gaps and kerning": (raw_pdf(shown("[(W) 80 (ide) -250 (ga) -30 (p)] TJ")), "Wide gap"),
    "columns by character spacing": (raw_pdf(shown("30 Tc (YNY) Tj")), "Y N Y"),
    "backwards jump": (raw_pdf(shown("[(right) 6000 (left)] TJ")), "right left"),
    "a glyph to a run": (pieces(72, 100, list("Billing address")), "Billing address"),
    "a syllable to a run": (pieces(72, 100, ["Mis", "sis", "sippi ", "Riv", "er"]), "Mississippi River"),
    "letter spacing": ([text(72, 100, "TERMS OF SALE 2024", spacing=3)], "TERMS OF SALE 2024"),
    "letter spacing by runs": (pieces(72, 100, list("WINE LIST"), spacing=2.5), "WINE LIST"),
    "one-digit cells": (pieces(72, 100, list("12345"), spacing=4), "1 2 3 4 5"),
    "one-letter cells": (pieces(72, 100, list("YNYY"), spacing=4), "Y N Y Y"),
    "initials": (raw_pdf(shown("[(M) -280 (W) -280 (F)] TJ")), "M W F"),
    "stray space": (raw_pdf(shown("[(Hea ) 278 (lth care)] TJ")), "Health care"),
    "overflowing cell": ([text(72, 100, "Northumberland"), text(120, 100, "42")], "Northumberland 42"),
    "overflowing glyphs": (pieces(72, 100, list("Overflow")) + pieces(95, 100, list("2024")), "Overflow 2024"),
    "drawing order": ([text(300, 100, "first"), text(72, 100, "second")], "first second"),
    "off the page": ([text(72, 100, "on"), text(-200, 100, "left"), text(72, 900, "below")], "on"),
    "line-end hyphen": ([text(72, 100, "a hyphen-"), text(72, 112, "ated word")], "a hyphen- ated word"),
    "soft hyphen": (mapped_pdf(shown("(2024-01) Tj"), {"-": "\xad"}), "2024-01"),
    "ligatures": (mapped_pdf(shown("(oWce Mat) Tj"), {"W": "ﬃ", "M": "fl"}), "office flat"),
    "accent first": (raw_pdf(shown(r"[(caf) -111 (\302) 444 (e au)] TJ")), "café au"),
    "accent last": (raw_pdf(shown(r"[(Mu) 444 (\310) -111 (ller)] TJ")), "Müller"),
    "accent on a dotless i": (raw_pdf(shown(r"[(D) 27 (\302) 306 (\365az)] TJ")), "Díaz"),
    "no other normalising": (mapped_pdf(shown("(ab c) Tj"), {"a": "ｶ", "b": "ﾞ", "c": "½"}), "ｶﾞ ½"),
    "beyond the BMP": (mapped_pdf(shown("(aXb cd X) Tj"), {"X": "𠮷"}), "a𠮷b cd 𠮷"),
    "drifting indexes": (mapped_pdf(shown("(XX ab-) Tj 0 -12 Td (cd) Tj"), {"X": "\x03"}), "\ufffd\ufffd ab- cd"),
    "right to left": (mapped_pdf(shown("(abc) Tj"), {"a": "ג", "b": "ב", "c": "א"}), "אבג"),
    "justified Japanese": (
        raw_pdf(shown(f"[{wide('東京')} -300 {wide('都')} -2000 {wide('港区')}] TJ"), font=JAPANESE.format("H")),
        "東京都 港区",
    ),
    "vertical font": (
        raw_pdf(shown(f"{wide('ABC')} Tj -15 0 Td {wide('DE')} Tj"), font=JAPANESE.format("V")),
        "ABC DE",
    ),
    "leaders": ([text(72, 100, "Total........12.50")], "Total 12.50"),
    "spaced leaders": ([text(72, 100, "Acme Inc. . . . . . .75")], "Acme Inc. .75"),
    "leaders in their own run": (pieces(72, 100, ["Inc.", "......", ".75"]), "Inc. .75"),
    "leaders in columns": (
        [
            text(72, 100 + 12 * row, label, font="Courier")
            for row, label in enumerate(["NO .  .  .  .  . 1", "YES.  .  .  .  . 2", "UNDECIDED   .  . 3"])
        ],
        "NO 1 YES 2 UNDECIDED 3",
    ),
    "dots that are text": ([text(72, 100, "Wait... U.S.A. 1.2.3.4.5 so . . .")], "Wait... U.S.A. 1.2.3.4.5 so . . ."),
    "nothing but leaders": ([text(72, 100, "........")], ""),
}


@pytest.mark.filterwarnings("ignore:A font on page")
@pytest.mark.parametrize(("source", "expected"), WORDS.values(), ids=WORDS)
def test_words(source: bytes | list[Drawing], expected: str) -> None:
    assert read(source).texts == expected.split()


@pytest.mark.parametrize("overlap", [-0.5, 0, 1.5])
def test_cells_that_touch_stay_apart(overlap: float) -> None:
    column = 72 + width("Northumberland") - overlap
    rows = [("Kent", "12"), ("Northumberland", "345"), ("Essex", "6")]
    cells = [
        text(x, 100 + 12 * n, cell) for n, row in enumerate(rows) for x, cell in zip((72, column), row, strict=True)
    ]
    assert read(cells).texts == [cell for row in rows for cell in row]


def test_style_changes_and_superscripts_part_a_word_without_a_space() -> None:
    after = 72 + width("Beds:", "Helvetica-Bold")
    page = read(
        [
            text(72, 100, "Beds:", font="Helvetica-Bold"),
            text(after, 100, "35"),
            text(after + width("35"), 96.5, "2", size=7),
            text(after + 30, 100, "free"),
        ]
    )
    assert page.texts == ["Beds:", "35", "2", "free"]
    assert page.spaced.tolist() == [True, False, False, True]


@pytest.mark.parametrize(
    "runs", [["All fees outstanding"], ["All ", "fees ", "out", "standing"], "All fees outstanding"]
)
@pytest.mark.parametrize("offset", [0, 0.3])
@pytest.mark.parametrize("between", [0, 8])
def test_overprinting_leaves_one_copy_that_is_bold_if_offset(runs: list[str], offset: float, between: int) -> None:
    others = [text(72, 200 + 12 * row, "plain") for row in range(between)]
    page = read(pieces(72, 100, list(runs)) + others + pieces(72 + offset, 100, list(runs)))
    assert page.texts == ["All", "fees", "outstanding"] + ["plain"] * between
    assert [style.bold for style in looks(page)] == [offset > 0] * 3 + [False] * between


@pytest.mark.parametrize("angle", [90, 180, 270, 45])
def test_words_in_another_direction_are_read_along_it(angle: int) -> None:
    page = read([text(72, 100, "Most of the text is level"), text(300, 400, "Draft copy", angle=angle)])
    assert page.texts[-2:] == ["Draft", "copy"]
    assert page.upright.tolist() == [True] * 6 + [False] * 2


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("matrix", ["1 0 0 1", "0 1 -1 0", "-1 0 0 -1", "0 -1 1 0"])
def test_boxes_cover_the_ink_of_a_turned_and_cropped_page(rotation: int, matrix: str) -> None:
    content = f"{matrix} 200 300 cm BT /F 20 Tf (HE) Tj ( HE) Tj ET 0 -4 m 61 -4 l S"
    with Pdf(raw_pdf(content, page=f"/Rotate {rotation}/CropBox[100 150 400 550]")) as pdf:
        page, picture = pdf.page(1), pdf.picture(1, 2)
    assert page.texts == ["HE", "HE"]
    assert page.upright.all()
    assert page.boxes[0, 2] < page.boxes[1, 0]
    assert page.rules[0, [1, 3]] == pytest.approx(page.baselines + 4)

    assert picture.shape == ((600, 800, 3) if rotation % 180 else (800, 600, 3))
    boxes = page.displayed(page.boxes)
    ink = np.argwhere(picture[:, :, 0] < 128)[:, ::-1] / 2
    assert ink.min(axis=0) == pytest.approx(boxes[:, :2].min(axis=0), abs=2.5)
    assert ink.max(axis=0) == pytest.approx(boxes[:, 2:].max(axis=0), abs=2.5)


def test_picture_is_rgb() -> None:
    with Pdf(raw_pdf("1 0 0 rg 0 0 612 792 re f")) as pdf:
        picture = pdf.picture(1, 0.1)
    assert picture.dtype == np.uint8
    assert picture[5, 5].tolist() == [255, 0, 0]


BOX = [(100, 92, 100, 192), (100, 92, 300, 92), (100, 192, 300, 192), (300, 92, 300, 192)]
RULES = {
    "line": ("2 w 100 700 m 300 700 l S", BOX[1:2]),
    "hairline": ("0 w 100 700 m 100 600 l S", BOX[:1]),
    "scaled line": ("10 0 0 10 0 0 cm 0.4 w 10 70 m 30 70 l S", BOX[1:2]),
    "thin rectangle": ("100 699.5 200 1 re f", BOX[1:2]),
    "thin rectangles in one path": ("100 699.5 200 1 re 99.5 600 1 100 re f", BOX[:2]),
    "stroked rectangle": ("100 600 200 100 re S", BOX),
    "shaded area": ("0.9 g 100 600 200 100 re f", BOX),
    "shaded area left open": ("0.9 g 100 600 m 300 600 l 300 700 l 100 700 l f", BOX),
    "grid in one path": ("100 600 200 100 re 200 600 m 200 700 l S", [*BOX, (200, 92, 200, 192)]),
    "white": ("1 g 1 G 100 600 200 100 re B", []),
    "diagonal": ("100 600 m 300 700 l S", []),
    "diamond": ("200 600 m 300 650 l 200 700 l 100 650 l h S", []),
    "curve": ("100 600 m 100 700 300 700 300 600 c S", []),
    "partly off the page": ("-50 700 m 300 700 l S 0 900 m 300 900 l S", [(0, 92, 300, 92)]),
}


@pytest.mark.parametrize(("content", "expected"), RULES.values(), ids=RULES)
def test_rules(content: str, expected: list[tuple[int, ...]]) -> None:
    assert sorted(map(tuple, read(raw_pdf(content)).rules.round(1).tolist())) == sorted(expected)


def test_forms_within_forms_are_placed() -> None:
    def draw(canvas: Canvas) -> None:
        canvas.beginForm("inner")
        canvas.line(0, 10, 50, 10)
        canvas.drawString(0, 12, "deep")
        canvas.endForm()
        canvas.beginForm("outer")
        canvas.translate(10, 0)
        canvas.doForm("inner")
        canvas.endForm()
        canvas.transform(2, 0, 0, 2, 100, 500)
        canvas.doForm("outer")

    page = read([draw])
    assert page.rules == pytest.approx(np.array([[120, 272, 220, 272]]))
    assert (page.texts, page.boxes[0, 0], page.baselines[0], page.styles[0].size) == (["deep"], 120, 268, 24)


def test_blank_page_has_empty_arrays() -> None:
    page = read([])
    assert page.texts == []
    assert page.boxes.shape == page.rules.shape == (0, 4)
    assert {array.shape for array in (page.baselines, page.style, page.run, page.spaced, page.upright)} == {(0,)}


def test_sources_and_pages(tmp_path: Path) -> None:
    data, path = make_pdf([text(72, 100, "one")], [text(72, 100, "two")]), tmp_path / "döc.pdf"
    path.write_bytes(data)
    with path.open("rb") as file:
        sources: list[Source] = [path, str(path), file, data, io.BytesIO(data)]
        for source, name in zip(sources, [str(path)] * 3 + ["<bytes>"] * 2, strict=True):
            with Pdf(source) as pdf:
                assert (pdf.name, len(pdf)) == (name, 2)
                assert [(page.number, page.texts) for page in pdf.pages()] == [(1, ["one"]), (2, ["two"])]
                with pytest.raises(DocumentError, match="no page 3"):
                    pdf.page(3)


def test_empty_password_opens() -> None:
    assert read(make_pdf([text(72, 100, "open")], encrypt=StandardEncryption("", "owner"))).texts == ["open"]


FAULTS: dict[str, Callable[[Path], object]] = {
    "does not exist": lambda path: None,
    "is a folder": Path.mkdir,
    "cannot be read": lambda path: path.symlink_to(path),
    "is empty": Path.touch,
    "is not a PDF": lambda path: path.write_text("<html>Not found</html>"),
    "is damaged": lambda path: path.write_bytes(HELLO[:200]),
    "is encrypted": lambda path: path.write_bytes(make_pdf([], encrypt="secret")),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_bad_file_is_named_in_one_line(tmp_path: Path, fault: str) -> None:
    path = tmp_path / "report.pdf"
    FAULTS[fault](path)
    with pytest.raises(DocumentError) as caught:
        Pdf(path)
    assert str(caught.value).startswith(f"{path} {fault}")
    assert "\n" not in str(caught.value)


def test_missing_page_is_damage() -> None:
    damaged = raw_pdf("").replace(b"/Count 1", b"/Count 2")
    with pytest.warns(SuchlikeWarning, match="damaged on page 2"), Pdf(damaged) as pdf:
        assert not pdf.page(2).texts


@seed(1)
@settings(max_examples=60, deadline=None, database=None)
@given(
    lines=st.lists(
        st.lists(
            st.text(string.ascii_letters + string.digits + "$%,-", min_size=1, max_size=7), min_size=1, max_size=4
        ),
        min_size=1,
        max_size=5,
    ),
    font=st.sampled_from(["Helvetica", "Times-Roman", "Courier-Bold", "Times-Italic"]),
    size=st.integers(5, 12),
    angle=st.sampled_from([0, 90, 180, 270]),
)
def test_any_words_come_back_where_they_were_put(lines: list[list[str]], font: str, size: int, angle: int) -> None:
    def draw(canvas: Canvas) -> None:
        canvas.translate(WIDTH / 2, HEIGHT / 2)
        canvas.rotate(angle)
        canvas.setFont(font, size)
        for row, words in enumerate(lines):
            canvas.drawString(-150, -2 * size * row, " ".join(words))

    page = read([draw])
    assert page.texts == [word for words in lines for word in words]
    assert page.turns == -angle // 90 % 4
    starts = [width(" ".join([*words[:n], ""]), font, size) for words in lines for n in range(len(words))]
    assert page.boxes[:, 0] - page.width / 2 + 150 == pytest.approx(starts, abs=0.01)
    rows = [2 * size * row for row, words in enumerate(lines) for _ in words]
    assert page.baselines - page.height / 2 == pytest.approx(rows, abs=0.01)


def test_a_leader_of_wide_steps_takes_the_dot_that_touches_its_label() -> None:
    pdf = make_pdf([text(50, 100, "NO.  .  .  .  .  .  .  25", font="Courier")])
    with Pdf(pdf) as opened:
        assert opened.page(1).texts == ["NO", "25"]


@pytest.mark.parametrize("flags", [32, 34], ids=["sans", "serif"])
def test_boxes_in_a_missing_font_do_not_depend_on_what_was_drawn_before(flags: int) -> None:
    def source(advance: int) -> bytes:
        font = f"/Subtype/TrueType/BaseFont/Missing/FirstChar 32/LastChar 126/Widths[{f'{advance} ' * 95}]"
        return raw_pdf("BT /F 20 Tf 50 700 Td (Wolf off WAVY) Tj ET", font=f"{font}/FontDescriptor<</Flags {flags}>>")

    found = []
    with Pdf(source(900)) as wide, Pdf(source(250)) as narrow:
        for drawn in wide, narrow:
            drawn.picture(1, 1)
            with Pdf(source(400)) as pdf:
                found.append(pdf.page(1).boxes.tolist())
    assert found[0] == found[1]
