import ast
import re
from collections.abc import Iterator
from pathlib import Path

from tests.command import ROOT

PACKAGE = ROOT / "src" / "suchlike"
FOLDERS = re.findall(
    r"^\| `(\w+)/` \|.*\| `(\S+)` \|$", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"), re.MULTILINE
)
RANKS = {name: rank for rank, (name, _) in enumerate(FOLDERS, start=1)}  # the shared modules rank 0
ENTRANCES = {PACKAGE / "__init__.py", PACKAGE / "__main__.py"}


def imported(path: Path) -> Iterator[str]:
    """Every import counts, also inside a function or for types alone."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_architecture_lists_every_folder() -> None:
    assert set(RANKS) == {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    assert [start for name, start in FOLDERS if not (PACKAGE / name / start).is_file()] == []


def test_folders_import_one_way() -> None:
    backwards = [
        f"{path.relative_to(PACKAGE)} imports {name}"
        for path in sorted(set(PACKAGE.rglob("*.py")) - ENTRANCES)
        for name in imported(path)
        if name.startswith("suchlike.")
        and RANKS.get(name.split(".")[1], 0) > RANKS.get(path.relative_to(PACKAGE).parts[0], 0)
    ]
    assert backwards == []
