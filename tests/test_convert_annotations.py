"""Links, bookmarks and tags are used, but only where the page bears them out."""

import pytest

import suchlike
from tests.converted import BOLD, OTHER, PROSE, converted, headings, paragraph, selected, texts
from tests.pdfs import HEIGHT, Drawing, make_pdf, raw_pdf, text, width

AREA = (71, HEIGHT - 203, 72 + width("Tide tables"), HEIGHT - 190)


@pytest.mark.parametrize(
    ("address", "linked"),
    [("https://example.org/a?b=1&c=(2)", True), ("mailto:a@example.org", True), ("javascript:void(0)", False)],
)
def test_only_safe_addresses_become_links(address: str, linked: bool) -> None:
    conversion = converted([text(72, 200, "Tide tables are free."), lambda canvas: canvas.linkURL(address, AREA)])
    assert selected(conversion.to_html(), "a[href]") == ["Tide tables"] * linked
    assert conversion.to_markdown().startswith("[Tide tables](" if linked else "Tide tables are")


def test_a_link_to_a_page_needs_that_page() -> None:
    first = [text(72, 200, "Tide tables follow."), lambda canvas: canvas.linkAbsolute("", "tides", AREA)]
    pdf = make_pdf(first, [*paragraph(200), lambda canvas: canvas.bookmarkPage("tides")])
    assert selected(suchlike.convert(pdf).to_html(), 'a[href="#page-2"], #page-2 + p') == ["Tide tables", PROSE]
    assert not selected(suchlike.convert(pdf, pages=[1]).to_html(), "a")


def bookmark(title: str, level: int) -> Drawing:
    return lambda canvas: (canvas.bookmarkPage(title), canvas.addOutlineEntry(title, title, level))


def test_bookmarks_give_levels_unless_they_are_of_other_text() -> None:
    page = [text(72, 150, "Arrivals", font=BOLD, size=13), *paragraph(170)]
    page += [text(72, 240, "By night", font=BOLD, size=13), *paragraph(260, OTHER)]
    marks = [bookmark("Arrivals", 0), bookmark("By night", 1)]
    assert headings(converted(page + marks)) == [(1, "Arrivals"), (2, "By night")]
    strays = [bookmark(f"Scan {number}", 0) for number in range(3)]
    assert headings(converted(page + marks + strays)) == [(1, "Arrivals"), (1, "By night")]


def test_bookmarks_that_run_in_a_circle_end() -> None:
    more = ["<</First 7 0 R>>", "<</Title(Hedge)/Next 7 0 R/First 7 0 R>>"]
    pdf = raw_pdf("BT /F 10 Tf 80 500 Td (Hedge) Tj ET", catalog="/Outlines 6 0 R", more=more)
    assert texts(suchlike.convert(pdf)) == ["Hedge"]


def shown(x: float, y: float, words: str) -> str:
    return f"BT /F 10 Tf {x} {HEIGHT - y} Td ({words}) Tj ET"


def tagged(*elements: tuple[str, str], artifact: str = "") -> suchlike.Conversion:
    """Each element is its type, with any further entries, and its content. They are drawn last to first."""
    marked = [f"/P <</MCID {at}>> BDC {content} EMC" for at, (_, content) in enumerate(elements)]
    kids = " ".join(f"{7 + at} 0 R" for at in range(len(elements)))
    more = [f"<</Type/StructTreeRoot/K[{kids}]/ParentTree<</Nums[0[{kids}]]>>>>"]
    more += [f"<</Type/StructElem/S/{kind}/P 6 0 R/Pg 3 0 R/K {at}>>" for at, (kind, _) in enumerate(elements)]
    content = " ".join([*reversed(marked), f"/Artifact BMC {artifact} EMC"])
    catalog = "/MarkInfo<</Marked true>>/StructTreeRoot 6 0 R"
    return suchlike.convert(raw_pdf(content, page="/StructParents 0", catalog=catalog, more=more), figures=True)


def test_tags_name_headings_but_not_whole_paragraphs() -> None:
    long = " ".join(shown(72, 240 + 12 * at, PROSE[:86]) for at in range(5))
    assert headings(tagged(("H3", shown(72, 200, "Plain words.")), ("H1", long))) == [(3, "Plain words.")]


def test_tags_give_the_order_unless_it_runs_up_the_page() -> None:
    first, second = "Read this first.", "Read this second."
    assert texts(tagged(("P", shown(350, 300, first)), ("P", shown(72, 400, second)))) == [first, second]
    assert texts(tagged(("P", shown(72, 400, second)), ("P", shown(72, 300, first)))) == [first, second]


@pytest.mark.parametrize(("y", "kept"), [(40, False), (400, True)])
def test_an_artifact_is_dropped_only_from_a_margin(y: int, kept: bool) -> None:
    remark = "This copy was printed for the members of the board and for nobody else."
    assert (remark in texts(tagged(("P", shown(72, 300, "Boats arrive.")), artifact=shown(72, y, remark)))) == kept


def test_a_figure_has_its_description() -> None:
    picture = "q 200 0 0 100 72 300 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 40> EI Q"
    conversion = tagged(("P", shown(72, 300, "Boats arrive.")), ('Figure/Alt(A "grey" sea)', picture))
    assert 'alt="A &quot;grey&quot; sea"' in conversion.to_html()
