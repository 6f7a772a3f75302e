from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np
import openpyxl
import pandas
import pytest

from suchlike import ExampleError
from suchlike.records.examples import read_examples

CLEAN = (["name", "fee"], [{"name": "Café, North", "fee": "1,50"}])


def read(folder: Path, content: str | bytes) -> object:
    (path := folder / "example.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    return read_examples(path)


@pytest.mark.parametrize(
    "content",
    [
        'name,fee\n"Café, North","1,50"',
        '\ufeffname,fee\r\n"Café, North","1,50"\r\n',
        'name,fee\r"Café, North","1,50"\r',
        "name;fee\nCafé, North;1,50\n",
        "name\tfee\nCafé, North\t1,50\n",
        "sep=;\r\nname;fee\r\nCafé, North;1,50\r\n",
        '\n,name,fee,,\n,,,,\n,"Café, North","1,50",,\n\n',
        'Homes in March,\n\nname,fee\n"Café, North","1,50"\n',
        "Homes, March\nname;fee\nCafé, North;1,50\n",
        ' name , fee \n "Café, North" , "1,50" \n',
        'name,fee\n"Café,\nNorth","1,50"\n',
        '```csv\nname,fee\n"Café,\xa0North","1,50"\n```\n',
        'name,fee,_source,_doubts\n"Café, North","1,50",report.pdf,\n',
        "name;fee\r\nCafé, North;1,50\r\n".encode("cp1252"),
        "name\tfee\r\nCafé, North\t1,50\r\n".encode("utf-16"),
        "Home;;Money;\nname;fee;_source;_page\nCafé, North;1,50;a.pdf;1\n",
        ',name,fee\n0,"Café, North","1,50"\n',
        "| name | fee |\n|---|--:|\n| Café, North | 1,50 |\n",
        '{"name": "Café, North", "fee": "1,50", "_page": 1, "_boxes": {"fee": []}}\n{}\n',
        '\ufeff[\r\n {"name": "Caf\\u00e9, North", "fee": "1,50"}\r\n]',
        '```json\n{"records": [{"name": "Café, North", "fee": "1,50"}]}\n```',
    ],
)
def test_files_as_people_save_them_read_like_a_clean_one(tmp_path: Path, content: str) -> None:
    assert read(tmp_path, content) == CLEAN


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("name\nA; B\n", [{"name": "A; B"}]),
        ('name\n"A, B"\n', [{"name": "A, B"}]),
        ("a,b\nNaN,None\n", [{"a": "NaN", "b": "None"}]),
        ('{"a": 1.50, "b": null}', [{"a": "1.50"}]),
        ("[a],b\nx,y\n", [{"[a]": "x", "b": "y"}]),
        ("a,b\n007\n,x\n", [{"a": "007"}, {"b": "x"}]),
        ("a,b\n'=1+2,'tis\n", [{"a": "=1+2", "b": "'tis"}]),
    ],
)
def test_cells_stay_as_typed(tmp_path: Path, content: str, expected: list[dict[str, str]]) -> None:
    (path := tmp_path / "example.csv").write_text(content)
    assert read_examples(str(path))[1] == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("name,beds\n", "only a header"),
        ("name,name\na,b\n", "'name' is named 2 times"),
        ("name,,beds\na,b,c\n", "Field 2 has no name"),
        ("_id,name\n1,a\n", "'_id' starts with _"),
        ("name,beds\nGold, Crest,35\n", "line 2 has more cells"),
        ('name,beds\n"Gold Crest,35\n', "not sound CSV"),
        ("name;fee, net\nA;1,5\n", "sep=;"),
        ('{"a": "x",}', "not sound JSON"),
        ('{"a": "x", "a": "y"}', "2 times"),
        ('[["a"], ["x"]]', "an object for each example"),
        ('{"a": {"b": 1}}', "not object"),
        ('{"format": "suchlike wrapper"}', "--wrapper"),
        (b"PK\3\4", "not a sound xlsx"),
        ("name\nCafe\n".encode("utf-16-le"), "UTF-8"),
        pytest.param("name\n" + "x\n" * 500_000, "over 1 MB", id="large"),
    ],
)
def test_a_file_is_refused_by_name_and_cause(tmp_path: Path, content: str | bytes, cause: str) -> None:
    with pytest.raises(ExampleError, match=f"example.csv.*{cause}"):
        read(tmp_path, content)


def saved_book(folder: Path, *sheets: list[list[object]]) -> Path:
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path := folder / "example.xlsx")
    return path


def test_a_workbook_gives_the_table_of_its_one_sheet_with_any(tmp_path: Path) -> None:
    rows = [["Homes"], [], [None, "day", "sum", "share", "fee"], [None, date(2024, 5, 2), 0.1 + 0.2, 0.125, 40]]
    book = openpyxl.load_workbook(path := saved_book(tmp_path, [["Notes"], ["Typed in May"]], rows))
    book.worksheets[2]["D4"].number_format, book.worksheets[2]["E4"].number_format = "0%", "[$€-407] 0"
    book.save(path)
    assert read_examples(path)[1] == [{"day": "2024-05-02", "sum": "0.3", "share": "12.5%", "fee": "€40"}]


@pytest.mark.parametrize(
    ("sheets", "cause"),
    [([], "is empty"), ([[["a", "b"], [1, 2]]] * 2, "'Sheet1' and 'Sheet2'"), ([[["a"], ["=1+1"]]], "formula in A2")],
)
def test_a_workbook_is_refused_by_cause(tmp_path: Path, sheets: Any, cause: str) -> None:
    with pytest.raises(ExampleError, match=cause):
        read_examples(saved_book(tmp_path, *sheets))


def test_numbers_become_text_and_missing_values_are_left_out() -> None:
    filled = {"a": 0, "b": 2.5, "c": np.int64(7), "d": Decimal("1.50")}
    missing = {"e": None, "f": float("nan"), "g": pandas.NA, "h": " "}
    fields, examples = read_examples({**filled, **missing, "_boxes": {"a": []}})
    assert (fields, examples) == (list("abcdefgh"), [{"a": "0", "b": "2.5", "c": "7", "d": "1.50"}])


def test_several_examples_pool_their_fields() -> None:
    examples: list[dict[str, str]] = [{"a": "x"}, {}, {"b": "y"}]
    assert read_examples(iter(examples)) == (["a", "b"], [{"a": "x"}, {"b": "y"}])


@pytest.mark.parametrize(
    ("like", "cause"),
    [
        ([], "no values"),
        ({"name": ""}, "no values"),
        ({"": "x"}, "no name"),
        ({"a": "x", " a": "y"}, "2 times"),
        ({"a": ["x"]}, "not list"),
        ({"a": "\udcff"}, "not text"),
        ({"a": "x" * 20_001}, "limit is 20,000"),
        ({f"f{number}": "x" for number in range(201)}, "limit is 200"),
        (["Gold Crest", "35"], "maps fields to text"),
        (None, "maps fields to text"),
    ],
)
def test_a_malformed_example_is_refused(like: Any, cause: str) -> None:
    with pytest.raises(ExampleError, match=cause):
        read_examples(like)
