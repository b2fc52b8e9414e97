"""nullnet against itself: growth with the input, and the time of one step of each kernel."""

import subprocess
from pathlib import Path

from timing import PROGRAM, SCRATCH, command_time, peak_megabytes
from whole_test import load

EDGES = (50_000, 500_000)
METRICS = (
    "clustering assortativity components k-core eigenvalue rich-club graphlets4 max-modularity"
)
CHAINS = ["degree", "degree --sampler curveball", "joint-degree", "connected --giant"]
JOBS = [
    *(f"measure --metric {metric}" for metric in METRICS.split()),
    "measure --metric path-length --sources 512",
    "measure --metric betweenness --per-node --sources 32",
    *(f"test --metric edges --samples 3 --null {null}" for null in ("gnm", "chung-lu", "pa")),
    *(f"test --metric edges --samples 3 --steps 2 --null {null}" for null in CHAINS),
    "test --metric edges --samples 99 --null degree",
    "fit blocks --k 5",
    "fit graphon --k 5",
]


def network_of(edges: int) -> Path:
    path = SCRATCH / f"growth-{edges}.txt"
    nodes = edges // 5
    model = f"blocks --nodes {nodes} --k 5 --within {40 / nodes} --between {2.5 / nodes} --seed 1"
    subprocess.run([PROGRAM, "generate", *model.split(), "--output", path, "--quiet"], check=True)
    return path


def run() -> None:
    print(
        f"\n### From {EDGES[0]:,} edges to {EDGES[1]:,}\n\n| Job | Time | Memory |\n|---|--:|--:|"
    )
    paths = list(map(network_of, EDGES))
    for job in JOBS:
        commands = [(*job.split(), path, "--threads", 1, "--seed", 1) for path in paths]
        few, many = (command_time(*command, budget=0.2) for command in commands)
        least, most = (peak_megabytes(PROGRAM, *command) for command in commands)
        print(f"| {job} | {many / few:.1f} | {most / least:.1f} |", flush=True)


def added_time(test: tuple[object, ...], option: str, less: object, more: object) -> float:
    first, second = (command_time(*test, option, value, budget=0.7) for value in (less, more))
    return second - first


def run_kernels() -> None:
    print("\n### Nanoseconds a step\n\n| Network | Attempt | Triangles, an edge |\n|---|--:|--:|")
    for name in ("football", "polblogs", "PGP", "as-22july06", "Northwestern"):
        network = load(name)
        edges = network.graph.ecount()
        samples = 2_000_000 // edges
        test = ("test", network.path, "--threads", 1, "--metric")
        attempt = added_time((*test, "edges", "--steps", 10), "--samples", 1, 1 + samples) / 10
        counting = [
            command_time(*test, metric, "--null", "gnm", "--samples", samples, budget=0.5)
            for metric in ("degree-variance", "triangles")
        ]
        scale = 1e9 / samples / edges
        print(f"| {name} | {attempt * scale:.1f} | {(counting[1] - counting[0]) * scale:.1f} |")
