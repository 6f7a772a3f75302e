"""Records of web pages, through the library."""

import subprocess
import sys
from pathlib import Path

import pytest

import suchlike
from suchlike import Document, DocumentError
from tests.command import ROOT
from training.listings.pages import listing

NAMES = ["Amber Lamp", "Birch Stool", "Cedar Desk Tidy", "Delft Vase", "Elm Tray", "Fern Print", "Glass Bowl"]


def extracted(page: str, example: dict[str, str], sibling: str | None = None) -> list[dict[str, str]]:
    records = suchlike.learn(page.encode(), like=example).extract((sibling or page).encode())
    return [{name: value or "" for name, value in record.items()} for record in records]


def shop(card: str, head: str = "") -> str:
    cards = (card.format(name=name, n=n, short=name[:5]) for n, name in enumerate(NAMES, 11))
    return f"<html><head>{head}</head><body><h1>Shop</h1>{''.join(f'<div class=card>{each}</div>' for each in cards)}"


@pytest.mark.parametrize("seed", [0, 1, 2, 4, 6, 7, 8, 11, 12, 13, 15, 16])
def test_one_example_gives_every_item_of_a_listing_and_of_its_sibling(seed: int) -> None:
    own, sibling = listing(seed), listing(seed, 1)
    example = max(own.rows, key=lambda row: (sum(map(bool, row.values())), len(row["title"].split())))
    assert extracted(own.html, example) == own.rows
    assert extracted(own.html, example, sibling.html) == sibling.rows


@pytest.mark.parametrize(
    ("markup", "value"),
    [
        ('<a href="/p/{n}">More</a>', "/p/{n}"),
        ('<a href="/p/{n}">More</a>', "https://shop.example/p/{n}"),
        ('<img src="wait.gif" data-src="{n}.jpg">', "{n}.jpg"),
        ('<p title="All about {name}">All about...</p>', "All about {name}"),
        ('<time datetime="2021-05-{n}">in May</time>', "2021-05-{n}"),
        ("<p><span class=sign>$</span><span class=whole>{n}</span><span class=cents>.50</span></p>", "${n}.50"),
        ("<p>Number {n} is good.</p><ul><li>Light</li><li>Strong</li></ul>", "Number {n} is good. Light Strong"),
        ('<p>Number <i hidden>secret</i>{n} <script>x</script><b class="gone">no</b>left</p>', "Number {n} left"),
        ('<p data-code="X{n}">In stock</p>', "X{n}"),
        ('<input type=hidden name=shop value=7><input type=hidden name=code value="X{n}">', "X{n}"),
        ('<a href="mailto:desk{n}@shop.example">Write</a>', "desk{n}@shop.example"),
        ('<a href="p/{n}">More</a>', "https://mirror.example/en/p/{n}"),
        ('<p>Number {n} <span class="gone">is good</span></p>', "Number {n} is good"),
        ("<svg><title>{n} votes</title></svg>", "{n} votes"),
        ("<ul><li>red</li><li>size {n}</li></ul>", "red; size {n}"),
        ("<p>$<b>{n}</b><sup>99</sup></p>", "${n}.99"),
        ("<p>Number {n}<sup><a href=#note>[a]</a></sup> is good</p>", "Number {n} is good"),
        ("<p>Number {n} is good..... or not</p>", "Number {n} is good..... or not"),
        ('<iframe src="map"/><p>Number {n}</p>', "Number {n}"),
    ],
)
def test_a_value_may_be_an_attribute_or_span_elements(markup: str, value: str) -> None:
    page = shop("<h3>{name}</h3>" + markup, '<base href="https://shop.example/"><style>.gone{display:none}</style>')
    rows = [{"name": name, "value": value.format(name=name, n=n)} for n, name in enumerate(NAMES, 11)]
    assert extracted(page, rows[1]) == rows


def test_an_address_stays_out_of_the_text_around_its_link() -> None:
    page = shop('<h3>{name}</h3><p>See <a href="/p/{n}">model {n}</a> today</p>')
    rows = [{"name": name, "text": f"See model {n} today", "link": f"/p/{n}"} for n, name in enumerate(NAMES, 11)]
    assert extracted(page, rows[0]) == rows


def test_a_long_listing_is_cut_into_pages_between_items() -> None:
    long = listing(0, items=600)
    assert len(Document.read(long.html.encode()).pages) > 1
    assert extracted(long.html, max(long.rows, key=lambda row: sum(map(bool, row.values())))) == long.rows


def test_the_medium_is_told_by_content(tmp_path: Path) -> None:
    (path := tmp_path / "page.pdf").write_text(shop("{name}"), encoding="utf-16")
    assert Document.read(path.read_bytes()).medium == "html"
    path.write_text(shop("{name}"))
    assert Document.read(path).medium == "html"
    assert Document("made", []).medium == "pdf"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"name,beds\nGold Crest,35\n", "not a PDF or a web page"),
        (b"\x89PNG\0\0<a ", "is a damaged image"),
        (b"", "is empty"),
        (b"<html><script>fill()</script><div id=app></div>", "has no text"),
    ],
)
def test_other_files_are_refused(content: bytes, message: str) -> None:
    with pytest.raises(DocumentError, match=message):
        Document.read(content)


def test_learning_does_not_import_the_html_parser_before_it_is_needed() -> None:
    code = "import sys, suchlike; suchlike.learn; sys.exit('selectolax' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_other_tables_without_classes_give_no_records():
    wrapper = suchlike.learn(ROOT / "examples/page.html", like={"route": "Gull Island", "adult": "4.50"})
    routes = [record["route"] for record in wrapper.extract(ROOT / "examples/page.html")]
    assert routes == ["Gull Island", "Ottery Quay", "Rye Point"]


@pytest.mark.parametrize(("example", "wanted"), [(0, 3), (4, 6)])
def test_closed_panels_are_read_only_if_the_example_is_in_one(example, wanted):
    teas = [
        {"name": name, "price": f"${n}.50"}
        for n, name in enumerate(["Assam", "Ceylon", "Nilgiri", "Sencha", "Oolong", "Yunnan"])
    ]
    items = [f"<li><h3>{tea['name']}</h3><p>{tea['price']}</p>" for tea in teas]
    page = f"<ul>{''.join(items[:3])}</ul><ul style='display: none'>{''.join(items[3:])}</ul>".encode()
    assert [dict(record) for record in suchlike.learn(page, like=teas[example]).extract(page)] == teas[:wanted]


@pytest.mark.parametrize("page", [b"<html><frameset><frame src=a></frameset>", b"<html><body><script>x()</script>"])
def test_a_page_without_text_says_so(page):
    with pytest.raises(suchlike.DocumentError, match="has no text"):
        suchlike.Document.read(page)


@pytest.mark.parametrize(
    ("around", "item"),
    [
        ("<pre>%s</pre>", '<a href="x">{name}</a>   ${n}\n'),
        ("<select>%s</select>", "<option>{name} (${n})"),
        ("<p>%s</p>", '<a href="x">{name}</a> (${n}), '),
        ("%s", '<div class="kind-{short}"><h3>{name}</h3><p>${n}</p></div>'),
        ("%s", "<div class=reply><h3>{name}</h3><p>${n}</p>"),
        ("<h2>Stock</h2>%s", "{name}<br>${n}<br><br>"),
        ("<table><tr>%s</table>", "<td><b>{name}</b><br>${n}"),
        ("<meta charset=gb2312><p>价格表</p>%s", "<div><h3>{name}</h3><p>${n}</p></div>"),
    ],
    ids=["preformatted", "choices", "running text", "own classes", "nested", "lines", "grid", "wrong declaration"],
)
def test_items_are_found_however_they_are_laid_out(around: str, item: str) -> None:
    rows = [{"name": f"{name} é", "price": f"${n}"} for n, name in enumerate(NAMES, 11)]
    items = (item.format(name=row["name"], n=row["price"][1:], short=row["name"][:3]) for row in rows)
    assert extracted(f"<html><body><h1>Shop</h1>{around % ''.join(items)}", rows[2]) == rows


def test_two_fields_may_share_text_and_a_saved_wrapper_keeps_its_view(tmp_path: Path) -> None:
    page = shop("<h3>{name}</h3><p>Made in 19{n} by hand</p><ul><li>{short}<li>size {n}</ul>").encode()
    rows = [
        {"name": name, "note": f"Made in 19{n} by hand", "year": f"19{n}", "tags": f"{name[:5].strip()}, size {n}"}
        for n, name in enumerate(NAMES, 11)
    ]
    suchlike.learn(page, like=rows[1]).save(tmp_path / "wrapper.json")
    assert list(map(dict, suchlike.Wrapper.load(tmp_path / "wrapper.json").extract(page))) == rows


def test_an_items_own_attribute_is_preferred_to_the_same_number_printed_far_away() -> None:
    pager = "".join(f"<a href=#>{n}</a> " for n in range(1, 200))
    page = shop("<h3 data-rank={n}>{name}</h3>") + f"<p>Pages</p><div class=pager>{pager}</div>"
    rows = [{"rank": str(n), "name": name} for n, name in enumerate(NAMES, 11)]
    assert extracted(page, rows[1]) == rows


def test_what_recurs_like_a_label_is_data_once_it_is_typed() -> None:
    days = {"Monday": NAMES[:3], "Tuesday": NAMES[3:5], "Friday": NAMES[5:]}
    rows = [{"day": day, "time": f"{n}:00", "talk": talk} for day in days for n, talk in enumerate(days[day], 9)]
    tables = {day: "".join(f"<tr><td>{n}:00<td>{talk}" for n, talk in enumerate(days[day], 9)) for day in days}
    assert extracted("".join(f"<h2>{day}</h2><table>{table}</table>" for day, table in tables.items()), rows[1]) == rows
