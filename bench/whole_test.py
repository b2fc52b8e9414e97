"""A whole `nullnet test` against the fastest rival at each stage, one thread each.

The rival's time is one reading of the file, plus the samples times its best time to draw one graph
and measure it. Python's start-up and moving graphs between rivals are not charged to it.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import igraph
import networkit
from timing import (
    NETWORKS,
    PROGRAM,
    SCRATCH,
    Row,
    Task,
    command_time,
    fastest,
    peak_megabytes,
    print_table,
)

STEPS = 10
FILES = {
    "football": "football.gml",
    "jazz": "jazz.graph",
    "polblogs": "polblogs_olhede_wolfe.txt",
    "CA-GrQc": "CA-GrQc.txt.gz",
    "PGP": "PGPgiantcompo.graph",
    "Basque": "upc/Basque_syntactic_dependency_network.txt.gz",
    "as-22july06": "as-22july06.gml.gz",
    "email-Enron": "email-Enron.txt.gz",
    "Northwestern": "socfb-Northwestern25.edges.gz",
}


@dataclass(frozen=True)
class Network:
    name: str
    path: Path  # numbered from 0, which both rivals read fastest
    graph: Any

    @property
    def label(self) -> str:
        return f"{self.name} ({self.graph.vcount():,} nodes, {self.graph.ecount():,} edges)"


def load(name: str) -> Network:
    convert = [str(PROGRAM), "convert", str(NETWORKS / FILES[name]), "--to", "jsonl", "--quiet"]
    read = json.loads(subprocess.check_output(convert))
    graph = igraph.Graph.TupleList(read["edges"])
    path = SCRATCH / f"{name}.txt"
    graph.write_edgelist(str(path))
    return Network(name, path, igraph.Graph(graph.get_edgelist()))


def as_networkit(graph: Any) -> Any:
    copy = networkit.Graph(graph.vcount())
    for edge in graph.get_edgelist():
        copy.addEdge(*edge)
    return copy


def readers(path: Path) -> dict[str, Task]:
    return {
        "igraph": lambda: igraph.Graph.Read_Edgelist(str(path), directed=False),
        "NetworKit": lambda: networkit.graphio.EdgeListReader(" ", 0).read(str(path)),
    }


def degree_samplers(graph: Any) -> tuple[dict[str, Task], Any]:
    """The rivals' samplers, and a graph that they leave drawn from the null."""
    sample, other = graph.copy(), as_networkit(graph)
    return {
        "igraph": lambda: sample.rewire(STEPS * sample.ecount()),
        "NetworKit": lambda: networkit.randomization.EdgeSwitchingInPlace(other, STEPS).run(),
    }, sample


def gnm_samplers(graph: Any) -> tuple[dict[str, Task], Any]:
    """NetworKit has only G(n,p), which is allowed to stand in."""
    nodes, density = graph.vcount(), graph.density()
    draw = partial(igraph.Graph.Erdos_Renyi, nodes, m=graph.ecount())
    return {
        "igraph": draw,
        "NetworKit": lambda: networkit.generators.ErdosRenyiGenerator(nodes, density).generate(),
    }, draw()


def clustering(graph: Any) -> dict[str, Task]:
    other = as_networkit(graph)
    local = networkit.centrality.LocalClusteringCoefficient
    return {
        "igraph": lambda: graph.transitivity_avglocal_undirected(mode="zero"),
        "NetworKit": lambda: local(other, True).run(),
        "NetworKit ": lambda: local(other, False).run(),
    }


def path_length(graph: Any) -> dict[str, Task]:
    """Harmonic closeness is NetworKit's search from every node that keeps no n by n table."""
    other = as_networkit(graph)
    return {
        "igraph": graph.average_path_length,
        "NetworKit": lambda: networkit.centrality.HarmonicCloseness(other).run(),
    }


SAMPLERS = {"degree": degree_samplers, "gnm": gnm_samplers}
METRICS: dict[str, Callable[[Any], dict[str, Task]]] = {
    "clustering": clustering,
    "path-length": path_length,
}


def our_time(network: Network, null: str, metric: str, samples: int, *options: object) -> float:
    return command_time(
        *("test", network.path, "--null", null, "--metric", metric, "--samples", samples),
        *("--steps", STEPS, "--sources", "all", "--threads", 1, *options),
    )


def compare(network: Network, null: str, metric: str, samples: int) -> Row:
    reading, _ = fastest(readers(network.path))
    samplers, sample = SAMPLERS[null](network.graph)
    drawing, sampler = fastest(samplers)
    measuring, measurer = fastest(METRICS[metric](sample))
    theirs = reading + samples * (drawing + measuring)
    ours = our_time(network, null, metric, samples)
    return Row(f"{network.label}, {samples} samples", ours, theirs, f"{sampler} + {measurer}")


def samples_for(network: Network) -> int:
    return 999 if network.graph.ecount() < 30_000 else 99


def compare_threads(network: Network) -> Row:
    one, two = (
        our_time(network, "degree", "clustering", 999, "--threads", threads) for threads in (1, 2)
    )
    return Row(f"{network.label}, 999 samples", two, one, "nullnet, one thread")


def compare_memory() -> Row:
    path = SCRATCH / "ten-million.txt"
    igraph.Graph.Static_Power_Law(1_000_000, 10_000_000, 2.5).write_edgelist(str(path))
    options = ("--metric", "clustering", "--samples", 4, "--threads", 2)
    script = (
        f"import igraph; g = igraph.Graph.Read_Edgelist({str(path)!r}, directed=False); "
        "h = g.copy(); h.rewire(1000); h.transitivity_avglocal_undirected()"
    )
    ours = peak_megabytes(PROGRAM, "test", path, *options)
    theirs = peak_megabytes(sys.executable, "-c", script)
    return Row("1,000,000 nodes, 10,000,000 edges, two threads", ours, theirs, "igraph, one thread")


def run_headline() -> None:
    """Clustering against `degree`, on each build of the kernels."""
    networks = [load(name) for name in FILES]
    rows = [compare(network, "degree", "clustering", samples_for(network)) for network in networks]
    print_table("Clustering against degree", rows)
    portable = [
        replace(
            row,
            ours=our_time(
                network, "degree", "clustering", samples_for(network), "--cpu", "portable"
            ),
        )
        for network, row in zip(networks, rows, strict=True)
    ]
    print_table("The same with --cpu portable", portable)


def run() -> None:
    networks = [load(name) for name in FILES]
    rows = [compare(network, "gnm", "clustering", samples_for(network)) for network in networks]
    print_table("Clustering against gnm", rows)
    large = [network for network in networks if 5_000 <= network.graph.vcount() < 30_000]
    rows = [compare(network, "degree", "path-length", 99) for network in large]
    print_table("Path length against degree", rows)
    print_table("Two threads", [compare_threads(network) for network in networks[2:7:2]])
    print_table("Peak memory of a clustering test", [compare_memory()], "MB")
