"""Timing nullnet and its rivals, and printing the ratios."""

import json
import math
import os
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = ROOT / "build" / "nullnet"
SCRATCH = ROOT / "build" / "bench-files"
NETWORKS = Path(os.environ.get("NULLNET_DATA", ROOT.parent / "shared" / "data")) / "networks"
CPU = os.environ.get("NULLNET_BENCH_CPU")  # as for --cpu
KERNELS = ["--cpu", CPU] if CPU else []

# igraph loads matplotlib if it finds it, which a user need not have.
IMPORT_IGRAPH = "import sys; sys.modules['matplotlib'] = None; import igraph"

Task = Callable[[], object]


def best_time(task: Task, budget: float = 1.0) -> float:
    """The least of up to 50 timings, repeated until `budget` seconds are spent."""
    timings: list[float] = []
    while not timings or (sum(timings) < budget and len(timings) < 50):
        start = time.perf_counter()
        task()
        timings.append(time.perf_counter() - start)
    return min(timings)


def fastest(rivals: Mapping[str, Task]) -> tuple[float, str]:
    return min((best_time(task, 0.5), name) for name, task in rivals.items())


def conda_program(name: str) -> str:
    """A rival that only conda-forge has; micromamba installs them on first use."""
    prefix = ROOT / "build" / "bench-conda"
    if not prefix.exists():
        create = ["micromamba", "create", "-yqp", str(prefix), "-c", "conda-forge"]
        rivals = ["graph-tool-base", "r-vegan", "r-bipartite", "r-sna", "r-backbone"]
        subprocess.run([*create, *rivals], check=True)
    return str(prefix / "bin" / name)


def command_of(verb: object, *arguments: object) -> list[str]:
    return list(map(str, [PROGRAM, verb, *KERNELS, *arguments, "--quiet"]))


def command_time(*arguments: object, budget: float = 2.0) -> float:
    """Wall time of a whole nullnet command, start-up included."""
    command = command_of(*arguments)
    return best_time(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True), budget)


def time_and_worth(*test: object) -> tuple[float, float]:
    """Of a whole test: its wall time, and the effective samples of the row that has fewest."""
    command, printed = command_of(*test, "--json"), []
    seconds = best_time(lambda: printed.append(subprocess.check_output(command)))
    return seconds, min(row["effective_samples"] for row in json.loads(printed[0])["results"])


def peak_megabytes(*command: object) -> float:
    """Measured by GNU time, since a child of this process would inherit its peak."""
    timed = ["/usr/bin/time", "--format", "%M", *map(str, command)]
    done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(done.stderr.split()[-1]) / 1024


@dataclass(frozen=True)
class Row:
    case: str
    ours: float
    theirs: float
    rival: str


def print_table(title: str, rows: Sequence[Row], unit: str = "s") -> None:
    print(f"\n### {title}\n\n| Case | nullnet ({unit}) | Rival ({unit}) | Ratio | Rival |")
    print("|---|--:|--:|--:|---|")
    for row in rows:
        ratio = row.theirs / row.ours
        print(f"| {row.case} | {row.ours:.4g} | {row.theirs:.4g} | {ratio:.1f} | {row.rival} |")
    mean = math.exp(sum(math.log(row.theirs / row.ours) for row in rows) / len(rows))
    print(f"| Geometric mean | | | {mean:.1f} | |", flush=True)
