"""Scanned pages and image files."""

import sys
from functools import cache
from io import BytesIO
from typing import Any

import numpy as np
import pytest
from PIL import Image, ImageDraw
from reportlab.lib.utils import ImageReader

import suchlike
from suchlike.limits import Limits
from suchlike.read.pdf import Pdf
from tests.pdfs import HEIGHT, WIDTH, Drawing, line, make_pdf, mapped_pdf, text

pytest.importorskip("rapidocr", reason="scans need the ocr extra")

HEADER = ("Home", "Town", "Beds")
ROWS = [
    ("Gold Crest", "Adams", "35"),
    ("Cottonwood Villa", "Ainsworth", "36"),
    ("Prairie View", "Albion", "7"),
    ("Heritage House", "Alliance", "120"),
    ("Willow Court", "Auburn", "48"),
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
DPI = 200
SIZE = (288, 144)  # points: the corner of the page that is scanned


def table(rows: list[tuple[str, str, str]] = ROWS) -> list[Drawing]:
    cells = [
        text(x + 4, 30 + 18 * row, value, font="Helvetica" if row else "Helvetica-Bold")
        for row, values in enumerate([HEADER, *rows])
        for x, value in zip((20, 130, 220), values, strict=True)
    ]
    across = [line(20, y, 270, y) for y in range(17, 126, 18)]
    return [*cells, *across, *(line(x, 17, x, 125) for x in (20, 130, 220, 270))]


def picture(original: bytes) -> Image.Image:
    with Pdf(original) as pdf:
        return Image.fromarray(pdf.picture(1, DPI / 72)).convert("L").crop((0, 0, *(n * DPI // 72 for n in SIZE)))


@cache
def scan() -> Image.Image:
    return picture(make_pdf(table())).rotate(2, Image.Resampling.BICUBIC, fillcolor=255)


def saved(image: Image.Image, kind: str = "png", **options: Any) -> bytes:
    image.save(file := BytesIO(), kind, dpi=(DPI, DPI), **options)
    return file.getvalue()


def pasted(image: Image.Image) -> Drawing:
    return lambda canvas: canvas.drawImage(ImageReader(image), 0, 0, WIDTH, HEIGHT)


def extracted(document: bytes, like: dict[str, str] = RECORDS[0]) -> list[suchlike.Record]:
    return list(suchlike.learn(document, like=like).extract(document))


@pytest.fixture
def without_ocr(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, "rapidocr", None)


@pytest.mark.parametrize("angle", [0, 90, 180, 270])
def test_a_skewed_scan_gives_its_records_whichever_way_up(angle: int) -> None:
    image = scan().rotate(angle, expand=True)
    records = extracted(saved(image))
    assert list(map(dict, records)) == RECORDS
    assert not any(record.doubts for record in records)

    # The last value's box, turned as the page was.
    marked = Image.new("L", scan().size)
    ImageDraw.Draw(marked).rectangle([each * DPI / 72 for each in (224, 112, 235, 122)], 255)
    expected = np.array(marked.rotate(2).rotate(angle, expand=True).getbbox()) * 72 / DPI
    assert records[-1].boxes["Beds"][0][1:] == pytest.approx(expected, abs=1.5)


def test_a_scan_has_steady_sizes_and_baselines_bold_print_and_rules() -> None:
    [page] = suchlike.Document.read(saved(scan())).pages
    assert {style.size for style in page.styles} == {10}
    assert len(set(page.baselines.tolist())) == 6
    assert [word for word, style in zip(page.texts, page.style, strict=True) if page.styles[style].bold] == [*HEADER]
    assert len(page.drawing.lines) == 11


def test_a_scan_gives_tables_conversions_and_inspections() -> None:
    [found] = suchlike.tables(saved(scan()))
    assert [cell.text for cell in found.cells] == [value for row in [HEADER, *ROWS] for value in row]
    assert "| Prairie View | Albion | 7 |" in " ".join(suchlike.convert(saved(scan())).to_markdown().split())
    assert "Cottonwood Villa" in suchlike.inspect(saved(scan()), like=RECORDS[0]).html


@pytest.mark.parametrize("typed", [{"Home": "Gold Crust"}, {"Home": "GoId Crest", "Town": "Adam5"}, {"Beds": "3S"}])
def test_an_example_is_found_though_a_character_differs_from_what_was_read(typed: dict[str, str]) -> None:
    assert list(map(dict, extracted(saved(scan()), RECORDS[0] | typed))) == RECORDS


def test_an_example_that_is_not_in_a_scan_is_refused() -> None:
    with pytest.raises(suchlike.ExampleError, match="'Silver Birch' is not in"):
        extracted(saved(scan()), RECORDS[0] | {"Home": "Silver Birch"})


def test_a_blotted_value_is_doubted() -> None:
    image = picture(make_pdf(table()))
    ImageDraw.Draw(image).ellipse([each * DPI / 72 for each in (141, 95, 151, 101)], 0)
    doubted = ["Town: hard to read in the scan" in record.doubts for record in extracted(saved(image))]
    assert doubted == [False, False, False, True, False]


def test_a_tiff_has_a_page_for_each_picture() -> None:
    pages = [Image.new("L", scan().size, 255), scan()]
    document = suchlike.Document.read(saved(scan(), "tiff", save_all=True, append_images=pages))
    assert [page.number for page in document.text_pages] == [1, 3]
    assert document.textless == [2]


def test_a_photograph_is_turned_as_its_camera_says() -> None:
    exif = Image.Exif()
    exif[0x0112] = 6
    with Pdf(saved(scan().rotate(90, expand=True), "jpeg", exif=exif)) as pdf:
        assert pdf.size(1) == pytest.approx(SIZE)


@pytest.mark.parametrize("mode", ["1", "P", "I;16", "LA", "CMYK"])
def test_every_kind_of_pixel_shows_as_print_on_paper(mode: str) -> None:
    image = scan().convert(mode)
    if mode == "LA":
        image = Image.merge("LA", (Image.new("L", image.size), scan().point(lambda level: 255 - level)))
    with Pdf(saved(image, "tiff")) as pdf:
        assert pdf.picture(1, 2).mean() == pytest.approx(np.mean(scan()), abs=8)


def test_a_picture_past_the_limit_or_damaged_is_refused() -> None:
    with pytest.raises(suchlike.DocumentError, match="--limit megapixels"):
        suchlike.tables(suchlike.File(saved(Image.new("1", (2000, 1000))), limits=Limits(megapixels=1)))
    for kind in ("png", "jpeg", "tiff"):
        with pytest.raises(suchlike.DocumentError, match="damaged image"):
            suchlike.tables(saved(scan(), kind)[:2000])


def test_a_scan_with_a_stamp_is_read() -> None:
    def draw(canvas: Any) -> None:
        canvas.setPageSize(SIZE)
        canvas.drawImage(ImageReader(scan()), 0, 0, *SIZE)
        canvas.drawString(240, 3, "Page 1")

    assert list(map(dict, extracted(make_pdf([draw])))) == RECORDS


def test_text_that_cannot_be_mapped_is_read_from_its_picture() -> None:
    meanings = {letter: chr(0xE000 + ord(letter)) for letter in "GoldCrest"}
    original = mapped_pdf("BT /F 12 Tf 20 20 Td (Gold Crest) Tj ET", meanings).replace(b"612 792", b"144 072")
    assert suchlike.Document.read(original).pages[0].texts == ["Gold", "Crest"]


@pytest.mark.usefixtures("without_ocr")
def test_without_ocr_scans_are_named_with_the_command_that_installs_it() -> None:
    mixed = make_pdf(table(), [pasted(scan())], [pasted(scan()), text(500, 780, "Page 3")])
    with pytest.warns(suchlike.SuchlikeWarning, match=r'pages 2-3 .* pip install "\.\[ocr\]"'):
        assert len(suchlike.tables(mixed)) == 1
    with pytest.raises(suchlike.DocumentError, match=r'pip install "\.\[ocr\]"'):
        suchlike.Document.read(saved(scan()))


@pytest.mark.usefixtures("without_ocr")
def test_text_over_a_background_picture_needs_no_ocr() -> None:
    assert (
        suchlike.Document.read(make_pdf([pasted(scan()), text(200, 300, "One two three four five six")])).textless == []
    )
