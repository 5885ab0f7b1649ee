"""Timing whole commands, and printing them beside their peers."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

WORK = Path("work/bench").resolve()
PEERS = Path(os.environ.get("PEERS", ".venv-peers")).resolve()
DATA = Path(os.environ.get("IUTOOLS_DATA", ""))


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest process."""


# A child's peak memory begins at its parent's, so a small process starts and measures the command.
_MEASURE = """import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(status, time.perf_counter() - start, usage.ru_maxrss / 1024)"""


def shell(command: str) -> Timing:
    arguments = [sys.executable, "-c", _MEASURE, "bash", "-eo", "pipefail", "-c", command]
    with (WORK / "log").open("ab") as log:
        status, *timing = map(
            float, subprocess.check_output(arguments, cwd=WORK, stderr=log).split()
        )
    if status:
        sys.exit(f"failed: {command}\nsee {WORK / 'log'}")
    return Timing(*timing)


def best(*commands: str, runs: int = 3) -> Timing:
    """The fastest run of any of these ways to do one job."""
    return min(shell(command) for command in commands for _ in range(runs))


def row(job: str, ours: Timing, peer: str = "", theirs: Timing | None = None) -> None:
    against = (
        f"{peer} | {theirs.seconds:.2f} s | {theirs.seconds / ours.seconds:.1f}"
        if theirs
        else " | |"
    )
    print(f"| {job} | {ours.seconds:.2f} s | {ours.megabytes:.0f} MB | {against} |", flush=True)


def rate_row(job: str, ours: float, megabytes: float, peer: str, theirs: float) -> None:
    cells = (
        job,
        f"{ours:,.0f}",
        f"{megabytes:.0f} MB",
        peer,
        f"{theirs:,.1f}",
        f"{ours / theirs:.1f}",
    )
    print(f"| {' | '.join(cells)} |", flush=True)
