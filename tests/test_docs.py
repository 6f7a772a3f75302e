import json
import re
import shlex
import shutil
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from click.testing import CliRunner

import suchlike
from examples.make_report import make_report
from suchlike.cli.commands import commands
from tests.command import EXAMPLE, REPORT, ROOT, run
from training.tables.made import make_table

PAGES = ["README.md", "CONTRIBUTING.md", *sorted(f"docs/{path.name}" for path in ROOT.glob("docs/*.md"))]
# These serve until stopped, or need a scan, a cluster, the network or the corpus. Other tests cover them.
ONLY_PARSED = re.compile(r"suchlike ui|scan\.tiff|--scheduler|https://|CORPUS")


def text_of(page: str) -> str:
    return (ROOT / page).read_text(encoding="utf-8")


def commands_of(page: str) -> list[str]:
    """In their order: those in shell blocks, and those in the text that name a file or a folder."""
    text = re.sub(r"^```(?!sh\n)\w+\n.*?^```", "", text_of(page), flags=re.DOTALL | re.MULTILINE)
    found = re.findall(r"^(suchlike \w+ .*)|`(?:uv run )?(suchlike \w+ [^`-][^`]*)`", text, re.MULTILINE)
    return [line or inline for line, inline in found if (line or inline).split()[1] in commands.commands]


def blocks(page: str, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


@pytest.fixture(autouse=True)
def clone(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    shutil.copytree(REPORT.parent, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def test_the_readme_shows_what_its_command_prints() -> None:
    command, *shown, _, summary = blocks("README.md", "console")[0].splitlines()
    result = run(*shlex.split(command.removeprefix("$ uv run suchlike ")), "--format", "table")
    assert (result.exit_code, result.stdout.splitlines()[: len(shown)], result.stderr.strip()) == (0, shown, summary)


def test_the_guide_to_tables_shows_what_its_command_prints() -> None:
    command, *shown = blocks("docs/tables.md", "console")[0].splitlines()
    result = run(*shlex.split(command)[2:], "--format", "table")
    assert (result.stdout + result.stderr).splitlines() == shown


def test_the_guide_shows_the_example_file() -> None:
    assert blocks("docs/extracting.md", "csv") == [EXAMPLE.read_text()]


@pytest.fixture
def readers_files(monkeypatch: pytest.MonkeyPatch) -> None:
    """What the docs suppose that the reader has."""
    for folder in (".", "pages"):
        shutil.copytree("examples", folder, dirs_exist_ok=True)
    Path("reports").mkdir()
    shutil.copy(REPORT, "reports")
    with zipfile.ZipFile("reports.zip", "w") as archive:
        archive.write("report.pdf")
    Path("wrong.csv").write_text("name,beds\nCounty total,211\n")
    for name in ("labelled.jsonl", "held-out.jsonl"):
        Path(name).write_text("".join(json.dumps(make_table(seed)) + "\n" for seed in range(60)))
    suchlike.learn(REPORT, like=EXAMPLE).save("wrapper.json")
    monkeypatch.setattr("suchlike.descent._FEWEST_STEPS", 5)  # training would take a minute


@pytest.mark.usefixtures("readers_files")
@pytest.mark.parametrize("page", [page for page in PAGES if commands_of(page)])
def test_commands_run_in_order(page: str) -> None:
    for command in commands_of(page):
        _, name, *arguments = shlex.split(command)
        if ONLY_PARSED.search(command):
            commands.commands[name].make_context(name, arguments)
        else:
            result = run(name, *arguments)
            assert result.exit_code == 0, f"{command}\n{result.stderr}"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_python_samples_run(page: str) -> None:
    for sample in blocks(page, "python"):
        exec(sample, {})


def test_the_sample_of_a_labelled_table_trains_a_model() -> None:
    Path("sample.jsonl").write_text(blocks("docs/training.md", "json")[0])
    assert run("train", "sample.jsonl", "-o", "model.json").exit_code == 0


@pytest.mark.parametrize("shell", re.findall(r"_SUCHLIKE_COMPLETE=(\w+)_source", text_of("docs/installing.md")))
def test_the_shell_completes_an_option(shell: str) -> None:
    typed = {"COMP_WORDS": "suchlike extract --wra", "COMP_CWORD": "--wra" if shell == "fish" else "2"}
    asked = typed | {"_SUCHLIKE_COMPLETE": f"{shell}_complete"}
    assert "--wrapper" in CliRunner().invoke(commands, prog_name="suchlike", env=asked).stdout


def anchors_of(path: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, "CHANGELOG.md"])
def test_links_and_named_programs_exist(page: str) -> None:
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists() and (not anchor or anchor in anchors_of(target)), f"{name}#{anchor}"
    assert [name for name in re.findall(r"python -m ([\w.]+)", text_of(page)) if not find_spec(name)] == []


def test_the_reference_covers_every_command_option_and_name() -> None:
    reference = text_of("docs/reference.md")
    options = [name for command in commands.commands.values() for each in command.params for name in each.opts]
    wanted = [f"suchlike {name}" for name in commands.commands]
    wanted += [f"`{name}" for name in suchlike.__all__ + [option for option in options if option.startswith("-")]]
    assert [each for each in wanted if each not in reference] == []


def test_the_sample_report_is_what_its_script_makes() -> None:
    make_report(Path("fresh.pdf"))
    fresh, kept = ([page.texts for page in suchlike.Document.read(path).pages] for path in ("fresh.pdf", REPORT))
    assert fresh == kept
