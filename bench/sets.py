"""Tests of sets against a plain SciPy loop, and of pairs against R's backbone, at equal samples.

A rival's time is that of one sample, for as many as nullnet draws. It is not charged for reading.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from cases import as_word
from fields import STUDIES, TABLE, seconds_in_r
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra
from timing import (
    CPU,
    NETWORKS,
    PROGRAM,
    SCRATCH,
    Row,
    best_time,
    command_time,
    peak_megabytes,
    print_table,
)

import nullnet

INTERACTOME = STUDIES / "interactome.sif.gz"
Sets = dict[str, list[str]]


class Loop:
    """What a user of SciPy would write."""

    def __init__(self) -> None:
        graph = nullnet.read(INTERACTOME)
        self.place = {name: i for i, name in enumerate(graph.nodes)}
        ends = np.concatenate([graph.edges, graph.edges[:, ::-1]]).T.astype(np.int32)
        self.matrix = csr_array((np.ones(ends.shape[1]), tuple(ends)))
        degrees = np.diff(self.matrix.indptr)
        self.bin = np.unique(
            np.searchsorted(np.sort(degrees), degrees) // 100, return_inverse=True
        )[1]
        self.bins = [np.flatnonzero(self.bin == own) for own in range(self.bin.max() + 1)]
        self.random = np.random.default_rng(1)

    def sets_in(self, name: str, least: int) -> Sets:
        rows = (line.split("\t") for line in (STUDIES / name).read_text().splitlines())
        sets = {row[0]: [node for node in row[2:] if node in self.place] for row in rows}
        return {name: nodes for name, nodes in sets.items() if len(nodes) >= least}

    def redrawn(self, sets: Sets) -> Iterator[Any]:
        for members in sets.values():
            own = self.bin[[self.place[node] for node in members]]
            bins, counts = np.unique(own, return_counts=True)
            yield np.concatenate(
                [
                    self.random.choice(self.bins[b], k, False)
                    for b, k in zip(bins, counts, strict=True)
                ]
            )

    def components(self, sets: Sets) -> list[int]:
        return [
            np.bincount(connected_components(self.matrix[own][:, own])[1]).max()
            for own in self.redrawn(sets)
        ]

    def proximities(self, drugs: Sets, diseases: Sets) -> list[float]:
        targets = [*self.redrawn(drugs)]
        nearest = np.array(
            [
                dijkstra(self.matrix, indices=own, unweighted=True, min_only=True)
                for own in self.redrawn(diseases)
            ]
        )
        return [nearest[:, own].mean(axis=1) for own in targets]


def as_file(name: str, sets: Sets) -> Path:
    path = SCRATCH / f"{name}.gmt"
    path.write_text("".join("\t".join([name, "-", *own]) + "\n" for name, own in sets.items()))
    return path


def both_ways(case: str, theirs: float, rival: str, path: Path, **options: Any) -> Iterator[Row]:
    options |= {"threads": 1, "seed": 1}
    words = [as_word(key.replace("_", "-"), value) for key, value in options.items()]
    yield Row(f"{case}, command", command_time("test", path, *words, budget=0.5), theirs, rival)
    yield Row(
        f"{case}, Python",
        best_time(lambda: nullnet.test(path, cpu=CPU, **options), 0.5),
        theirs,
        rival,
    )


def tests_of_sets() -> Iterator[Row]:
    loop = Loop()
    diseases, drugs = loop.sets_in("disease_genes.gmt", 20), loop.sets_in("drug_targets.gmt", 1)
    some = dict([*diseases.items()][::3][:78])
    theirs = 9999 * best_time(lambda: loop.components(diseases))
    yield from both_ways(
        f"set-component of {len(diseases)} diseases, 9,999 samples",
        theirs,
        "SciPy",
        INTERACTOME,
        sets=as_file("diseases", diseases),
        metrics="set-component",
        samples=9999,
    )
    theirs = 999 * best_time(lambda: loop.proximities(drugs, some))
    yield from both_ways(
        f"proximity of {len(drugs)} drugs to {len(some)} diseases",
        theirs,
        "SciPy",
        INTERACTOME,
        sets=as_file("drugs", drugs),
        to_sets=as_file("some", some),
    )


def tests_of_pairs() -> Iterator[Row]:
    random = np.random.default_rng(1)
    tables = {
        "M_PL_001": np.genfromtxt(NETWORKS / "M_PL_001.csv", delimiter=",")[1:, 1:],
        "dense": random.random((300, 1000)) < 0.3,
        "sparse": random.random((2001, 300)) < 0.02,
    }
    for name, table in tables.items():
        theirs = 999 * seconds_in_r("degree, shared", table > 0)
        case = "pairs of {}, {} by {}".format(name, *table.shape)
        yield from both_ways(case, theirs, "backbone", TABLE, per_pair=True, format="matrix")


def run() -> None:
    print_table("Sets", [*tests_of_sets()])
    print_table("Pairs", [*tests_of_pairs()])
    peak = peak_megabytes(PROGRAM, "test", TABLE, "--per-pair", "--format", "matrix")
    print(f"\nThe last peaks at {peak:.0f} MB.")
