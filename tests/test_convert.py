import random
import re
import textwrap
from collections import Counter

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

import suchlike
from suchlike.outline.element import walk
from tests.converted import BOLD, ITALIC, OTHER, PROSE, converted, headings, lines, paragraph, selected, texts
from tests.pdfs import HEIGHT, Drawing, line, make_pdf, pieces, raw_pdf, text, width


def test_headings_are_ranked_by_type_and_number() -> None:
    titles = [("Harbours", 20), ("1 Arrivals", 13), ("1.1 By night", 13), ("2 Weather", 13)]
    page = []
    for at, (title, size) in enumerate(titles):
        page += [text(72, 120 + 90 * at, title, font=BOLD, size=size), *paragraph(145 + 90 * at)]
    assert headings(converted(page)) == [(1, "Harbours"), (2, "1 Arrivals"), (3, "1.1 By night"), (2, "2 Weather")]


def test_small_capitals_make_one_heading() -> None:
    title = [
        text(72, 120, "H", font=BOLD, size=14),
        text(72 + width("H", BOLD, 14), 120, "ARBOURS", font=BOLD, size=10),
    ]
    assert headings(converted([*title, *paragraph(145)])) == [(1, "HARBOURS")]


@pytest.mark.parametrize("drawn", ["by column", "by row", "backwards"])
def test_columns_are_read_one_after_the_other(drawn: str) -> None:
    left = paragraph(160, characters=45) + paragraph(250, OTHER, characters=45)
    right = paragraph(160, OTHER, x=320, characters=45) + paragraph(250, x=320, characters=45)
    rows = [each for at in range(len(left)) for each in (left[at], right[at])]
    body = {"by column": left + right, "by row": rows, "backwards": (left + right)[::-1]}[drawn]
    title = "A survey of the harbours along the northern coast"
    assert texts(converted([text(72, 120, title, font=BOLD, size=18), *body])) == [title, PROSE, OTHER, OTHER, PROSE]


def test_a_paragraph_is_rejoined_across_columns_and_pages() -> None:
    rows = textwrap.wrap(f"{PROSE} {OTHER}", 45)
    [element] = converted(lines(72, 400, rows[:3]) + lines(320, 400, rows[3:6]), lines(72, 200, rows[6:])).elements
    assert element.text == f"{PROSE} {OTHER}"
    assert [(page, round(x0)) for page, x0, *_ in element.boxes] == [(1, 72), (1, 320), (2, 72)]


def test_only_hyphens_that_break_words_are_removed() -> None:
    rows = [
        "Every harbour has a well-known pilot who guides the ships into the har-",
        "bour when the wind is strong, and who is for that good reason a well-",
        "known guest at every table.",
    ]
    assert re.findall(r"har\S+|well\S+", texts(converted(lines(72, 200, rows)))[0]) == ["harbour", "well-known"] * 2


def test_running_headers_and_page_numbers_are_dropped() -> None:
    pages = [
        [text(72, 40, "Coastal Board", size=8), *paragraph(200, prose), text(290, 760, f"Page {number} of 3", size=8)]
        for number, prose in enumerate([PROSE, OTHER, PROSE], 1)
    ]
    assert texts(converted(*pages)) == [PROSE, OTHER, PROSE]


@pytest.mark.parametrize("words", ["Coastal Board", "Invoice 2041", "17"])
@pytest.mark.parametrize("y", [40, 760])
def test_a_line_in_a_margin_is_kept_if_it_is_all_there_is(words: str, y: int) -> None:
    assert texts(converted([text(72, y, words)])) == [words]


@pytest.mark.parametrize("words", ["Coastal Board", "Invoice 2041"])
def test_a_line_in_a_margin_is_kept_if_it_does_not_recur(words: str) -> None:
    assert texts(converted([text(72, 40, words, size=8), *paragraph(200)])) == [words, PROSE]


def test_a_repeated_title_is_kept_once_and_changing_ones_always() -> None:
    def titled(*titles: str) -> list[str]:
        pages = [[text(72, 70, title, font=BOLD, size=18), *paragraph(200)] for title in titles]
        return [title for _, title in headings(converted(*pages))]

    assert titled("Harbours", "Harbours", "Harbours") == ["Harbours"]
    assert titled("Arrivals", "Storms", "Pilots") == ["Arrivals", "Storms", "Pilots"]


def items(y: float, *entries: tuple[int, str, str]) -> list[Drawing]:
    return [
        each
        for at, (depth, marker, words) in enumerate(entries)
        for each in (text(72 + 20 * depth, y + 15 * at, marker), text(90 + 20 * depth, y + 15 * at, words))
    ]


def test_lists_nest_and_keep_their_numbers() -> None:
    entries = [(0, "3.", "Moor the boat"), (1, "a)", "at the bow"), (1, "b)", "at the stern"), (2, "•", "with care")]
    conversion = converted([*paragraph(150), *items(200, *entries, (0, "4.", "Weigh the catch"))])
    assert conversion.to_markdown().endswith(
        "\n\n3. Moor the boat\n   - a) at the bow\n   - b) at the stern\n     - with care\n4. Weigh the catch\n"
    )
    assert selected(conversion.to_html(), 'ol[start="3"] > li > ol > li > ul > li') == ["with care"]


def test_numbers_that_skip_are_not_renumbered() -> None:
    conversion = converted([*paragraph(150), *items(200, (0, "2.", "Moor the boat"), (0, "7.", "Weigh the catch"))])
    assert selected(conversion.to_html(), "li") == ["2. Moor the boat", "7. Weigh the catch"]
    assert conversion.to_markdown().endswith("- 2\\. Moor the boat\n- 7\\. Weigh the catch\n")


def test_a_table_of_contents_is_a_list() -> None:
    page = [text(72, 150, "Contents", font=BOLD, size=16)]
    for at, title in enumerate(["Arrivals by night", "Storms", "The pilots and their house", "Prices"]):
        dots = "." * int((440 - width(title)) / width("."))
        page += [text(72, 180 + 16 * at, f"{title} {dots}"), text(520, 180 + 16 * at, str(2 * at + 1))]
    assert selected(converted(page).to_html(), "nav li")[:2] == ["Arrivals by night 1", "Storms 3"]


def test_a_mark_links_to_its_footnote() -> None:
    sentence = "The figures come from the harbour master."
    mark = [text(72, 200, sentence), text(72 + width(sentence), 196.5, "1", size=6)]
    note = [text(72, 697, "1", size=5), text(77, 700, "He counts only the boats that pay their dues.", size=8)]
    conversion = converted([*paragraph(150), *mark, *note])
    assert selected(conversion.to_html(), 'p a[href="#note-1"] sup') == ["1"]
    assert selected(conversion.to_html(), "aside#note-1") == ["1 He counts only the boats that pay their dues."]
    assert conversion.elements[1].text == f"{sentence}¹"


def test_emphasis_is_kept() -> None:
    x, page = 72.0, paragraph(150)
    for words, font in [("Boats ", "Helvetica"), ("must ", BOLD), ("show the ", "Helvetica"), ("blue", ITALIC)]:
        page += pieces(x, 220, [words], font=font)
        x += width(words, font)
    assert converted([*page, text(x, 220, " flag.")]).to_markdown().endswith("Boats **must** show the *blue* flag.\n")


def test_code_keeps_its_lines_and_indents() -> None:
    code = ["def due(boat):", "    if boat.tons < 2:", "        return '```'"]
    conversion = converted([*paragraph(150), *lines(72, 210, code, font="Courier"), *paragraph(280, OTHER)])
    assert "\n".join(["````", *code, "````"]) in conversion.to_markdown()


def test_a_table_stands_in_its_place_with_its_caption() -> None:
    rows = [["Port", "Ships", "Tons"], ["Rye", "3", "40"], ["Deal", "5", "70"], ["Hythe", "6", "90"]]
    page = [*paragraph(150), text(72, 210, "Table 1. Landings", font=BOLD)]
    page += [line(72, 220 + 18 * at, 372, 220 + 18 * at) for at in range(5)]
    page += [line(72 + 100 * at, 220, 72 + 100 * at, 292) for at in range(4)]
    for row, cells in enumerate(rows):
        font = "Helvetica" if row else BOLD
        page += [text(76 + 100 * col, 233 + 18 * row, cell, font=font) for col, cell in enumerate(cells)]
    conversion = converted([*page, *paragraph(320, OTHER)])
    assert [element.type for element in conversion.elements] == ["paragraph", "table", "paragraph"]
    assert selected(conversion.to_html(), 'caption, th[scope="col"]') == ["Table 1. Landings", *rows[0]]


def test_figures_come_on_request() -> None:
    picture = ImageReader(Image.new("RGB", (8, 8), "red"))
    page = [*paragraph(150), lambda canvas: canvas.drawImage(picture, 72, HEIGHT - 320, 200, 100)]
    page += [text(72, 340, "Figure 1. The red flag", font=ITALIC)]
    bare, full = converted(page), converted(page, figures=True)
    assert (selected(bare.to_html(), "img"), selected(bare.to_html(), "p")[-1]) == ([], "Figure 1. The red flag")
    assert selected(full.to_html(), "figure img + figcaption") == ["Figure 1. The red flag"]
    assert full.elements[1].bbox == (72, 220, 272, 320)
    assert full.elements[1].image.startswith(b"\x89PNG")


def test_boxes_are_those_of_the_displayed_page() -> None:
    [element] = suchlike.convert(raw_pdf("BT /F 10 Tf 80 500 Td (Hedge) Tj ET", page="/Rotate 90")).elements
    assert element.bbox == pytest.approx((498, 80, 508, 109), abs=1)


def test_pages_without_text_are_marked() -> None:
    with pytest.warns(suchlike.SuchlikeWarning, match="No text on page 2"):
        conversion = converted(paragraph(200), [])
    assert conversion.textless == [2]
    assert all("Page 2 has no text." in each for each in (conversion.to_html(), conversion.to_markdown()))
    with pytest.raises(suchlike.DocumentError, match="has no text"):
        converted([])


def test_pages_are_chosen_and_counted() -> None:
    calls: list[tuple[int, int]] = []
    pdf = make_pdf(paragraph(200), paragraph(300, OTHER))
    assert texts(suchlike.convert(pdf, pages=[2, 2], progress=lambda *call: calls.append(call))) == [OTHER]
    assert calls == [(1, 1)]
    with pytest.raises(suchlike.DocumentError, match="no page 3"):
        suchlike.convert(pdf, pages=[3])


@pytest.mark.parametrize("seed", range(25))
def test_no_word_is_lost(seed: int) -> None:
    dice, printed = random.Random(seed), Counter[str]()

    def phrase(most: int) -> str:
        words = ["".join(dice.choices("abcdeghkmnprstu", k=dice.randint(6, 8))) for _ in range(dice.randint(1, most))]
        printed.update(words)
        return (
            dice.choice(["", "", "", "• ", "2. ", "Table 4: ", "* "]) + " ".join(words) + dice.choice(["", ".", " 7"])
        )

    def column(x: float, most: int) -> list[Drawing]:
        y, drawings = 170.0, []
        while y < 580:
            size, font = dice.choice([7, 10, 10, 12]), dice.choice(["Helvetica", "Helvetica", BOLD, ITALIC, "Courier"])
            for _ in range(dice.randint(1, 4)):
                drawings.append(text(x + dice.choice([0, 0, 12]), y, phrase(most), size=size, font=font))
                y += 1.25 * size
            y += dice.choice([4, 10, 30])
        return drawings

    pages = [column(40, 7) if dice.random() < 0.5 else column(40, 3) + column(320, 3) for _ in range(3)]
    conversion = converted(*pages)
    for result in (" ".join(each.text for each in walk(conversion.elements)), conversion.to_markdown()):
        assert Counter(word for word in re.findall("[a-z]{6,}", result) if word in printed) == printed
