"""Sound files of each kind, and damaged copies of them."""

import random
import re
import shutil
from pathlib import Path

from reportlab import rl_config
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Flowable, ListFlowable, Paragraph, SimpleDocTemplate, Table

import suchlike
from benchmarks.inputs import EXAMPLE, RECIPES
from suchlike.write.rows import WRITERS, Entry

_ROOT = Path(__file__).parents[1]
_NUMBERS = [b"0", b"-1", b"1", b"99", b"70000", b"9999999999", b"9" * 40, b"1e308", b"0.000001"]


def _short(recipe: str, stem: str) -> Path:
    return RECIPES[recipe].make(Path(stem), RECIPES[recipe].size).documents[0]


def make_originals() -> None:
    """In the current folder."""
    _short("short-pdf", "report")
    page = _short("short-html", "small")
    setattr(rl_config, "pageCompression", 0)  # noqa: B010 - so that changes reach the drawing operators
    _short("short-pdf", "plain")
    _make_article("article.pdf")
    for source, name in ((EXAMPLE, "example.csv"), ("examples/page.html", "page.html")):
        shutil.copy(_ROOT / source, name)
    shutil.copy(_ROOT / "tests" / "stored" / "model-1.json", "model.json")
    suchlike.learn("report.pdf", like=EXAMPLE).save("pdf.json")
    suchlike.learn(page, like=EXAMPLE).save("html.json")
    names, values = (line.split(",") for line in EXAMPLE.read_text().splitlines())
    with Path("example.xlsx").open("wb") as file:
        writer = WRITERS["xlsx"](file, sourced=False, convert=True)
        writer.add(names, [Entry([*values], "", None, 0, [], {})])
        writer.finish()


def _make_article(name: str) -> None:
    styles = getSampleStyleSheet()
    prose = 'The ferry <b>leaves</b> at nine<super>1</super>, as <a href="#top">the notice</a> says. ' * 6
    rows = [["Route", "Fare", ""], *([f"Pier {number}", f"{number}.50", f"{number}%"] for number in range(5))]
    story: list[Flowable] = [
        Paragraph('<a name="top"/>Harbour notes', styles["Heading1"]),
        Paragraph(prose, styles["Normal"]),
        ListFlowable([Paragraph(text, styles["Normal"]) for text in ("Buy a ticket", "Wait on the pier")]),
        Table(rows, style=[("GRID", (0, 0), (-1, -1), 0.5, "black"), ("SPAN", (1, 0), (2, 0))]),
        Paragraph("Winter", styles["Heading2"]),
        Paragraph(prose, styles["Normal"]),
    ]
    SimpleDocTemplate(name, invariant=True, pageCompression=0).build(story)


def damaged(content: bytes, dice: random.Random) -> bytes:
    """Cut short, or changed in a few places. A changed number leaves the syntax sound, and so reaches deepest."""
    way = dice.choice(["cut", "bytes", "stretch", "number", "number", "number"])
    if way == "cut":
        return content[: dice.randrange(len(content))]
    for _ in range(dice.choice([1, 2, 4, 12])):
        start = dice.randrange(len(content))
        if way == "bytes":
            stop, new = start + 1, dice.choice([dice.randbytes(1), bytes([dice.choice(content)])])
        elif way == "stretch":
            stop = start + dice.randint(1, 60)
            new = dice.choice([b"", bytes(stop - start), content[start:stop] * 3])
        else:
            start, stop = dice.choice([found.span() for found in re.finditer(rb"\d+(?:\.\d+)?", content)])
            new = dice.choice(_NUMBERS)
        content = content[:start] + new + content[stop:]
    return content
