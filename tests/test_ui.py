"""The app in Chromium. What it exports is compared with what the command line gives."""

import json
import multiprocessing
import re
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import Browser, expect

import suchlike
from examples.make_report import COUNTIES, make_report
from tests.browser import App, chromium, rows_of, serving, visiting
from tests.command import REPORT, run
from tests.pdfs import make_pdf, text

PDF, SHOP = Path("report.pdf"), Path("shop.html")


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with chromium() as browser:
        yield browser


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    shutil.copytree(REPORT.parent, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def extracted(*arguments: str | Path) -> list[list[str]]:
    return rows_of(run("extract", *arguments).stdout)


def check_ways_to_repeat(app: App, document: Path) -> list[list[str]]:
    """The copied command, the copied Python, the wrapper and the examples all give the exported rows."""
    rows = app.exported()
    app.press("Export")
    app.page.get_by_text("Do it again without the browser").click()
    assert extracted(document, "--wrapper", app.saved("Wrapper")) == rows
    command, python = (app.page.get_by_label(name, exact=True).inner_text() for name in ("Command", "Python"))
    Path(output := shlex.split(command)[-1]).unlink()
    run(*shlex.split(command)[1:])
    assert rows_of(Path(output).read_text(encoding="utf-8")) == rows
    exec(python, names := {})
    assert [[value or "" for value in row.values()] for row in names["rows"]] == rows[1:]
    taught = ["--like", app.saved("Examples")]
    taught += ["--unlike", app.saved("Rejected rows")] if app.button("Rejected rows").count() else []
    taught += [word for limit in re.findall(r"max_cost=(.*),", python) for word in ("--max-cost", limit)]
    assert extracted(document, *taught) == rows
    app.press("Close")
    return rows


def test_marking_correcting_and_exporting_a_pdf(browser: Browser) -> None:
    with serving() as server, visiting(browser, server.address) as app:
        app.open(PDF, by="Choose a PDF or web page")
        app.ready()
        app.drag(app.printed(PDF, "Gold"), app.printed(PDF, "35"))
        app.fields("Facility", "Town", "Licence", "Last inspected", "Beds")
        app.settled(15)
        assert app.exported() == extracted(PDF, "--box", "1:40,110,570,124")

        app.press("Heading")
        app.click(app.printed(PDF, "Alder"))
        app.fields("heading", "Facility", "Town", "Licence", "Last inspected", "Beds")
        app.press("heading")
        app.enter("Field name", "it's $(county)")
        app.fields("it's $(county)", "Facility", "Town", "Licence", "Last inspected", "Beds")
        assert check_ways_to_repeat(app, PDF)[5][:2] == ["Bramble County", "Cottonwood Villa"]

        app.click(app.printed(PDF, "Tarn"))
        expect(app.cell("Tarn Hollow")).to_have_attribute("aria-selected", "true")
        app.page.keyboard.press("n")
        app.settled(14)
        app.cell("Willow Reach Retirement and Rehabilitation Village").dblclick()
        expect(app.page.locator('.sheet[data-page="2"] .ring.strong').first).to_be_in_viewport()
        app.enter("Correct Facility", "Nowhere House")
        expect(app.page.get_by_role("alert")).to_contain_text("Nowhere House")
        app.settled(14)
        app.cell("Willow Reach Retirement and Rehabilitation Village").dblclick()
        app.enter("Correct Facility", "Willow Reach Retirement and")
        expect(app.cell("Willow Reach Retirement and")).to_be_visible()
        app.settled(14)
        rows = check_ways_to_repeat(app, PDF)
        sheet = openpyxl.load_workbook(app.saved("Export", "Excel")).active
        assert [row[1] for row in sheet.values] == [row[1] for row in rows]
        lines = app.saved("Export", "JSON Lines").read_text(encoding="utf-8")
        assert lines == run("extract", PDF, "--wrapper", "wrapper.json", "--format", "jsonl").stdout

        app.page.reload()
        app.settled(14)
        app.press("Undo", "Undo")
        app.settled(15)
        app.press("Redo")
        app.settled(14)


def test_marking_correcting_and_exporting_a_web_page(browser: Browser) -> None:
    with serving(SHOP) as server, visiting(browser, server.address) as app:
        app.ready()
        app.drag(app.shown("Mooring rope"), app.shown("£18.00"))
        app.settled(5)
        expect(app.page.locator(".sheet .value")).to_have_count(10)
        app.press("Start over")
        for number, (value, name) in enumerate([("Dinghy", "item"), ("£1,150.00", "price")], 1):
            app.click(app.shown(value))
            expect(app.page.get_by_label(f"Value {number}")).to_have_value(value)
            app.page.get_by_label(f"Name {number}").fill(name)
        app.press("Find the rest")
        app.fields("item", "price")
        assert app.exported() == extracted(SHOP, "--field", "item=Dinghy", "--field", "price=£1,150.00")

        app.click(app.shown("Hand compass"))
        expect(app.cell("Hand compass")).to_have_attribute("aria-selected", "true")
        app.press("Not this")
        app.settled(4)
        app.press("item", "Add its link as a field")
        app.fields("item", "link", "price")
        rows = check_ways_to_repeat(app, SHOP)
        assert [row[1] for row in rows[1:]] == ["/goods/anchor", "/goods/rope", "/goods/lamp", "/goods/dinghy"]

        app.click(app.shown("Hand compass"))
        app.page.get_by_role("button", name=re.compile("This too|This is a record too")).click()
        app.settled(5)


def test_a_pattern_is_accepted_reshaped_and_tried_on_another_file(browser: Browser) -> None:
    make_report(other := Path("other.pdf"), dict(list(COUNTIES.items())[1:3]))
    with serving(PDF) as server, visiting(browser, server.address) as app:
        app.page.get_by_text("Use these").first.click()
        app.settled(15)
        assert app.exported() == extracted(PDF)
        app.press("Last inspected", "Drop this field")
        app.fields("heading", "Facility", "Town", "Licence", "Beds")
        app.press("Town", "Join with Licence")
        app.fields("heading", "Facility", "Town", "Beds")
        expect(app.cell("Eastwick AL-1187")).to_be_visible()
        app.press("Town", "Split in two…", "Split before AL-")
        app.fields("heading", "Facility", "Town", "Town 2", "Beds")
        app.press("Beds", "Move left")
        app.fields("heading", "Facility", "Town", "Beds", "Town 2")
        assert app.exported()[2] == ["Alder County", "Gold Crest", "Eastwick", "35", "AL-1187"]

        app.open(other, by="Try other files")
        app.settled(len(suchlike.learn(PDF).extract(other)))
        check = app.exported()
        app.press("Export")
        app.page.get_by_text("Do it again without the browser").click()
        assert extracted(other, "--wrapper", app.saved("Wrapper")) == check
        app.page.get_by_label("Put all 2 documents in one file").check()
        assert rows_of(app.saved("CSV").read_text()) == extracted(PDF, other, "--wrapper", "wrapper.json")


def test_review_by_keyboard_and_the_tolerance(browser: Browser) -> None:
    names = "Ash Birch Cedar Elm Fir Hazel Larch Lime Maple Oak Pine Rowan Teak Willow Yew".split()  # noqa: SIM905
    drawings = []
    for at, name in enumerate(names):
        cells = [(60, name), (200, f"T-{100 + 7 * at}"), (320, "none" if name == "Oak" else f"{3 + at}.50")]
        drawings += [text(x, 80 + 18 * at, each) for x, each in cells[: 2 if name == "Pine" else 3]]
    (trees := Path("trees.pdf")).write_bytes(make_pdf(drawings))
    with serving(trees) as server, visiting(browser, server.address) as app:
        app.ready()
        app.drag(app.printed(trees, "Birch"), app.printed(trees, "4.50"))
        app.settled()
        review = app.page.get_by_role("region", name="Review")
        app.page.keyboard.press("j")
        expect(review).to_contain_text("1 of")
        for _ in range(int(re.findall(r"1 of (\d+)", review.inner_text())[0])):
            app.page.keyboard.press("y")
            expect(app.page.locator("#busy")).to_be_hidden()
            app.settled()
        expect(review).to_contain_text("No doubts")
        app.settled(15)

        app.cell("Pine").click()
        app.press("Graph and edits")
        expect(review.get_by_role("cell", name="missing")).to_be_visible()
        app.press("Tolerance")
        app.page.get_by_role("slider", name="Tolerance").fill("20")
        expect(app.page.get_by_text(re.compile(r"[1-9]\d* records? left out"))).to_be_visible()
        assert 1 < len(check_ways_to_repeat(app, trees)) < 16


def test_tables_are_corrected_and_exported_and_a_pdf_is_converted(browser: Browser) -> None:
    with serving(Path("page.html"), PDF) as server, visiting(browser, server.address) as app:
        app.press("Tables")
        first = suchlike.tables("page.html")[0]
        expect(app.page.locator("td.attribute")).to_have_count(first.roles.count("attribute"))
        app.press("Row 3 holds labels")
        expect(app.button("Row 3 holds labels")).to_have_attribute("aria-pressed", "true")
        training = app.saved("Export", "1 checked table as training data")
        assert json.loads(training.read_bytes())["attribute_rows"] == [*first.attribute_rows, 2]
        assert run("train", training, "-o", "model.json").exit_code == 0

        app.press("report.pdf", "Tables")
        assert app.saved("Export", "This table as CSV").read_text() == run("tables", PDF).stdout
        app.press("Document")
        expect(app.page.frame_locator(".converted").get_by_role("heading").first).to_contain_text("Register")
        assert app.saved("Markdown").read_text(encoding="utf-8") == suchlike.convert(PDF).to_markdown()


def test_a_web_page_runs_nothing_and_loads_nothing_and_its_text_is_no_markup(browser: Browser) -> None:
    with serving() as server, visiting(browser, server.address) as app:
        bait = f"http://127.0.0.1:{server.port}/icon.svg?bait"  # our own, and so the likeliest to be let through
        items = "".join(f"<li><b>&lt;img src=x{n} onerror=alert(1)&gt;</b> <i>{n}.00</i></li>" for n in range(6))
        Path("<b>hostile.html").write_text(
            f"""<meta http-equiv=refresh content="0;{bait}"><link rel=stylesheet href="{bait}">
            <style>@import "{bait}"; body {{ background: url("{bait}") }}</style>
            <body onload="document.body.innerHTML = ''"><script>parent.ran = true; fetch("{bait}")</script>
            <img src="{bait}" onerror="parent.ran = true"><iframe src="{bait}"></iframe><ul>{items}</ul>"""
        )
        answered: list[str] = []
        app.page.on("response", lambda response: answered.append(response.url))
        app.open(Path("<b>hostile.html"), by="Choose a PDF or web page")
        app.ready()
        app.drag(app.shown("<img src=x2 onerror=alert(1)>"), app.shown("2.00"))
        app.settled(6)
        expect(app.page.get_by_role("grid")).to_contain_text("<img src=x4")
        expect(app.button("<b>hostile.html")).to_be_visible()
        assert app.page.locator("#panel img").count() == 0
        script = "page => page.body.append(Object.assign(page.createElement('script'), {text: 'parent.ran = true'}))"
        app.page.locator(".sheet iframe").evaluate(f"frame => ({script})(frame.contentDocument)")
        assert app.page.evaluate("window.ran") is None
        assert [url for url in answered if "bait" in url] == []


def test_a_bad_file_or_a_crash_costs_only_that_document(browser: Browser) -> None:
    (broken := Path("broken.pdf")).write_bytes(b"%PDF-1.7 and no more")
    with serving(broken) as server, visiting(browser, server.address) as app:
        expect(app.page.get_by_text("broken.pdf is damaged")).to_be_visible()
        app.press("Close this one")
        app.open(PDF, by="Choose a PDF or web page")
        expect(app.page.get_by_text("Use these").first).to_be_visible()
        for worker in multiprocessing.active_children():
            worker.kill()
        app.page.get_by_text("Use these").first.click()
        expect(app.page.get_by_text("The reader crashed on report.pdf").first).to_be_visible()
        drop = """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "dropped.html"));
            dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }"""
        app.page.evaluate(drop, SHOP.read_text(encoding="utf-8"))
        expect(app.page.get_by_text("About 5 records").first).to_be_visible()


def test_a_long_document_is_drawn_lazily_and_its_reading_can_be_cancelled(browser: Browser) -> None:
    (long := Path("long.pdf")).write_bytes(make_pdf(*([text(60, 80, f"Sheet {number}")] for number in range(300))))
    with serving(long) as server, browser.new_context() as context:
        app = App(context.new_page())
        is_read = lambda route: '"read"' in (route.request.post_data or "")  # noqa: E731
        app.page.route("**/api/documents/*", lambda route: None if is_read(route) else route.continue_())
        app.page.goto(server.address)
        app.enter("Page", "250")
        expect(app.page.get_by_alt_text("Page 250")).to_be_in_viewport()
        assert app.page.locator(".sheet").count() < 6
        app.press("Cancel")
        expect(app.page.get_by_role("heading", name="Cancelled")).to_be_visible()
        app.page.unroute_all(behavior="ignoreErrors")
        app.press("Carry on")
        app.ready()


def test_without_the_token_the_page_says_what_to_do(browser: Browser) -> None:
    with serving(PDF) as server, visiting(browser, server.address.partition("#")[0]) as app:
        expect(app.page.get_by_text("Open the whole address")).to_be_visible()
        app.page.goto(invitation := server.invitation())
        expect(app.button("report.pdf")).to_be_visible()
        app.page.goto(invitation)
        expect(app.page.get_by_text("Open the whole address")).to_be_visible()
