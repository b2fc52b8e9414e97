"""A whole `nullnet test` against the fastest rival at each stage, one thread each.

The rival's time is one reading of the file, plus the samples times its best time to draw one graph
and measure it. Python's start-up and moving graphs between rivals are not charged to it. It
draws only as many samples as nullnet's are worth.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import igraph
import networkit
from timing import (
    IMPORT_IGRAPH,
    NETWORKS,
    PROGRAM,
    SCRATCH,
    Row,
    Task,
    command_time,
    fastest,
    peak_megabytes,
    print_table,
    time_and_worth,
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
    "wiki-Vote": "wiki-Vote.txt.gz",
    "power": "power.gml.gz",
    "Greek": "upc/Greek_syntactic_dependency_network.txt.gz",
    "Italian": "upc/Italian_syntactic_dependency_network.txt.gz",
    "astro-ph": "astro-ph.graph.gz",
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


def test_words(network: Network, null: str, metric: str, *options: object) -> list[object]:
    chosen = ["--null", null, "--metric", metric, "--sources", "all"]
    return ["test", network.path, *chosen, "--seed", 1, "--threads", 1, *options]


def our_time(network: Network, null: str, metric: str, *options: object) -> float:
    return command_time(*test_words(network, null, metric, *options), budget=1)


@dataclass(frozen=True)
class Rival:
    name: str
    reading: float
    sample: float

    def row(self, network: Network, ours: float, samples: float) -> Row:
        case = f"{network.label}, worth {samples:.0f} samples"
        return Row(case, ours, self.reading + samples * self.sample, self.name)


def rival_for(network: Network, null: str, metric: str) -> Rival:
    reading, _ = fastest(readers(network.path))
    samplers, sample = SAMPLERS[null](network.graph)
    drawing, sampler = fastest(samplers)
    measuring, measurer = fastest(METRICS[metric](sample))
    return Rival(f"{sampler} + {measurer}", reading, drawing + measuring)


def compare(network: Network, null: str, metric: str, *options: object) -> Row:
    timed = time_and_worth(*test_words(network, null, metric, *options))
    return rival_for(network, null, metric).row(network, *timed)


def compare_threads(network: Network) -> Row:
    one, two = (
        our_time(network, "degree", "clustering", "--threads", threads) for threads in (1, 2)
    )
    return Row(f"{network.label}, 999 samples", two, one, "nullnet, one thread")


def compare_memory() -> Row:
    path = SCRATCH / "ten-million.txt"
    igraph.Graph.Static_Power_Law(1_000_000, 10_000_000, 2.5).write_edgelist(str(path))
    options = ("--metric", "clustering", "--samples", 4, "--threads", 2)
    script = (
        f"{IMPORT_IGRAPH}; g = igraph.Graph.Read_Edgelist({str(path)!r}, directed=False); "
        "h = g.copy(); h.rewire(1000); h.transitivity_avglocal_undirected()"
    )
    ours = peak_megabytes(PROGRAM, "test", path, *options)
    theirs = peak_megabytes(sys.executable, "-c", script)
    return Row("1,000,000 nodes, 10,000,000 edges, two threads", ours, theirs, "igraph, one thread")


def run_headline() -> None:
    """Clustering against `degree`: by default, at the rivals' attempts, and without AVX2."""
    default, equal, portable = [], [], []
    for network in map(load, FILES):
        rival = rival_for(network, "degree", "clustering")
        timed = partial(time_and_worth, *test_words(network, "degree", "clustering"))
        samples = 999 if network.graph.ecount() < 30_000 else 99
        default.append(rival.row(network, *timed()))
        equal.append(rival.row(network, *timed("--steps", STEPS, "--samples", samples)))
        portable.append(rival.row(network, *timed("--cpu", "portable")))
    print_table("Clustering against degree", default)
    print_table(f"The same with --steps {STEPS}", equal)
    print_table("The default with --cpu portable", portable)


def run() -> None:
    networks = [load(name) for name in FILES]
    print_table("Clustering against gnm", [compare(one, "gnm", "clustering") for one in networks])
    large = [network for network in networks if 4_000 <= network.graph.vcount() < 30_000]
    rows = [compare(network, "degree", "path-length", "--samples", 399) for network in large]
    print_table("Path length against degree", rows)
    print_table("Two threads", [compare_threads(network) for network in networks[2:7:2]])
    print_table("Peak memory of a clustering test", [compare_memory()], "MB")
