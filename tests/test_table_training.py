import gzip
import json
import random
import sys
from pathlib import Path
from typing import Any

import pytest

import suchlike
from suchlike.tabular.model import SHIPPED
from suchlike.tabular.teaching.folds import folds_of
from suchlike.tabular.teaching.samples import Sample, meets_paper, read_samples
from suchlike.tabular.teaching.weak import by_markup
from tests.command import run
from training.tables.made import make_table
from training.tables.rebuild import chosen_tables

MADE = [make_table(seed) for seed in range(160)]
SHEET = "<table><tr><th>Weight<td>2 kg<tr><th>Colour<td>red</table>"
LABELLED = {"html": SHEET, "kind": "data", "attribute_rows": [], "attribute_cols": [0]}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def hurry(monkeypatch: pytest.MonkeyPatch, steps: int) -> None:
    """A fresh model has nine networks, and their least number of steps takes seconds."""
    monkeypatch.setattr("suchlike.descent._FEWEST_STEPS", steps)


def written(tables: list[dict[str, Any]], name: str = "tables.jsonl") -> str:
    data = "".join(json.dumps(table) + "\n" for table in tables).encode()
    Path(name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    return name


def structure(tables: list[dict[str, Any]], model: suchlike.Model | str | Path) -> float:
    return suchlike.evaluate(tables, model=model, methods=["model"])[0].structure


def names_last(seed: int) -> dict[str, Any]:
    """A table from a site that prints each name after its value."""
    dice = random.Random(seed)
    names = dice.sample(["sort", "grade", "origin", "finish", "lot", "yard"], 4)
    rows = "".join(f"<tr><td>{dice.choice(['Oak', 'Elm', 'Yew'])} {dice.randrange(99)}<td>{name}" for name in names)
    return LABELLED | {"html": f"<table>{rows}</table>", "attribute_cols": [1], "site": "timber.example"}


def test_twenty_data_tables_of_one_site_teach_its_habit_and_spoil_little_else() -> None:
    result = run("train", written([names_last(seed) for seed in range(20)], "site.jsonl.gz"), "-o", "model.json")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "refined on 20 tables: 20 with labels.\nIt gets 20 of the 20 with labels right" in result.stderr
    unseen = [names_last(seed) for seed in range(20, 40)]
    assert structure(unseen, SHIPPED) < 0.5 < 0.9 < structure(unseen, "model.json")
    assert structure(MADE, "model.json") > structure(MADE, SHIPPED) - 0.05


def test_a_fresh_model_is_learned_from_plain_pages_despite_a_bad_one(monkeypatch: pytest.MonkeyPatch) -> None:
    hurry(monkeypatch, 120)
    Path("pages").mkdir()
    for number in range(20):
        Path(f"pages/{number}.html").write_text("".join(table["html"] for table in MADE[number::20]), "utf-8-sig")
    Path("pages/deep.html").write_text("<table><tr><td>" * 200)
    result = run("train", "pages", "--fresh", "-o", "model.json")
    assert result.exit_code == 1
    for said in ("deep.html nests", "are few for a fresh model", "labelled by their markup", "by self-training"):
        assert said in result.stderr
    assert structure([make_table(seed) for seed in range(200, 300)], "model.json") > 0.4


def test_plain_pages_refine_the_shipped_model_by_its_own_verdicts() -> None:
    Path("page.html").write_text(SHEET)
    assert "refined on 1 table: 1 by self-training." in run("train", "page.html", "-o", "model.json").stderr


def test_the_order_of_the_tables_makes_no_difference() -> None:
    tables = [names_last(seed) for seed in range(10)] + MADE[:10]
    suchlike.train(tables).save("one.json")
    suchlike.train(tables[::-1]).save("other.json")
    assert Path("one.json").read_bytes() == Path("other.json").read_bytes()


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        ("<tr><th>a<th>b<tr><td>c<td>d", ("data", [0], [])),
        ("<tr><th colspan=2>title<tr><th>a<th>b<tr><th>c<td>d", ("data", [1], None)),
        ("<tr><td><th>a<th>b<tr><th>c<td>d<td>e", ("data", [0], [0])),
        ("<tr><th>a<td>b<th>c<td>d<tr><th>e<td>f<th>g<td>h", ("data", [], [0, 2])),
        ("<tr><td>a<td>b", ("layout", None, None)),
        ("<tr><td>a<td><input><tr><td>b<td><input>", ("layout", None, None)),
        ("<tr><td><img><td>a<tr><td><img><td>b", ("layout", None, None)),
        ("<tr><td><a href=x>a</a><td><a href=y>b</a><tr><td><a href=z>c</a>", ("layout", None, None)),
        ("<tr><th>a<th>b<tr><td>c<td><input>", (None, None, None)),
        ("<tr><td>a<td>b<tr><td>c<td>d", (None, None, None)),
        ("", (None, None, None)),
    ],
)
def test_markup_labels_only_what_it_makes_plain(rows: str, labels: tuple[object, ...]) -> None:
    [sample] = by_markup([Sample(f"<table>{rows}</table>")])
    assert (sample.kind, sample.attribute_rows, sample.attribute_cols) == labels


def test_each_table_of_a_page_is_read_once() -> None:
    Path("page.html").write_text(f"<table><tr><td>{SHEET}</table>{SHEET}")
    assert [sample.html.count("<table") for sample in read_samples("page.html")] == [2, 1, 1]


def test_a_model_holds_no_overlong_word_and_none_of_a_single_private_site() -> None:
    uses = [("zorblat", "a", False), ("quixel", "a", False), ("quixel", "b", False), ("vintrel", "c", True)]
    tables = [
        LABELLED | {"html": SHEET.replace("Weight", word), "site": site, "public": public}
        for word, site, public in [*uses, ("long" * 10, "c", True)] * 3
    ]
    suchlike.train(tables).save("model.json")
    saved = Path("model.json").read_text(encoding="utf-8")
    assert [word in saved for word in ("zorblat", "quixel", "vintrel", "long" * 10)] == [False, True, True, False]


@pytest.mark.parametrize(
    ("arguments", "tables", "message"),
    [
        (["train"], [], "no tables to learn from"),
        (["train"], [{"html": "<table><tr><td><img></table>", "kind": "layout"}], "No table has both text and a label"),
        (["train"], [{"html": "<table></table>"}], "No table has both text and a label"),
        (["train", "--fresh"], [LABELLED] * 9, "5 layout tables (it has 0)"),
        (["evaluate"], [{"html": SHEET}], 'No table has a "kind"'),
        (["evaluate"], [LABELLED] * 9, "needs 5 different tables, not 1"),
        (["evaluate", "--by", "site"], [names_last(seed) for seed in range(9)], "needs 5 different sites, not 1"),
        (["evaluate", "--labels", "published"], MADE[:1], "They have 'generated'"),
        (["evaluate", "--paper"], [{"html": "<table><tr><td>a</table>", "kind": "layout"}], "paper's filter"),
    ],
)
def test_too_little_to_go_on_is_said_plainly(arguments: list[str], tables: list[dict[str, Any]], message: str) -> None:
    result = run(*arguments, written(tables), "-o", "out")
    assert (result.exit_code, Path("out").exists()) == (1, False)
    assert message in result.stderr


@pytest.mark.parametrize("command", [["train", "-o", "model.json"], ["evaluate", "--model", "shipped"]])
@pytest.mark.parametrize(
    "line",
    [
        b'{"html": "<table>',
        b"[]",
        b'{"html": "\xff"}',
        *(
            json.dumps(LABELLED | change).encode()
            for change in (
                {"html": "<p>No table</p>"},
                {"kind": "menu"},
                {"kind": "layout"},
                {"attribute_rows": [-1]},
                {"attribute_rows": [2]},
                {"attribute_cols": [2]},
            )
        ),
    ],
)
def test_a_malformed_line_is_reported_with_its_number(command: list[str], line: bytes) -> None:
    Path("tables.jsonl").write_bytes(json.dumps(LABELLED).encode() + b"\n\n" + line)
    result = run(*command, "tables.jsonl")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert result.stderr.startswith("Error: Line 3 of tables.jsonl ")


@pytest.mark.parametrize(
    "arguments",
    [
        ["train", "tables.json", "-o", "tables.json"],
        ["train", "tables.jsonl", "--model", "tables.json", "-o", "tables.json"],
        ["train", "tables.jsonl", "--model", "tables.json", "--fresh", "-o", "model.json"],
        ["evaluate", ".", "-o", "tables.jsonl"],
        ["evaluate", "tables.jsonl", "--model", "shipped", "--curve"],
        ["evaluate", "tables.jsonl", "--plot", "scores.doc"],
    ],
)
def test_misuse_leaves_the_inputs_alone(arguments: list[str]) -> None:
    inputs = {name: Path(written([LABELLED], name)).read_bytes() for name in ("tables.json", "tables.jsonl")}
    assert run(*arguments).exit_code == 2
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == inputs


def test_cross_validation_measures_every_method_and_threshold(monkeypatch: pytest.MonkeyPatch) -> None:
    hurry(monkeypatch, 40)
    result = run("evaluate", written(MADE[:100]), "--format", "jsonl")
    scores = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.exit_code, result.stderr) == (0, "Cross-validated by site on 100 tables.\n")
    assert [score["method"] for score in scores] == ["model", *["influence"] * 8, "simple"]
    assert [score["threshold"] for score in scores if score["setting"] == "sweep"] == [n / 100 for n in range(4, 11)]
    assert {(score["trained_on"], score["tested_on"]) for score in scores} == {(80, 100)}
    assert all(score["kind"] >= score["structure"] for score in scores)
    assert scores[0]["structure"] > max(score["structure"] for score in scores[1:])


def test_words_of_the_tested_site_are_not_learned() -> None:
    tables = [
        LABELLED | {"html": f"<table><tr><td>{site}a<td>{n}<tr><td>{site}b<td>{n}</table>", "site": site}
        for site in "vwxyz"
        for n in range(10)
    ]
    assert [suchlike.evaluate(tables, by=by, methods=["simple"])[0].structure for by in ("table", "site")] == [1, 0]


def test_copies_of_a_table_stay_in_one_fold() -> None:
    folds = folds_of(read_samples(MADE[:10] * 3), "table")
    assert [(len(fold), len({sample.html for sample in fold})) for fold in folds] == [(6, 2)] * 5


def test_the_curve_is_written_and_drawn_without_the_model_if_that_cannot_be_trained() -> None:
    tables = written([names_last(seed) for seed in range(40)])
    result = run("evaluate", tables, "--paper", "--curve", "--plot", "scores.png", "-o", "scores.csv")
    assert (result.exit_code, "The model method is left out" in result.stderr) == (0, True)
    rows = [line.split(",") for line in Path("scores.csv").read_text().splitlines()]
    assert [row[3] for row in rows if row[0] in ("method", "simple")] == ["trained_on", "32", "16", "8"]
    assert Path("scores.png").read_bytes().startswith(b"\x89PNG")


def test_a_plot_without_matplotlib_says_what_to_install(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delitem(sys.modules, "suchlike.tabular.teaching.plot", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib.axes", None)
    result = run("evaluate", written(MADE), "--plot", "scores.png")
    assert (result.exit_code, 'pip install ".[plot]"' in result.stderr) == (1, True)


@pytest.mark.parametrize("cell", ["<td><a>b</a>", "<td><img>", "<td colspan=2>b", "<td rowspan=2>b", f"<td>{SHEET}"])
def test_the_paper_s_filter(cell: str) -> None:
    assert meets_paper(SHEET)
    assert not meets_paper(SHEET.replace("<td>red", cell))


def test_a_model_file_survives_a_round_trip() -> None:
    model = suchlike.train(MADE[:20])
    model.save("first.json")
    (loaded := suchlike.Model.load("first.json")).save("second.json")
    assert Path("first.json").read_bytes() == Path("second.json").read_bytes()
    assert suchlike.evaluate(MADE[:40], model=loaded) == suchlike.evaluate(MADE[:40], model=model)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "Upgrade suchlike"),
        ({"format": "suchlike wrapper"}, "is not a model"),
        ({"terms": "too few"}, "is damaged"),
        ({"networks": {}}, "is damaged"),
        ({"threshold": "low"}, "is damaged"),
    ],
)
def test_a_broken_or_newer_model_is_refused(change: dict[str, object], message: str) -> None:
    Path("bad.json").write_text(json.dumps(json.loads(SHIPPED.read_bytes()) | change))
    result = run("evaluate", written([LABELLED]), "--model", "bad.json")
    assert (result.exit_code, result.stderr.count("\n"), message in result.stderr) == (1, 1, True)


def test_the_shipped_model_learns_nothing_from_dragnet_or_dev_and_names_only_open_sites() -> None:
    def line(name: str, site: str = "shop.example", path: str = "page.html") -> dict[str, Any]:
        return LABELLED | {"id": name, "site": site, "source": {"path": path}}

    written([line("kept", "wikipedia.org"), line("skipped", "wikipedia.org")], "train-wikipedia.jsonl.gz")
    written([line("report", "edinet:E1")], "train-edinet.jsonl.gz")
    written([line("wrong"), line("agpl", path="dragnet_data/1.html")], "train-web.jsonl.gz")
    written([line("dev")], "dev.jsonl.gz")
    extra = written([line("wrong", "corrected.example"), line("agpl"), line("inside", path="agpl")])
    chosen = chosen_tables(Path(), Path(extra), with_dev=False, made=1)
    assert [(table["id"], table["site"], table["public"]) for table in chosen] == [
        ("kept", "wikipedia.org", True),
        ("report", "edinet:E1", False),
        ("wrong", "corrected.example", False),
        ("made-0", "made", True),
    ]
