"""Tests and metrics of counted, weighted and spatial networks, against their fields' packages.

A rival's time is that of one sample, drawn and measured, for as many as nullnet's are worth. It is
not charged for starting, or for reading.
"""

import signal
import subprocess
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

import bct
import igraph
import numpy as np
from cases import ONLY, print_sorted
from netneurotools import networks
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import cdist
from timing import (
    CPU,
    NETWORKS,
    PROGRAM,
    SCRATCH,
    Row,
    Task,
    best_time,
    conda_program,
    peak_megabytes,
    time_and_worth,
)

import nullnet

STUDIES = NETWORKS.parent / "studies"
NULLS = "margins margins-fill rows columns dyads wiring-strength space shift"
METRICS = (
    "h2 barber-modularity balance local-efficiency weighted-nodf weighted-transitivity "
    "weighted-efficiency weighted-local-efficiency weighted-small-world weighted-rich-club "
    "weighted-modularity"
)
PATIENCE = 30  # seconds
TABLE, PLACES = SCRATCH / "table.csv", SCRATCH / "places.txt"


def study(name: str) -> Any:
    return np.genfromtxt(STUDIES / f"{name}.csv", delimiter=",")[1:, 1:]


def web(random: Any, rows: int, columns: int) -> Any:
    counts = random.poisson(0.04 * np.outer(*(random.lognormal(size=n) for n in (rows, columns))))
    return counts[counts.any(axis=1)][:, counts.any(axis=0)]


def connectome(random: Any, nodes: int, density: float) -> tuple[Any, Any]:
    places = random.random((nodes, 3))
    weights = np.triu(np.exp(-6 * cdist(places, places)) * random.lognormal(size=(nodes, nodes)), 1)
    weights *= weights >= np.quantile(weights[weights > 0], 1 - density)
    return (weights + weights.T) / weights.max(), places


def whole_test(
    job: str, shape: str, rival: str, seconds_each: Callable[[], float], *options: object
) -> Iterator[Row]:
    if ONLY in (case := f"{job}, {shape}"):
        null, metric = job.split(", ")
        named = "--null", null, "--metric", metric, "--threads", 1, "--seed", 1
        ours, worth = time_and_worth("test", *options, *named)
        yield Row(case, ours, worth * seconds_each(), rival)


def seconds_in_r(job: str, table: Any) -> float:
    """Of one sample. It leaves the table in its file."""
    np.savetxt(TABLE, table, "%d", ",")
    script = [conda_program("Rscript"), str(Path(__file__).with_name("fields.R")), job, str(TABLE)]
    return float(subprocess.check_output(script))


def against_r(
    shape: str, table: Any, rival: str, jobs: list[str], *options: object
) -> Iterator[Row]:
    np.savetxt(TABLE, table, "%d", ",")
    for job in jobs:
        timed = partial(seconds_in_r, job, table)
        yield from whole_test(job, shape, rival, timed, TABLE, "--format", "matrix", *options)


def tests_of_tables(random: Any) -> Iterator[Row]:
    counted = ["margins, h2", "margins, weighted-nodf", "margins-fill, weighted-nodf"]
    binary, large = ["rows, nodf", "columns, nodf"], web(random, 2000, 300)
    for name in ("Safariland", "memmott1999"):
        jobs = [*counted, "margins, barber-modularity"]
        yield from against_r(name, study(name), "vegan, bipartite", jobs, "--bipartite")
    yield from against_r("sipoo", study("sipoo"), "vegan", binary, "--bipartite")
    few = "--bipartite", "--samples", 199
    yield from against_r("2,000 by 300", large, "vegan", counted[1:], *few)
    yield from against_r("2,000 by 300", large > 0, "vegan", binary, *few)
    yield from against_r("Coleman", study("coleman_fall"), "sna", ["dyads, transitivity"])


def patiently(task: Task) -> float:
    """Some rivals take many minutes a sample. They are stopped, and charged only for that long."""
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.alarm(PATIENCE)
    try:
        return best_time(task)
    except KeyboardInterrupt:
        if signal.alarm(0):
            raise
        print(f"A rival was stopped after {PATIENCE} s, so its ratio is a lower bound.")
        return PATIENCE
    finally:
        signal.alarm(0)


def quietly(task: Task) -> Any:
    with redirect_stdout(None):
        return task()


def tests_of_connectome(shape: str, matrix: Any, places: Any, samples: int) -> Iterator[Row]:
    np.save(path := SCRATCH / "connectome.npy", matrix)
    np.savetxt(PLACES, places)
    distances, options = cdist(places, places), [path, "--samples", samples]
    weighted = bct.clustering_coef_wu
    by_length = partial(
        networks.match_length_degree_distribution,
        matrix,
        distances,
        nswap=20 * len(matrix),
        weighted=False,
    )
    rivals: dict[str, tuple[str, Task]] = {
        "strength, weighted-clustering": (
            "bctpy",
            lambda: weighted(bct.null_model_und_sign(matrix)[0]),
        ),
        "wiring-strength, weighted-clustering": (
            "bctpy",
            lambda: weighted(bct.null_model_und_sign(matrix, bin_swaps=0)[0]),
        ),
        "space, clustering": (
            "netneurotools",
            lambda: bct.clustering_coef_bu(quietly(by_length)[0]),
        ),
    }
    for job, (rival, task) in rivals.items():
        more = ["--coordinates", PLACES] if "space" in job else []
        yield from whole_test(job, shape, rival, partial(patiently, task), *options, *more)


def test_of_series(random: Any) -> Iterator[Row]:
    np.save(path := SCRATCH / "series.npy", series := random.normal(size=(300, 100)))

    def one_sample() -> Any:
        shifted = np.corrcoef([np.roll(own, random.integers(300)) for own in series.T])
        return bct.clustering_coef_bu(1.0 * (bct.threshold_proportional(shifted, 0.1) > 0))

    rival, options = partial(best_time, one_sample), (path, "--series", "--density", 0.1)
    yield from whole_test("shift, clustering", "100 series", "NumPy, bctpy", rival, *options)


def metrics_of_connectome(shape: str, matrix: Any) -> Iterator[Row]:
    """Through Python, with both sides starting from the matrix."""

    def graph(weights: Any = matrix) -> Any:
        return igraph.Graph.Weighted_Adjacency(weights, "undirected")

    def lengths() -> Any:
        return np.divide(1, matrix, where=matrix > 0, out=np.zeros_like(matrix))

    def cubed(values: Any) -> Any:
        return (values @ values * values).sum(axis=0)

    def local() -> Any:
        whole = graph()
        return [whole.subgraph(whole.neighbors(v)).harmonic_centrality() for v in whole.vs]

    paths: dict[str, Task] = {
        "igraph": lambda: graph(lengths()).distances(weights="weight"),
        "SciPy": lambda: shortest_path(lengths()),
    }
    triangles: dict[str, Task] = {"NumPy": lambda: cubed(np.cbrt(matrix))}
    communities: Task = lambda: graph().community_leiden("modularity", "weight")  # noqa: E731
    rivals: dict[str, dict[str, Task]] = {
        "weighted-clustering": triangles,
        "weighted-transitivity": triangles,
        "balance": {"NumPy": lambda: (cubed(np.sign(matrix)), cubed(abs(np.sign(matrix))))},
        "weighted-path-length": paths,
        "weighted-efficiency": paths,
        "weighted-small-world": paths,
        "local-efficiency": {"igraph": local},
        "weighted-modularity": {"igraph": communities},
        "weighted-rich-club": {"bctpy": partial(bct.rich_club_wu, matrix)},
    }
    if len(matrix) <= 100:
        rivals["weighted-local-efficiency"] = {"bctpy": partial(bct.efficiency_wei, matrix, True)}
    for metric, tasks in rivals.items():
        if ONLY in (case := f"{metric}, {shape}"):
            call = partial(nullnet.measure, matrix, metric, threads=1, cpu=CPU, sources="all")
            theirs, rival = min((best_time(task, 0.3), name) for name, task in tasks.items())
            yield Row(case, best_time(call, 0.3), theirs, rival)


def print_memory(random: Any) -> None:
    for rows in (2000, 20_000):
        np.savetxt(TABLE, web(random, rows, 300), "%d", ",")
        options = "--bipartite", "--null", "margins,margins-fill", "--samples", 2, "--threads", 1
        peak = peak_megabytes(PROGRAM, "test", TABLE, *options, "--steps", 1)
        print(f"A table of {rows:,} by 300 peaks at {peak:.0f} MB.")


def run() -> None:
    random = np.random.default_rng(1)
    centres = np.loadtxt(STUDIES / "Schaefer_100_centres.txt", usecols=(1, 2, 3))
    real = np.load(STUDIES / "sc_weighted.npy"), centres
    dense = connectome(random, 1000, 0.3)
    tests = [*tests_of_tables(random), *test_of_series(random)]
    tests += tests_of_connectome("100 regions", *real, 999)
    tests += tests_of_connectome("1,000 regions", *dense, 9)
    print_sorted("Whole tests, against the fields' packages", tests)
    metrics = [*metrics_of_connectome("100 regions", real[0])]
    print_sorted("Weighted metrics", [*metrics, *metrics_of_connectome("1,000 regions", dense[0])])
    if not ONLY:
        print_memory(random)
