"""Examples that nobody typed: marked with a box, or discovered."""

from collections.abc import Callable

import pytest

import suchlike
from suchlike.errors import ExampleError
from suchlike.read.document import Document
from suchlike.records.proposing.discovery import discover
from suchlike.records.proposing.marking import marked_example
from suchlike.records.proposing.wording import value_type
from tests.pdfs import Drawing, make_pdf, text, width

BOLD = "Helvetica-Bold"
NAMES = ["Gold Crest", "Cottonwood Villa", "Prairie View", "Harvard House", "Elm Lodge", "Prescott Place"]
TOWNS = ["Adams", "Albion", "Grand Island", "Omaha", "Lincoln", "Kearney"]
HEADINGS = {72: "Name", 220: "Town", 340: "Beds", 420: "Opened"}
TOP, PITCH, CARD = 130, 16, 70


def home(number: int) -> list[str]:
    name = f"{NAMES[number % 6]} {'ABCDEFGH'[number // 6]}"
    return [name, TOWNS[number * 5 % 6], str(20 + 3 * number), f"{1 + number % 12:02}/{10 + number % 17}/2019"]


def rows(numbers: range, top: float = TOP) -> list[Drawing]:
    return [
        text(x, top + PITCH * at, value)
        for at, number in enumerate(numbers)
        for x, value in zip(HEADINGS, home(number), strict=True)
    ]


def headings() -> list[Drawing]:
    return [text(x, TOP - PITCH, heading, font=BOLD) for x, heading in HEADINGS.items()]


def phone(number: int) -> str:
    return f"(402) 395-{2020 + 37 * number}"


def card(number: int, x: float, y: float) -> list[Drawing]:
    name, town, beds, _ = home(number)
    drawings = [text(x, y, name, font=BOLD, size=12)]
    for at, (label, value) in enumerate({"Town:": town, "Phone:": phone(number), "Licensed beds:": beds}.items(), 1):
        drawings += [text(x, y + 13 * at, label), text(x + width(label + " "), y + 13 * at, value)]
    return drawings


def cards(count: int, x: float = 72, first: int = 0) -> list[Drawing]:
    return [drawing for at in range(count) for drawing in card(first + at, x, TOP + CARD * at)]


def read(*pages: list[Drawing]) -> Document:
    return Document.read(make_pdf(*pages))


def round_rows(page: int, first: int, last: int) -> tuple[int, float, float, float, float]:
    return page, 60, TOP + PITCH * first - 10, 560, TOP + PITCH * last + 3


def named(number: int) -> dict[str, str]:
    return dict(zip(HEADINGS.values(), home(number), strict=True))


def discovered(document: Document) -> list[list[str | None]]:
    wrapper = suchlike.learn(document, like=discover(document)[0].examples)
    return [list(record.values()) for record in wrapper.extract(document)]


@pytest.fixture(scope="module")
def table() -> Document:
    """Only its first page has headings."""
    return read(headings() + rows(range(20)), rows(range(20, 40)))


def test_headings_name_a_marked_row(table: Document) -> None:
    assert marked_example(table, round_rows(1, 3, 3)) == named(3)


def test_headings_on_an_earlier_page_name_a_marked_row(table: Document) -> None:
    assert marked_example(table, round_rows(2, 5, 5)) == named(25)


def test_a_box_over_several_rows_takes_one(table: Document) -> None:
    assert marked_example(table, round_rows(1, -1, 4)) in map(named, range(5))


def test_corners_may_come_in_any_order(table: Document) -> None:
    page, left, top, right, bottom = round_rows(1, 3, 3)
    assert marked_example(table, (page, right, bottom, left, top)) == named(3)


def test_a_wrapped_cell_is_one_value() -> None:
    body = [*rows(range(4)), text(72, TOP + 3 * PITCH + 11, "and annexe"), *rows(range(4, 9), TOP + 4 * PITCH + 11)]
    example = marked_example(read(headings() + body), (*round_rows(1, 3, 3)[:4], TOP + 3 * PITCH + 14))
    assert example == named(3) | {"Name": "Harvard House A and annexe"}


@pytest.mark.parametrize("count", [1, 5])
def test_labels_name_the_values_of_a_marked_card(count: int) -> None:
    example = marked_example(read(cards(count)), (1, 60, TOP - 12, 300, TOP + 45))
    assert example == {"text": "Gold Crest A", "Town": "Adams", "Phone": phone(0), "Licensed beds": "20"}


def test_a_box_over_several_cards_takes_one() -> None:
    example = marked_example(read(cards(6)), (1, 60, TOP - 12, 300, TOP + 2 * CARD + 45))
    assert list(example) == ["text", "Town", "Phone", "Licensed beds"]


def test_names_are_unique_and_never_our_own() -> None:
    lines = [text(72, 100 + 14 * at, line) for at, line in enumerate(["_page: 4", "Phone: 12", "Phone: 34"] * 2)]
    assert list(marked_example(read(lines), (1, 60, 90, 300, 131))) == ["page", "Phone", "Phone (2)"]


@pytest.mark.parametrize(
    ("box", "cause"),
    [
        ((1, 0, 0, 40, 40), "no text in that box"),
        (round_rows(1, -1, -1), "only labels"),
        ((3, 0, 0, 9, 9), "no page 3"),
    ],
)
def test_a_useless_box_is_explained(table: Document, box: tuple[int, float, float, float, float], cause: str) -> None:
    with pytest.raises(ExampleError, match=cause):
        marked_example(table, box)


def test_a_web_page_has_no_boxes() -> None:
    with pytest.raises(ExampleError, match="web page"):
        marked_example(Document.read(b"<html><p>Gold Crest</p></html>"), (1, 0, 0, 500, 500))


@pytest.mark.parametrize(
    ("value", "name"),
    [
        ("03/25/2016", "date"),
        ("$1,200.50", "amount"),
        ("(402) 395-2020", "phone"),
        ("a@b.org", "email"),
        ("Elm", "text"),
    ],
)
def test_types_name_the_rest(value: str, name: str) -> None:
    assert value_type(value) == name


def test_the_rows_of_a_table_are_discovered(table: Document) -> None:
    pattern = discover(table)[0]
    assert pattern.example in map(named, range(40))
    assert (pattern.records, len(pattern.pages)) == (40, 1)
    assert str(pattern).startswith("about 40 records")
    assert discovered(table) == [home(number) for number in range(40)]


def test_cards_in_columns_are_discovered_past_a_cover() -> None:
    cover = [text(200, 300, "Roster of care homes", font=BOLD, size=24)]
    found = discovered(read(cover, cards(8) + cards(8, 330, 8)))
    down = [[*home(number)[:2], phone(number), home(number)[2]] for number in range(16)]
    assert found in (down, [card for pair in zip(down[:8], down[8:], strict=True) for card in pair])


def test_section_headings_are_discovered_as_context() -> None:
    page = headings()
    counties = ["Boone County", "Clay County", "Douglas County"]
    for at, county in enumerate(counties):
        top = TOP + 10 + 9 * PITCH * at
        page += [text(60, top, county, font=BOLD, size=13), *rows(range(7 * at, 7 * at + 7), top + PITCH + 2)]
    assert discovered(read(page)) == [[counties[number // 7], *home(number)] for number in range(21)]
    assert list(discover(read(page))[0].example) == ["heading", *HEADINGS.values()]


def listing(item: Callable[[int], str], before: str = "") -> Document:
    items = "".join(f"<li><h3><a href='/{at}'>{home(at)[0]}</a></h3>{item(at)}</li>" for at in range(8))
    return Document.read(f"<html><body>{before}<h1>Homes</h1><ul>{items}</ul></body></html>".encode())


def test_a_listing_on_a_web_page_is_discovered_without_its_menu_and_buttons() -> None:
    menu = "<nav><h2>Homes</h2><h2>Visiting hours</h2></nav>"
    document = listing(lambda at: f"<p>Phone: {phone(at)}</p><div>Book a visit</div>", menu)
    assert discovered(document) == [[home(number)[0], phone(number), f"/{number}"] for number in range(8)]
    assert "page" not in str(discover(document)[0])


@pytest.mark.parametrize(
    ("printed", "wanted"),
    [
        ("{name} ({town})", ["{name}", "{town}"]),
        ("{name} [{town}]", ["{name}", "{town}"]),
        ("{name} - {town}", ["{name}", "{town}"]),
        ("3.{beds}. {name}", ["3.{beds}", "{name}"]),
        ("{beds} - 1{beds}", ["{beds} - 1{beds}"]),
        ("({town})", ["{town}"]),
        ("{beds} residents", ["{beds}"]),
        ("AL-10{beds} {name}", ["AL-10{beds}", "{name}"]),
        ("{name}, {date}", ["{name}", "{date}"]),
        ("Run by: {name} ({town})", ["{name} ({town})"]),
        ("{beds} kg", ["{beds} kg"]),
        ("{name}, {town}", ["{name}, {town}"]),
        (" • ".join(["{town}", *NAMES]), [" • ".join(["{town}", *NAMES])]),
    ],
)
def test_a_value_is_cut_where_all_of_its_field_can_be(printed: str, wanted: list[str]) -> None:
    def filled(form: str, at: int) -> str:
        return form.format_map(dict(zip(["name", "town", "beds", "date"], home(at + 9), strict=True)))

    found = discovered(listing(lambda at: f"<p>{filled(printed, at)}</p>"))
    assert found == [[home(at)[0], *(filled(each, at) for each in wanted), f"/{at}"] for at in range(8)]


def test_a_web_record_has_its_own_link_and_picture_but_no_icon() -> None:
    items = "".join(
        f"<li><img src='star.png'><img src='{at}.jpg'><a href='vote?{at}'><img src='up.png'></a>"
        f"<h3><a href='home?{at}'>{home(at)[0]}</a></h3><p>Phone: {phone(at)}</p></li>"
        for at in range(8)
    )
    found = discovered(Document.read(f"<html><ul>{items}</ul></html>".encode()))
    assert found == [[home(at)[0], phone(at), f"home?{at}", f"{at}.jpg"] for at in range(8)]


def test_the_records_of_a_long_web_page_have_links_too() -> None:
    items = "".join(f"<li><h3><a href='/{at}'>{home(at % 48)[0]} {at}</a></h3><p>{phone(at)}</p>" for at in range(1500))
    example = discover(Document.read(f"<html><ul>{items}</ul></html>".encode()))[0].example
    assert example["link"] == "/" + example["text"].split()[-1]


def test_a_web_table_gives_whole_cells_under_its_headings() -> None:
    def row(number: int) -> str:
        name, town, beds, date = home(number)
        first, rest = name.split(" ", 1)
        return f"<tr><td><b>{first}</b> <i>{rest}</i><td>{town}<td>{beds}<td>{date}"

    head = "".join(f"<th>{heading}" for heading in HEADINGS.values())
    page = f"<html><table><tr>{head}{''.join(map(row, range(12)))}</table></html>".encode()
    assert [dict(record) for record in suchlike.learn(page).extract(page)] == [named(at) for at in range(12)]


def test_columns_that_no_row_has_together_are_all_discovered() -> None:
    wanted = [named(at) | {"Town" if at % 3 else "Beds": None} for at in range(18)]
    body = [
        text(x, TOP + PITCH * at, value)
        for at, row in enumerate(wanted)
        for x, value in zip(HEADINGS, row.values(), strict=True)
        if value
    ]
    document = read(headings() + body)
    wrapper = suchlike.learn(document)
    assert list(wrapper.fields) == list(HEADINGS.values())
    assert [dict(record) for record in wrapper.extract(document)] == wanted


def test_a_page_header_names_no_value() -> None:
    header = [text(72, 50, "Name", font=BOLD), text(400, 50, "Department", font=BOLD)]
    assert list(discover(read(header + cards(8)))[0].example) == ["text", "Town", "Phone", "Licensed beds"]


def test_a_web_page_in_which_nothing_repeats_is_offered_no_box() -> None:
    with pytest.raises(ExampleError, match=r"--field\.$"):
        discover(Document.read(b"<html><p>Gold Crest</p></html>"))


@pytest.mark.parametrize("lines", [["Hello"], ["Dear Ann,", "Thank you for your letter of last week.", "Yours, Bo"]])
def test_a_document_in_which_nothing_repeats_gets_advice(lines: list[str]) -> None:
    with pytest.raises(ExampleError, match="--field"):
        discover(read([text(72, 100 + 30 * at, line) for at, line in enumerate(lines)]))
