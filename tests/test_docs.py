import re
import shlex
import shutil
from pathlib import Path

import pytest

import suchlike
from examples.make_report import make_report
from suchlike.cli.commands import commands
from tests.command import EXAMPLE, REPORT, ROOT, run


def blocks(page: str, language: str) -> list[str]:
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.fixture(autouse=True)
def clone(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    shutil.copytree(REPORT.parent, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def test_the_readme_shows_what_its_command_prints() -> None:
    command, *shown, _, summary = blocks("README.md", "console")[0].splitlines()
    result = run(*shlex.split(command.removeprefix("$ uv run suchlike ")), "--format", "table")
    assert (result.exit_code, result.stdout.splitlines()[: len(shown)], result.stderr.strip()) == (0, shown, summary)


def test_the_guide_s_commands_run_in_order() -> None:
    for command in "".join(blocks("docs/extracting.md", "sh")).splitlines():
        assert run(*shlex.split(command)[1:]).exit_code == 0, command
    assert len(Path("all.csv").read_bytes().splitlines()) == 16
    assert blocks("docs/extracting.md", "csv") == [EXAMPLE.read_text()]


def test_the_guide_to_tables_shows_what_its_commands_do() -> None:
    command, *shown = blocks("docs/tables.md", "console")[0].splitlines()
    result = run(*shlex.split(command)[2:], "--format", "table")
    assert (result.stdout + result.stderr).splitlines() == shown
    for command in "".join(blocks("docs/tables.md", "sh")).splitlines():
        assert run(*shlex.split(command)[1:]).exit_code == 0, command
    assert sorted(path.name for path in Path("tables").iterdir()) == ["page-1.csv", "page-2.csv", "report-0.csv"]


def test_the_guide_to_converting_runs() -> None:
    for command in "".join(blocks("docs/converting.md", "sh")).splitlines():
        assert run(*shlex.split(command)[1:]).exit_code == 0, command
    assert Path("converted/report.md").is_file()


@pytest.mark.parametrize("page", ["README.md", "docs/batches.md", "docs/converting.md", "docs/extracting.md", "docs/tables.md"])
def test_python_samples_run(page: str) -> None:
    [sample] = blocks(page, "python")
    exec(sample, {})


def test_the_reference_covers_every_command_option_and_name() -> None:
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    options = [name for command in commands.commands.values() for each in command.params for name in each.opts]
    wanted = [f"suchlike {name}" for name in commands.commands]
    wanted += [f"`{name}" for name in suchlike.__all__ + [option for option in options if option.startswith("-")]]
    assert [each for each in wanted if each not in reference] == []


def test_the_sample_report_is_what_its_script_makes() -> None:
    make_report(Path("fresh.pdf"))
    fresh, kept = ([page.texts for page in suchlike.Document.read(path).pages] for path in ("fresh.pdf", REPORT))
    assert fresh == kept
