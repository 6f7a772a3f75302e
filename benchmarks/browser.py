"""How soon the browser app shows matches: `python -m benchmarks.browser [PDF PAGE:X0,TOP,X1,BOTTOM]`.

It drags over the box in Chromium, and the page itself times what follows the release of the button.
"""

import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks.inputs import many_counties
from examples.make_report import make_report

RUNS = 5
DISTRICTS = 68  # make 50 pages
BOX = "1:40,110,570,124"
COMMAND = [sys.executable, "-m", "suchlike"]
_STOPWATCH = """() => {
    window.times = new Promise((resolve) => addEventListener("pointerup", ({ timeStamp }) => {
        let first;
        (function look() {
            const seconds = (performance.now() - timeStamp) / 1000;
            first ??= document.querySelector(".sheet .value") && seconds;
            if (/records$/.test(document.querySelector(".bar h2")?.textContent)) resolve([first, seconds]);
            else requestAnimationFrame(look);
        })();
    }, { once: true }));
}"""


def in_browser(browser: Browser, document: Path, box: str) -> list[float]:
    """Seconds until the visible page's matches, and until all, with a server that has seen no mark before."""
    number, corners = box.split(":")
    x0, top, x1, bottom = map(float, corners.split(","))
    command = [*COMMAND, "ui", str(document), "--no-browser"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server,
        browser.new_page(viewport={"width": 1366, "height": 768}) as page,
    ):
        try:
            assert server.stdout
            page.goto(server.stdout.readline())
            page.get_by_text("Use these").first.wait_for()
            page.get_by_label("Page", exact=True).fill(number)
            page.keyboard.press("Enter")
            page.get_by_alt_text(f"Page {number}", exact=True).wait_for()
            page.wait_for_timeout(1000)  # a person looks before dragging
            drawn = page.locator(f'.sheet[data-page="{number}"] svg').evaluate
            scale, left, above = drawn("svg => { const { a, e, f } = svg.getScreenCTM(); return [a, e, f] }")
            page.evaluate(_STOPWATCH)
            page.mouse.move(left + x0 * scale, above + top * scale)
            page.mouse.down()
            page.mouse.move(left + x1 * scale, above + bottom * scale)
            page.mouse.up()
            return list(page.evaluate("window.times"))
        finally:
            server.terminate()


def on_command_line(document: Path, box: str) -> float:
    start = time.perf_counter()
    subprocess.run([*COMMAND, "extract", str(document), "--box", box], capture_output=True, check=True)
    return time.perf_counter() - start


def measure(document: Path, box: str) -> None:
    with sync_playwright() as tools, tools.chromium.launch(executable_path=shutil.which("chromium")) as browser:
        runs = [[*in_browser(browser, document, box), on_command_line(document, box)] for _ in range(RUNS)]
    visible, whole, command = map(median, zip(*runs, strict=True))
    print(f"Visible page {visible:.2f} s, whole document {whole:.2f} s, command line {command:.2f} s")


def main() -> None:
    if sys.argv[1:]:
        return measure(Path(sys.argv[1]), sys.argv[2])
    with TemporaryDirectory() as folder:
        make_report(document := Path(folder) / "report.pdf", many_counties(DISTRICTS))
        return measure(document, BOX)


if __name__ == "__main__":
    main()
