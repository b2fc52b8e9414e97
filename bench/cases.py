"""One job through the command line and through Python, against its fastest rival; one thread.

Both sides start from the same file. Beside the command, a rival is charged for starting Python and
importing igraph; beside Python, neither side is. Where no rival does the same job, the baseline is
named in brackets.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

import igraph
from timing import CPU, IMPORT_IGRAPH, SCRATCH, Row, Task, best_time, command_time, print_table
from whole_test import readers

import nullnet

BUDGET = 0.15  # seconds of repeats for each timing
ONLY = os.environ.get("NULLNET_BENCH_ONLY", "")  # a word that each case must hold

Rivals = dict[str, Task]


@cache
def start_up() -> float:
    return best_time(partial(subprocess.check_call, [sys.executable, "-c", IMPORT_IGRAPH]))


def as_word(key: str, value: object) -> str:
    name = "--" + ("metric" if key == "metrics" else key)
    return name if value is True else f"{name}={value}"


def graphs_in(result: Any) -> float:
    """What a rival must draw: the samples' worth, for each partition of a fitted null."""
    partitions = re.search(r"each of (\d+) partitions", str(result))
    worth = min(row.effective_samples for row in result.values())
    return float(worth * (int(partitions[1]) if partitions else 1))


@dataclass
class Case:
    shape: str
    graph: Any
    reading_options: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.path = SCRATCH / "case.txt"
        self.graph.delete_vertices(self.graph.vs.select(_degree=0))
        if self.graph.is_weighted():
            self.graph.write_ncol(str(self.path), names=None)
            tasks: Rivals = {"igraph": partial(igraph.Graph.Read_Ncol, str(self.path))}
        else:
            self.graph.write_edgelist(str(self.path))
            tasks = readers(self.path)
        self.reading = min(best_time(task, BUDGET) for task in tasks.values())

    def rows(self, job: str, rivals: Rivals, function: str, **options: Any) -> Iterator[Row]:
        name = f"{job}, {self.shape}, {self.graph.ecount():,} edges"
        if ONLY not in name:
            return
        options |= self.reading_options | {"threads": 1, "seed": 1}
        call = partial(getattr(nullnet, function), self.path, cpu=CPU, **options)
        repeats = graphs_in(call()) if function == "test" else 1
        seconds, rival = min((best_time(task, BUDGET), name) for name, task in rivals.items())
        theirs = self.reading + repeats * seconds
        words = [*function.split("_"), self.path, *(as_word(*item) for item in options.items())]
        ours = command_time(*words, budget=BUDGET)
        yield Row(f"{name}, command", ours, theirs + start_up(), rival)
        yield Row(f"{name}, Python", best_time(call, BUDGET), theirs, rival)

    def metric_rows(self, metrics: dict[str, Rivals]) -> Iterator[Row]:
        for metric, rivals in metrics.items():
            yield from self.rows(metric, rivals, "measure", metrics=metric, sources="all")

    def null_rows(self, null: str, rivals: Rivals, **options: Any) -> Iterator[Row]:
        """With a metric that costs little, and shows how alike the samples are."""
        job = " ".join(["null", null, options.get("sampler", "")]).strip()
        return self.rows(job, rivals, "test", null=null, **({"metrics": "assortativity"} | options))


def print_sorted(title: str, rows: list[Row]) -> None:
    if rows:
        print_table(title, sorted(rows, key=lambda row: row.theirs / row.ours))
