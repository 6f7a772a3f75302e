"""The browser app under test: a server in this process, and Chromium driven as a person would."""

import csv
import io
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import Any

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

import suchlike
from suchlike.ui.server import Server

LAPTOP: Any = {"width": 1366, "height": 768}
Corners = tuple[float, float, float, float]


@contextmanager
def chromium() -> Iterator[Browser]:
    program = shutil.which("chromium")
    assert program, "These tests need chromium on the PATH."
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        yield browser


@contextmanager
def serving(*documents: Path, **limits: Any) -> Iterator[Server]:
    with Server(**limits) as server:
        for document in documents:
            server.shelf.copy(str(document))
        (thread := Thread(target=server.run)).start()
        try:
            yield server
        finally:
            server.stop()
            thread.join()


@contextmanager
def visiting(browser: Browser, address: str) -> Iterator["App"]:
    with browser.new_context(viewport=LAPTOP) as context:
        errors: list[object] = []
        (page := context.new_page()).on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        yield App(page)
        assert not errors


def rows_of(text: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text)))


class App:
    def __init__(self, page: Page) -> None:
        self.page = page

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names: str) -> None:
        for name in names:
            self.button(name).click()

    def open(self, path: Path, by: str = "Open") -> None:
        with self.page.expect_file_chooser() as chooser:
            self.press(by)
        chooser.value.set_files(path)

    def ready(self) -> None:
        expect(self.page.get_by_role("heading", name="Show one record")).to_be_visible()

    def settled(self, count: int | None = None) -> None:
        expect(self.page.get_by_role("grid")).to_have_attribute("aria-busy", "false")
        if count is not None:
            expect(self.page.get_by_role("heading", name=f"{count} records", exact=True)).to_be_visible()

    def cell(self, text: str) -> Locator:
        return self.page.get_by_role("gridcell", name=text, exact=True).first

    def fields(self, *names: str) -> None:
        expect(self.page.get_by_role("columnheader").get_by_role("button")).to_have_text(list(names))
        self.settled()

    def enter(self, label: str, text: str) -> None:
        self.page.get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def printed(self, pdf: Path, word: str) -> Corners:
        """Where a word of a PDF's first page is on the screen."""
        expect(self.page.get_by_alt_text("Page 1", exact=True)).to_be_visible()
        page, sheet = suchlike.Document.read(pdf).pages[0], self.page.locator('.sheet[data-page="1"]').bounding_box()
        assert sheet
        x0, top, x1, bottom = (page.boxes[page.texts.index(word)] * sheet["width"] / page.width).tolist()
        return sheet["x"] + x0, sheet["y"] + top, sheet["x"] + x1, sheet["y"] + bottom

    def shown(self, text: str) -> Corners:
        """Where an element of a web page is on the screen."""
        box = self.page.frame_locator(".sheet iframe").get_by_text(text, exact=True).first.bounding_box()
        assert box
        return box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]

    def click(self, place: Corners) -> None:
        self.page.mouse.click(place[0] + 4, (place[1] + place[3]) / 2)

    def drag(self, first: Corners, last: Corners) -> None:
        self.page.mouse.move(first[0] - 2, first[1])
        self.page.mouse.down()
        self.page.mouse.move(last[2] + 2, last[3])
        self.page.mouse.up()

    def saved(self, *names: str) -> Path:
        """What pressing some buttons downloads, saved in the working folder."""
        with self.page.expect_download() as download:
            self.press(*names)
        download.value.save_as(path := Path(download.value.suggested_filename))
        return path

    def exported(self) -> list[list[str]]:
        return rows_of(self.saved("Export", "CSV").read_text(encoding="utf-8"))
