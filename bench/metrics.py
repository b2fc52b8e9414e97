"""Each metric against its fastest rival, one thread each.

A metric's time is what it adds to each sample of a test against `labels`, which leaves the edges as
they are; so it includes laying the graph out afresh. The rivals get a graph that is already built.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import igraph
import networkit
import networkx
import numpy as np
from scipy.sparse.linalg import eigs, eigsh
from timing import (
    NETWORKS,
    PROGRAM,
    SCRATCH,
    Row,
    Task,
    best_time,
    command_time,
    conda_program,
    fastest,
    print_table,
    time_and_worth,
)
from whole_test import load

ECOLI = [NETWORKS / "coliInterNoAutoRegVec.txt", "--directed", "--columns", "2,1"]


def read(*arguments: object, directed: bool = False) -> Any:
    convert = [PROGRAM, "convert", *arguments, "--to", "jsonl", "--quiet"]
    edges = json.loads(subprocess.check_output(list(map(str, convert))))["edges"]
    return igraph.Graph.TupleList(edges, directed=directed)


def sample_time(*test: object) -> float:
    first, more = command_time(*test, "--samples", 1, budget=0.1), 1
    while (longer := command_time(*test, "--samples", 1 + more, budget=0)) < first + 0.1:
        more *= 4
    return (min(longer, command_time(*test, "--samples", 1 + more, budget=0.4)) - first) / more


def metric_times(graph: Any, metrics: Iterable[str]) -> list[float]:
    path, labels = SCRATCH / "measured.txt", SCRATCH / "labels.csv"
    graph.write_edgelist(str(path))
    labels.write_text("node,g\n" + "".join(f"{v},g{v % 5}\n" for v in range(graph.vcount())))
    test = ["test", path, "--null", "labels", "--attributes", labels, "--threads", 1]
    test += ["--sources", "all", *["--directed"] * graph.is_directed(), "--metric"]
    idle = sample_time(*test, "edges")
    return [max(sample_time(*test, *metric.split()) - idle, idle / 10) for metric in metrics]


def ran(algorithm: Callable[..., Any], *arguments: object) -> Task:
    return lambda: algorithm(*arguments).run()


def closed_walks(matrix: Any, length: int) -> object:
    half = matrix ** (length // 2)
    return half.multiply(half @ matrix if length % 2 else half).sum()


def any_graph_rivals(graph: Any) -> dict[str, dict[str, Task]]:
    kit = networkit.Graph(graph.vcount(), directed=graph.is_directed())
    for edge in graph.get_edgelist():
        kit.addEdge(*edge)
    matrix = graph.get_adjacency_sparse().astype(float)
    groups = [v % 5 for v in range(graph.vcount())]
    solver = eigs if graph.is_directed() else eigsh
    rivals: dict[str, dict[str, Task]] = {
        "k-core": {"igraph": graph.coreness},
        "degree-variance": {"igraph": lambda: np.var(graph.degree())},
        "modularity": {"igraph": partial(graph.modularity, groups)},
        "eigenvalue": {
            "SciPy": partial(solver, matrix, 1),
            "igraph": partial(graph.eigenvector_centrality, return_eigenvalue=True),
        },
        "betweenness-centralisation": {
            "igraph": graph.betweenness,
            "NetworKit": ran(networkit.centrality.Betweenness, kit),
        },
        "closeness --per-node": {"igraph": graph.harmonic_centrality},
    }
    if not graph.is_directed():
        rivals["k-core"]["NetworKit"] = ran(networkit.centrality.CoreDecomposition, kit)
        rivals["max-modularity"] = {
            "igraph": partial(graph.community_leiden, "modularity"),
            "NetworKit": ran(networkit.community.ParallelLeiden, kit),
        }
    return rivals


def undirected_rivals(graph: Any) -> dict[str, dict[str, Task]]:
    matrix, same = graph.get_adjacency_sparse().astype(float), networkx.Graph(graph.get_edgelist())
    return any_graph_rivals(graph) | {
        "rich-club": {"networkx": partial(networkx.rich_club_coefficient, same, False)},
        "hom/C4": {"SciPy": partial(closed_walks, matrix, 4)},
        "hom/C5": {"SciPy": partial(closed_walks, matrix, 5)},
        "subgraphs/K4": {"igraph": partial(graph.cliques, 4, 4)},
    }


def directed_rivals(graph: Any) -> dict[str, dict[str, Task]]:
    return any_graph_rivals(graph) | {
        "triads": {"igraph": graph.triad_census},
        "motifs4": {"igraph": partial(graph.motifs_randesu, 4)},
        "clustering": {"networkx": partial(networkx.average_clustering, graph.to_networkx())},
        "path-length": {"igraph": graph.average_path_length},
        "reciprocity": {"igraph": graph.reciprocity},
        "assortativity": {"igraph": graph.assortativity_degree},
    }


ORCA = """import sys, numpy, orca
edges = numpy.loadtxt(sys.argv[1], dtype="int32")
orca.count_node_orbits(edges, edges.max() + 1)"""


def census_row(name: str) -> Row:
    """ORCA's time is its own figure, which leaves out reading and printing."""
    path = load(name).path
    ours = command_time("measure", path, "--metric", "graphlets4", "--threads", 1)
    printed = subprocess.check_output([sys.executable, "-c", ORCA, path], text=True)
    return Row(f"graphlets4, {name}", ours, float(printed.split("total:")[1].split()[0]), "ORCA")


def triad_test_row() -> Row:
    graph = read(*ECOLI, directed=True)
    ours, worth = time_and_worth("test", *ECOLI, "--metric", "triads", "--seed", 1, "--threads", 1)
    sample = best_time(lambda: (graph.rewire(10 * graph.ecount()), graph.triad_census()))
    return Row("triads test, E. coli", ours, worth * sample, "igraph")


def vegan_rows(path: Path, heading: bool) -> list[Row]:
    script = Path(__file__).with_name("vegan.R")
    output = subprocess.check_output([conda_program("Rscript"), script, path, str(heading)])
    rows = []
    for metric, method, seconds in map(str.split, output.decode().splitlines()):
        ours = command_time("test", path, "--metric", metric, "--threads", 1)
        rows.append(Row(f"{metric} test, {path.stem}", ours, float(seconds), f"vegan, {method}"))
    return rows


def run() -> None:
    whole = [census_row(name) for name in ("polblogs", "as-22july06", "email-Enron")]
    whole += [triad_test_row(), *vegan_rows(NETWORKS / "finches.csv", False)]
    print_table("Whole commands", whole + vegan_rows(NETWORKS / "M_PL_001.csv", True))
    graphs = {
        "polblogs": load("polblogs").graph,
        "CA-GrQc": load("CA-GrQc").graph,
        "C. elegans": read(NETWORKS / "celegansneural.gml", directed=True),
        "email-Eu-core": read(NETWORKS / "email-Eu-core.txt", "--directed", directed=True),
    }
    for name, graph in graphs.items():
        cases = directed_rivals(graph) if graph.is_directed() else undirected_rivals(graph)
        rows = [
            Row(metric, ours, *fastest(cases[metric]))
            for metric, ours in zip(cases, metric_times(graph, cases), strict=True)
        ]
        print_table(f"One metric of {name}", rows)
