"""Running the `ovon` command."""

import subprocess
import sys

from click.testing import CliRunner

from ovon.cli import main


def run(*arguments, input=None):
    return CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)


def run_apart(*arguments, input=""):
    """In a process of its own, for commands that import the user's files."""
    command = [sys.executable, "-m", "ovon", *arguments]
    return subprocess.run(command, input=input, text=True, capture_output=True, timeout=60)
