"""Two networks against sna's qaptest, and two groups against bctpy's nbs_bct, at equal samples."""

import time
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any

import bct
import numpy as np
from fields import TABLE, seconds_in_r, study
from sets import both_ways
from timing import CPU, SCRATCH, Row, best_time, command_time, print_table

import nullnet

THRESHOLD = 3.1


def tests_of_two(random: Any) -> Iterator[Row]:
    large = (random.random((1000, 1000)) < 0.02) & ~np.eye(1000, dtype=bool)
    for name, table in {"Coleman": study("coleman_fall"), "1,000 nodes": large}.items():
        theirs = 999 * seconds_in_r("relabel, graph-correlation", table)
        np.savetxt(SCRATCH / "second.csv", table.T, "%d", ",")
        yield from both_ways(
            name, theirs, "sna", TABLE, against=SCRATCH / "second.csv", metrics="graph-correlation"
        )


def by_bctpy(first: Any, second: Any, samples: int) -> tuple[float, list[int]]:
    """Its time, and the edges of each component."""
    start = time.perf_counter()
    with redirect_stdout(None):
        _, labels, _ = bct.nbs_bct(first.T, second.T, THRESHOLD, samples, seed=1)
    return time.perf_counter() - start, sorted(
        np.unique(labels[labels > 0], return_counts=True)[1] // 2
    )


def tests_of_groups(random: Any, nodes: int, subjects: int) -> Iterator[Row]:
    stack = random.normal(5, 1, (subjects, nodes, nodes)).round(4)
    stack[: subjects // 2, :10, :10] += 1
    stack = np.triu(stack, 1) + np.triu(stack, 1).transpose(0, 2, 1)
    first, second = np.split(stack, 2)
    (once, sizes), (thrice, _) = by_bctpy(first, second, 1), by_bctpy(first, second, 3)
    theirs = once + 998 * (thrice - once) / 2
    paths = [SCRATCH / f"subject{i}.csv" for i in range(subjects)]
    for path, matrix in zip(paths, stack, strict=True):
        np.savetxt(path, matrix, "%g", ",")
    groups = SCRATCH / "groups.csv"
    groups.write_text(
        "file,group\n"
        + "".join(f"{path.name},{2 * i // subjects}\n" for i, path in enumerate(paths))
    )

    def in_python() -> Any:
        return nullnet.contrast(first, second, t=THRESHOLD, threads=1, cpu=CPU)

    assert sorted(row.observed for row in in_python().values()) == sizes
    case = f"nbs, {nodes} nodes, {subjects} subjects"
    yield Row(
        f"{case}, command",
        command_time("contrast", *paths, "--groups", groups, "--t", THRESHOLD, "--threads", 1),
        theirs,
        "bctpy",
    )
    yield Row(f"{case}, Python", best_time(in_python), theirs, "bctpy")


def run() -> None:
    random = np.random.default_rng(1)
    print_table("Two networks", [*tests_of_two(random)])
    print_table(
        "Two groups", [*tests_of_groups(random, 90, 30), *tests_of_groups(random, 400, 100)]
    )
