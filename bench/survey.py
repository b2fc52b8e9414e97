"""The common metrics and nulls on awkward shapes, through the command line and Python."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import igraph
import networkit
import numpy as np
from cases import Case, print_sorted, start_up
from scipy.sparse.linalg import eigsh
from timing import NETWORKS, Row, Task, best_time, command_time, print_table
from whole_test import STEPS, as_networkit

import nullnet


def star_like(edges: int) -> Any:
    """Leaves on a few hubs, with a sprinkling of other edges."""
    leaves = edges * 2 // 3
    pairs = [(int(8 * random.random() ** 3), 8 + leaf) for leaf in range(leaves)]
    pairs += [tuple(random.sample(range(leaves), 2)) for _ in range(edges // 3)]  # type: ignore[misc]
    return igraph.Graph(pairs).simplify()


SHAPES: dict[str, Callable[[int], Any]] = {
    "star-like": star_like,
    "dense": lambda edges: igraph.Graph.GRG(int((edges / 0.15) ** 0.5), 0.37),
    "long grid": lambda edges: igraph.Graph.Lattice([4, edges // 7], circular=False),
    "tiny components": lambda edges: igraph.Graph.Famous("Bull") * (edges // 5),
    "power law": lambda edges: igraph.Graph.Static_Power_Law(edges // 5, edges, 2.5),
}


def linear_metrics(graph: Any) -> dict[str, dict[str, Task]]:
    return {
        "clustering": {"igraph": graph.transitivity_avglocal_undirected},
        "transitivity": {"igraph": graph.transitivity_undirected},
        "assortativity": {"igraph": graph.assortativity_degree},
        "components": {"igraph": graph.connected_components},
        "k-core": {"igraph": graph.coreness},
    }


def slower_metrics(graph: Any) -> dict[str, dict[str, Task]]:
    matrix, kit = graph.get_adjacency_sparse().astype(float), as_networkit(graph)
    return {
        "eigenvalue": {"SciPy": partial(eigsh, matrix, 1, which="LA", tol=1e-9)},
        "max-modularity": {
            "igraph": partial(graph.community_leiden, "modularity"),
            "NetworKit": lambda: networkit.community.ParallelLeiden(kit).run(),
        },
        "hom/C4": {"SciPy": lambda: (matrix @ matrix).power(2).sum()},
    }


def distance_metrics(graph: Any) -> dict[str, dict[str, Task]]:
    return {
        "path-length": {"igraph": graph.average_path_length},
        "diameter": {"igraph": graph.diameter},
        "betweenness-centralisation": {"igraph": graph.betweenness},
    }


def nulls(graph: Any) -> dict[str, dict[str, Task]]:
    nodes, edges, degrees = graph.vcount(), graph.ecount(), graph.degree()
    moving, kit, make = graph.copy(), as_networkit(graph), igraph.Graph
    switching: dict[str, Task] = {
        "igraph": lambda: moving.rewire(STEPS * edges),
        "NetworKit": networkit.randomization.EdgeSwitchingInPlace(kit, STEPS).run,
    }
    baseline = {f"({name}'s plain switching)": task for name, task in switching.items()}
    found: dict[str, dict[str, Task]] = {
        "gnm": {"igraph": partial(make.Erdos_Renyi, nodes, m=edges)},
        "gnp": {"igraph": partial(make.Erdos_Renyi, nodes, graph.density())},
        "pa": {"igraph": partial(make.Barabasi, nodes, max(1, round(edges / nodes)))},
        "chung-lu": baseline,
        "configuration": baseline,
        "degree": switching,
        "degree/curveball": {
            "NetworKit": lambda: networkit.randomization.GlobalCurveball(
                kit, STEPS, False, False
            ).run()
        },
        "joint-degree": baseline,
        "blocks": baseline,
        "graphon": baseline,
    }
    if graph.is_connected():
        found["connected"] = {"igraph": partial(make.Degree_Sequence, degrees, method="vl")}
    return found


def null_rows(case: Case) -> Iterator[Row]:
    for name, rivals in nulls(case.graph).items():
        null, _, sampler = name.partition("/")
        options: dict[str, Any] = {"sampler": sampler} if sampler else {}
        options |= {"k": 2} if null in ("blocks", "graphon") else {}
        yield from case.null_rows(null, rivals, **options)


def run() -> None:
    random.seed(1)
    karate = command_time("test", NETWORKS / "karate.gml")
    print_table(
        "Start-up", [Row("A default test of the karate club", karate, start_up(), "import igraph")]
    )
    metrics: list[Row] = []
    samplers: list[Row] = []
    for shape, make in SHAPES.items():
        small = Case(shape, make(5_000))
        metrics += small.metric_rows(distance_metrics(small.graph) | slower_metrics(small.graph))
        samplers += null_rows(small)
        medium = Case(shape, make(200_000))
        metrics += medium.metric_rows(linear_metrics(medium.graph))
    print_sorted("Reading and measuring", metrics)
    print_sorted("A default test", samplers)


def run_large() -> None:
    case = Case("power law", SHAPES["power law"](10_000_000))
    print_sorted("Ten million edges", list(case.metric_rows(linear_metrics(case.graph))))


def run_python() -> None:
    """What the package adds to the command's own time."""
    case = Case("power law", SHAPES["power law"](100_000))
    options: dict[str, Any] = {"samples": 99, "threads": 1, "seed": 1, "metrics": "clustering"}
    command = command_time(
        "test",
        case.path,
        "--samples=99",
        "--threads=1",
        "--seed=1",
        "--metric=clustering",
        budget=8,
    )
    sources = {
        "a path": case.path,
        "SciPy": case.graph.get_adjacency_sparse(),
        "igraph": case.graph,
    }
    rows = [
        Row(
            f"From {name}",
            best_time(partial(nullnet.test, source, **options), 8),
            command,
            "the command",
        )
        for name, source in sources.items()
    ]
    edges = np.random.default_rng(1).integers(200_000, size=(1_000_000, 2))
    taking = best_time(partial(nullnet.measure, edges, "edges"))
    rows.append(
        Row("A million edges from NumPy", taking, best_time(partial(igraph.Graph, edges)), "igraph")
    )
    print_table("Python", rows)
