"""The equations of Kitayama, Shimada and Endo, on examples small enough to work out on paper."""

import json
from pathlib import Path

import pytest

import suchlike
from suchlike.attributes.words import cell_weight, weigh, words_of
from tests.command import run


def html(*rows: str) -> str:
    return "<table>" + "".join("<tr><td>" + row.replace("|", "<td>") for row in rows) + "</table>"


LABELLED = [
    {"html": html("Net weight|2 kg", "Price|low"), "kind": "data", "attribute_rows": [], "attribute_cols": [0]},
    {"html": html("Price|Colour", "low price|red"), "kind": "data", "attribute_rows": [0], "attribute_cols": []},
    {"html": html("Net shop|Price list"), "kind": "layout"},
]
# Of its 15 words, 5 stand in attributes: net, weight, price, price, colour.
WEIGHTS = {"net": 1 / 2, "weight": 1 / 1, "price": 2 / 4, "colour": 1 / 1}

# Cell weights:  (1/2 + 1) / 2 = 3/4   0
#                1/2                   (0 + 1/2) / 2 = 1/4
#                1                     0
SHEET = html("Net weight|5 kg", "Price|half price", "Colour|blue").encode()


@pytest.fixture(scope="module")
def model() -> suchlike.Model:
    return suchlike.train(LABELLED)


def test_equation_1_a_word_weighs_the_share_of_its_uses_in_attributes(model: suchlike.Model) -> None:
    assert model.weights == WEIGHTS


def test_equation_1_counts_every_use_within_a_cell() -> None:
    assert weigh([(["a", "a", "b"], True), (["a", "c"], False)])[0] == {"a": 2 / 3, "b": 1 / 1}


@pytest.mark.parametrize(
    ("text", "weight"),
    [("Net weight:", (1 / 2 + 1) / 2), ("weight in kg", (1 + 0 + 0) / 3), ("unheard of", 0), ("", 0)],
)
def test_equation_2_a_cell_weighs_the_mean_of_its_words(text: str, weight: float) -> None:
    assert cell_weight(words_of(text), WEIGHTS) == weight


def test_equations_3_to_5_the_attribute_line_is_the_one_whose_loss_lightens_the_table_most(
    model: suchlike.Model,
) -> None:
    whole = (3 / 4 + 0 + 1 / 2 + 1 / 4 + 1 + 0) / 6  # (3)
    without_row = [(1 / 2 + 1 / 4 + 1 + 0) / 4, (3 / 4 + 0 + 1 + 0) / 4, (3 / 4 + 0 + 1 / 2 + 1 / 4) / 4]  # (4)
    without_col = [(0 + 1 / 4 + 0) / 3, (3 / 4 + 1 / 2 + 1) / 3]
    [table] = suchlike.tables(SHEET, model=model, method="influence", threshold=0.07)
    assert [cell.likelihood for cell in table.cells] == [3 / 4, 0, 1 / 2, 1 / 4, 1, 0]
    assert table.score == round(whole - min(without_row + without_col), 4) == 0.3333  # (5): 5/12 - 1/12
    assert (table.attribute_rows, table.attribute_cols) == ([], [0])


def test_equations_3_and_4_count_empty_cells(model: suchlike.Model) -> None:
    [table] = suchlike.tables(html("Colour|Weight|", "red|2|3").encode(), model=model, method="influence", threshold=0)
    assert (table.score, table.attribute_rows) == (round((1 + 1) / 6 - 0 / 3, 4), [0])


def test_equation_6_the_threshold_is_the_share_of_words_in_attributes(model: suchlike.Model) -> None:
    assert model.threshold == 5 / 15
    above, below = html("Colour|red", "Weight|2"), html("Price|low", "Net|2")  # 1/2 - 0, and 1/4 - 0
    found = suchlike.tables((above + below).encode(), model=model, method="influence", all=True)
    assert [(table.score, table.kind) for table in found] == [(1 / 2, "data"), (1 / 4, "layout")]


def test_equation_7_the_simple_method_takes_the_heaviest_line(model: suchlike.Model) -> None:
    rows, cols = [(3 / 4 + 0) / 2, (1 / 2 + 1 / 4) / 2, (1 + 0) / 2], [(3 / 4 + 1 / 2 + 1) / 3, (0 + 1 / 4 + 0) / 3]
    [table] = suchlike.tables(SHEET, model=model, method="simple")
    assert (table.score, table.attribute_rows, table.attribute_cols) == (max(rows + cols), [], [0])


def test_only_the_simple_method_takes_an_evenly_weighted_table_for_data(model: suchlike.Model) -> None:
    page = html("Price|Net", "Net|Price").encode()
    found = [suchlike.tables(page, model=model, method=method, all=True)[0] for method in ("influence", "simple")]
    assert [(table.score, table.kind) for table in found] == [(1 / 2 - 1 / 2, "layout"), (1 / 2, "data")]


@pytest.mark.parametrize(
    ("method", "threshold", "kind"),
    [
        ("influence", "0.33", "data"),
        ("influence", "0.34", "layout"),
        ("simple", "0.74", "data"),
        ("simple", "0.75", "layout"),
    ],
)
def test_a_score_must_exceed_the_given_threshold(
    model: suchlike.Model, tmp_path: Path, method: str, threshold: str, kind: str
) -> None:
    model.save(saved := tmp_path / "model.json")
    (page := tmp_path / "page.html").write_bytes(SHEET)
    options = ["--model", saved, "--method", method, "--threshold", threshold]
    assert json.loads(run("tables", page, "--all", "--format", "jsonl", *options).stdout)["kind"] == kind


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("本体の重量", ["本体", "の", "重量"]),
        ("ＣＰＵの種類：", ["cpu", "の", "種類"]),
        ("ｻｲｽﾞ 20cm", ["サイズ", "20cm"]),
    ],
)
def test_japanese_is_divided_into_words(text: str, words: list[str]) -> None:
    assert words_of(text) == words


def test_japanese_words_carry_their_weights_to_other_phrases() -> None:
    table = {"html": html("本体の重量|2", "価格|本体の色"), "kind": "data", "attribute_rows": [], "attribute_cols": [0]}
    model = suchlike.train([table])
    assert model.weights == {"本体": 1 / 2, "の": 1 / 2, "重量": 1, "価格": 1}
    [found] = suchlike.tables(html("本体の価格|9", "重量|3").encode(), model=model, method="simple")
    assert found.score == round(((1 / 2 + 1 / 2 + 1) / 3 + 1) / 2, 4)
