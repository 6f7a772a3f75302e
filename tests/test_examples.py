from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np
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
        ("name\nCafé\n".encode("cp1252"), "UTF-8"),
        ("name\nCafe\n".encode("utf-16-le"), "UTF-8"),
        pytest.param("name\n" + "x\n" * 500_000, "over 1 MB", id="large"),
    ],
)
def test_a_file_is_refused_by_name_and_cause(tmp_path: Path, content: str | bytes, cause: str) -> None:
    with pytest.raises(ExampleError, match=f"example.csv.*{cause}"):
        read(tmp_path, content)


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
