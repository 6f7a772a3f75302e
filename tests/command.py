"""Running the command, in this process for speed or in its own where that matters."""

import sys
from pathlib import Path

from click.testing import CliRunner, Result

from suchlike.cli.commands import commands

ROOT = Path(__file__).parents[1]
REPORT, EXAMPLE = ROOT / "examples" / "report.pdf", ROOT / "examples" / "example.csv"
FIELDS = ["--field", "name=Gold Crest", "--field", "beds=35"]
PROCESS = [sys.executable, "-m", "suchlike"]


def run(*arguments: str | Path) -> Result:
    return CliRunner().invoke(commands, list(map(str, arguments)), prog_name="suchlike", catch_exceptions=False)
