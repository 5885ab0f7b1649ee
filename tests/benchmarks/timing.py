"""Timing whole commands, and printing them beside their peers."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

WORK = Path("work/bench").resolve()
PEERS = Path(os.environ.get("PEERS", ".venv-peers")).resolve()
DATA = Path(os.environ.get("IUTOOLS_DATA", ""))


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest process."""


def shell(command: str) -> Timing:
    start = time.perf_counter()
    with (WORK / "log").open("ab") as log:
        arguments = ["bash", "-eo", "pipefail", "-c", command]
        process = subprocess.Popen(arguments, cwd=WORK, stdout=subprocess.DEVNULL, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}\nsee {WORK / 'log'}")
    return Timing(time.perf_counter() - start, usage.ru_maxrss / 1024)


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
