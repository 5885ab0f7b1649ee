"""Running the installed commands, and finding the data that some tests need."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
BIN = Path(sys.executable).parent
COMMANDS = sorted(path.name for path in (ROOT / "bin").iterdir())


def environment(**more):
    return os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"} | more


def execute(*arguments, stdin="", cwd=None, **env):
    return subprocess.run(
        list(map(str, arguments)),
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        cwd=cwd,
        env=environment(**env),
        timeout=240,
    )


def run(*arguments, **options):
    """The output of a command that must succeed, without its last newline."""
    result = execute(*arguments, **options)
    assert result.returncode == 0, result.stderr.decode()
    return result.stdout.decode().removesuffix("\n")


def refusal(*arguments, **options):
    """The message of a command that must fail in one line."""
    result = execute(*arguments, **options)
    message = result.stderr.decode()
    assert result.returncode > 0
    assert message.count("\n") == 1, message
    return message


def start(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A test run in the background would pass on its indifference to Ctrl-C.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(list(map(str, arguments)), env=environment(), **pipes | options)


def convert(command, cases):
    """Run a table of inputs through a filter at once, and give the table of outputs."""
    outputs = run(*command.split(), stdin="\n".join(cases) + "\n").split("\n")
    return dict(zip(cases, outputs, strict=True))


def write(path, *lines):
    path.write_bytes("".join(line + "\n" for line in lines).encode())
    return path


def lines_of(path):
    return path.read_bytes().decode().split("\n")[:-1]


def real_data(name):
    path = Path(os.environ.get("IUTOOLS_DATA", "/nonexistent")) / name
    if not path.exists():
        pytest.skip(f"needs {name} in $IUTOOLS_DATA")
    return path
